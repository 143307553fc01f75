// Samples with the batch engine.
#pragma once

#include "sim/batch/code.h"
#include "sim/batch/kernels.h"
#include "sim/player.h"

namespace leysim::sim::batch {

/// There is one Code for each Program. All arguments outlive the Player.
std::unique_ptr<Player> make_player(Programs programs, std::span<const Code> codes,
                                    const Kernels& kernels, std::uint64_t seed);

}  // namespace leysim::sim::batch
