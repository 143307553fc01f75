// The exact executor: pushes probabilities through a Program's reachable states.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "rules/ir/program.h"

namespace leysim::sim {

using Pmf = std::map<std::int64_t, double>;

struct ExactMetric {
  double value = 0;    ///< The expected value; the mean is `value / weight`.
  double weight = 0;   ///< The expected weight.
  Pmf pmf;             ///< Given weight 1. Empty for a ratio.
  double cut_off = 0;  ///< The probability that `pmf` leaves out, for a tally with no bound.
};

struct ExactObservations {
  double expected = 0;  ///< Observations in one trial, on average.
  Pmf pmf;
};

/// The vectors follow the Program's.
struct Solution {
  std::vector<ExactMetric> metrics;
  std::vector<double> counters;  ///< Expected in one trial.
  std::vector<std::vector<ExactObservations>> series;
  std::uint64_t peak_states = 0;
};

struct SolveOptions {
  std::uint64_t max_states = 1'000'000;
  int threads = 0;  ///< 0 uses every core.
};

/// The Program has been through `optimise`. Throws InputError if the states are too many, or if a
/// Fail can be reached.
Solution solve(const rules::Program& program, const SolveOptions& options = {});

}  // namespace leysim::sim
