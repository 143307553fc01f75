// A game whose answers need no working out: each caster throws one d6 and adds a bonus.
#pragma once

#include <string>

#include "rules/scenario/scenario.h"

namespace leysim::test {

inline constexpr const char* dice_game_book = R"(book game
rule score = d6 + bonus + edge
rule bonus = 0
input edge: 0..9 = 0
tally pips
action throw (full):
  pips += score
)";

inline constexpr const char* dice_game_scenario = R"(books = ["./game.rules"]
encounter.rounds = 1
caster.ann = { tactics = "throw" }
caster.bob = { tactics = "throw", edge = 2 }
variant.lucky.rules.game.bonus = 1
)";

inline rules::Scenario dice_game(const std::string& more = {}) {
  return {rules::make_source("game.toml", dice_game_scenario + more),
          [](const std::string& path, const rules::Location& /*wanted_by*/) {
            return rules::make_source(path, dice_game_book);
          }};
}

}  // namespace leysim::test
