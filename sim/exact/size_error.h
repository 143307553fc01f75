// The memory that a limit on states allows, and the message for going past it.
#pragma once

#include <cstdint>

#include "sim/exact/chain.h"
#include "sim/exact/distribution.h"
#include "sim/exact/solve.h"

namespace leysim::sim::exact {

/// Bytes for the Chain itself.
std::size_t chain_budget(std::uint64_t max_states);
/// For the distribution of one metric: some ten seconds, at the default limit.
DistributionBudget distribution_budget(std::uint64_t max_states);

/// Says how far the Chain got, and which variables made it grow.
TooManyStates too_many_states(const Chain& chain, std::uint64_t max_states);

}  // namespace leysim::sim::exact
