// Samples with the reference executor.
#pragma once

#include "sim/player.h"

namespace leysim::sim {

std::unique_ptr<Player> make_reference_player(Programs programs, std::uint64_t seed);

}  // namespace leysim::sim
