// The joint distribution of a few sums of tallies, carried through a Chain beside the states.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "sim/exact/chain.h"
#include "sim/exact/linear_form.h"

namespace leysim::sim::exact {

/// One way that a trial can end.
struct Ending {
  std::vector<std::int64_t> totals;  ///< One for each sum.
  double chance;
};

/// Leaves out the trials that are still in an endless loop. Nothing, if it needs more than `budget`
/// bytes.
std::optional<std::vector<Ending>> distribution_of(const Chain& chain, std::span<const Terms> sums,
                                                   std::size_t budget);

}  // namespace leysim::sim::exact
