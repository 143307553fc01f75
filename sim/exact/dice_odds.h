// The exact distribution of one roll.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "rules/ir/program.h"

namespace leysim::sim::exact {

/// `chances[i]` is the probability of the total `lowest + i`.
struct DiceOdds {
  std::int32_t lowest = 0;
  std::vector<double> chances{1.0};
};

/// Nothing, if working it out would take more than a few seconds.
std::optional<DiceOdds> dice_odds(const rules::Dice& dice, int count);

}  // namespace leysim::sim::exact
