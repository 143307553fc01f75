// Builds the Chain of a Program, by following every state that play can reach.
#pragma once

#include <cstdint>

#include "sim/exact/chain.h"

namespace leysim::sim::exact {

struct ExploreOptions {
  CodeOptions code;
  std::uint64_t max_states = 0;
  /// Follow an endless loop pass by pass for as long as is affordable, which distributions need.
  /// Otherwise leave it early to a Tail.
  bool patient = true;
};

/// `chain` starts empty. If this throws TooManyStates, it holds the steps made so far. With free
/// lines, an endless loop is cut off at its limit, as the samplers do.
void explore(const rules::Program& program, const ExploreOptions& options, Chain& chain);

}  // namespace leysim::sim::exact
