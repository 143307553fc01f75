// Finds ways of playing that gain a resource from nothing, and can be played again and again.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "rules/ir/program.h"
#include "sim/exact/solve.h"

namespace leysim::sim {

inline constexpr int longest_cycle_rounds = 6;

/// A few rounds that can end as they began but for more of a resource, and that gain on average
/// over all their dice, with no resource lost.
struct GainCycle {
  std::vector<std::int32_t> lines;  ///< In the order they are taken.
  int rounds = 0;
  std::map<std::string, double> gains;  ///< By resource: the mean, from the best start found.
};

struct GainCycles {
  std::vector<GainCycle> cycles;  ///< None uses all the lines of another, for the same resources.
  bool complete = true;           ///< False if the states were too many to look at them all.
};

/// The Program has been through `optimise`, keeping its choices. `resources` name variables.
GainCycles gain_cycles(const rules::Program& program, const std::set<std::int32_t>& free_lines,
                       const std::vector<std::string>& resources, const SolveOptions& options = {});

}  // namespace leysim::sim
