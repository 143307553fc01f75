// An independent answer for small Programs: the reference executor, once for each way the dice
// fall.
#pragma once

#include <cstddef>
#include <optional>

#include "rules/ir/program.h"
#include "sim/exact/solve.h"

namespace leysim::test {

/// Nothing, if there are more than `most_trials` ways. Throws InputError if one of them fails.
std::optional<sim::Solution> solve_by_every_throw(const rules::Program& program,
                                                  std::size_t most_trials);

/// The largest difference between any two matching figures; infinite if the shapes differ.
double distance(const sim::Solution& a, const sim::Solution& b);

}  // namespace leysim::test
