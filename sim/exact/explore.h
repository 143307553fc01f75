// Builds the Chain of a Program, by following every state that play can reach.
#pragma once

#include <cstdint>

#include "sim/exact/chain.h"

namespace leysim::sim::exact {

/// How far an endless loop is followed pass by pass.
enum class Endless {
  patiently,  ///< For as long as is affordable, which distributions need; then a Tail.
  briefly,    ///< Until a Tail can take over.
  cut_off,    ///< To its limit, as the samplers do.
};

struct ExploreOptions {
  CodeOptions code;
  std::uint64_t max_states = 0;
  Endless endless = Endless::patiently;
};

/// `chain` starts empty. If this throws TooManyStates, it holds the steps made so far.
void explore(const rules::Program& program, const ExploreOptions& options, Chain& chain);

}  // namespace leysim::sim::exact
