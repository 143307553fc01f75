// The passes of an endless loop that are still to come, as an absorbing Markov chain.
#pragma once

#include <vector>

#include "sim/exact/chain.h"

namespace leysim::sim::exact {

/// Whether every state of the tail can leave the loop.
bool always_ends(const Chain& chain, const Tail& tail);

/// Replaces the probability at each state that begins a pass with the expected number of passes
/// that will begin there. Throws InputError if the loop ends too rarely to solve.
void count_passes(const Chain& chain, const Tail& tail, std::vector<double>& mass);

}  // namespace leysim::sim::exact
