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

struct DistributionBudget {
  std::size_t bytes;
  std::uint64_t multiplications;
};

/// Leaves out the trials that are still in an endless loop. Nothing, if it is past the budget.
std::optional<std::vector<Ending>> distribution_of(const Chain& chain, std::span<const Terms> sums,
                                                   const DistributionBudget& budget);

}  // namespace leysim::sim::exact
