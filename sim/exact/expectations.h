// What a trial records on average: one pass of plain probabilities through a Chain.
#pragma once

#include <vector>

#include "sim/exact/chain.h"
#include "sim/exact/solve.h"

namespace leysim::sim::exact {

/// The vectors follow the Program's.
struct Expectations {
  std::vector<double> tallies;
  std::vector<double> counters;
  std::vector<std::vector<ExactObservations>> series;
  double unfinished = 0;  ///< The probability that was left in endless loops.
};

Expectations expectations_of(const Chain& chain);

}  // namespace leysim::sim::exact
