// Cuts a Program down to one metric, so that nothing else is worked out or kept in the state.
#pragma once

#include <cstddef>

#include "rules/ir/program.h"

namespace leysim::sim {

/// An optimised Program with the same dice and choices, whose only metric is the one numbered
/// `metric`. It takes no samples and counts nothing, and every loop ends at its limit.
rules::Program one_metric(const rules::Program& program, std::size_t metric);

/// The same, with the metric's value and weight as sums of tallies. Tallies that it combines in any
/// other way become variables, because the best choice then depends on their totals so far.
rules::Program one_linear_metric(const rules::Program& program, std::size_t metric);

}  // namespace leysim::sim
