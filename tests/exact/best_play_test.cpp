#include "sim/exact/best_play.h"

#include <algorithm>

#include "rules/ir/optimise.h"
#include "rules/ir/walk.h"
#include "sim/exact/gain_cycles.h"
#include "tests/support/catch.h"
#include "tests/support/program_builder.h"
#include "tests/support/random_program.h"

namespace leysim::test {
namespace {

std::set<std::int32_t> all_lines(const rules::Program& program) {
  std::set<std::int32_t> lines;
  rules::for_each_statement(program.body, [&](const rules::Statement& statement) {
    if (const auto* choose = std::get_if<rules::Choose>(&statement.node)) {
      for (const rules::Choice& choice : choose->choices) lines.insert(choice.line);
    }
  });
  return lines;
}

rules::Program with_choices(rules::Program program) {
  rules::optimise(program, {.keep_choices = true});
  return program;
}

/// Each round a player with some coins may place one of two bets, or pass.
struct BettingGame {
  struct Bet {
    int price, sixes, prize;  ///< It wins on that many faces of a d6, and then returns one coin.
  };
  static constexpr int rounds = 3;
  static constexpr int coins = 3;
  std::array<Bet, 2> bets;

  rules::Program program() const {
    ProgramBuilder b;
    const Term purse = b.variable("ann.coins", {0, coins});
    std::vector<rules::Choice> choices;
    for (const Bet& bet : bets) {
      const Term die = b.variable();
      choices.push_back(b.choice(purse >= bet.price, 1,
                                 {b.add("won", 0), b.add("bets", 1), b.roll(die, 1, {.sides = 6}),
                                  b.assign(purse, purse - bet.price + (die <= bet.sixes)),
                                  b.when(die <= bet.sixes, {b.add("won", bet.prize)})}));
    }
    b.metric("rich", b.total("won") >= 5);
    b.metric("yield", b.total("won"), b.total("bets"), true);
    return with_choices(b.finish({b.assign(purse, coins), b.rounds(rounds, {b.choose(choices)})}));
  }

  struct Totals {
    double won = 0, bets = 0, rich = 0;
  };

  /// The totals of every strategy, each choice free to depend on the whole history.
  std::vector<Totals> every_strategy(int left, int purse, int won) const {
    if (left == 0) return {{static_cast<double>(won), 0, won >= 5 ? 1.0 : 0.0}};
    std::vector<Totals> all = every_strategy(left - 1, purse, won);
    for (const Bet& bet : bets) {
      if (purse < bet.price) continue;
      const double p = bet.sixes / 6.0;
      for (const Totals& hit : every_strategy(left - 1, purse - bet.price + 1, won + bet.prize)) {
        for (const Totals& miss : every_strategy(left - 1, purse - bet.price, won)) {
          all.push_back({p * hit.won + (1 - p) * miss.won, 1 + p * hit.bets + (1 - p) * miss.bets,
                         p * hit.rich + (1 - p) * miss.rich});
        }
      }
    }
    return all;
  }
};

TEST_CASE("best play is the best of every strategy, for a total, a chance and a ratio") {
  const BettingGame game{{BettingGame::Bet{1, GENERATE(2, 5), GENERATE(-1, 2)},
                          BettingGame::Bet{2, GENERATE(1, 3), GENERATE(3, 7)}}};
  const rules::Program program = game.program();
  const bool minimize = GENERATE(false, true);
  std::map<std::size_t, std::vector<double>> means;
  for (const auto& totals : game.every_strategy(game.rounds, game.coins, 0)) {
    means[0].push_back(totals.won);
    means[2].push_back(totals.rich);
    if (totals.bets > 0) means[3].push_back(totals.won / totals.bets);
  }
  for (const auto& [metric, all] : means) {
    INFO(program.metrics[metric].name);
    const double expected = minimize ? std::ranges::min(all) : std::ranges::max(all);
    CHECK(sim::best_play(program, {metric, minimize, {0, 1}}).value.value() ==
          Approx(expected).margin(1e-12).epsilon(1e-12));
  }
}

TEST_CASE("play as written lies between the worst and the best play of random Programs") {
  int improved = 0;
  for (std::uint64_t seed = 0; seed < 150; ++seed) {
    const rules::Program program = with_choices(random_program(
        seed, {.statements = 25, .small = true, .failures = false, .endless = false}));
    const sim::Solution written = sim::solve(program);
    for (std::size_t metric = 0; metric < program.metrics.size(); ++metric) {
      INFO("seed " << seed << ", " << program.metrics[metric].name);
      if (written.metrics[metric].weight == 0) continue;
      const double mean = written.metrics[metric].value / written.metrics[metric].weight;
      const double most =
          sim::best_play(program, {metric, false, all_lines(program)}).value.value();
      const double least =
          sim::best_play(program, {metric, true, all_lines(program)}).value.value();
      CHECK(most >= mean - 1e-9);
      CHECK(least <= mean + 1e-9);
      improved += most > mean + 1e-9;
    }
  }
  CHECK(improved > 10);
}

TEST_CASE("best play ignores conditions, shuns a Fail, and leaves other players as written") {
  ProgramBuilder b;
  const rules::Statement mine =
      b.choose({b.choice(1, 1, {b.add("score", 1)}), b.choice(1, 0, {b.add("score", 3)}),
                b.choice(1, 0, {b.add("score", 9), b.fail("no")})});
  const rules::Statement theirs = b.choose({b.choice(1, 1, {b.add("score", -2)})});
  const sim::BestPlay best =
      sim::best_play(with_choices(b.finish({mine, theirs})), {.free_lines = {0, 1, 2}});
  CHECK(best.value == 1);
  REQUIRE(best.decisions.size() == 1);
  CHECK(best.decisions[0].chosen == 1);
  CHECK(best.decisions[0].regrets.at(0) == 2);
  CHECK(best.decisions[0].regrets.at(rules::no_id) == 3);
}

/// Line 0 pays `price` hit points for a charge. Line 1 spends it, to heal 4 on half of its tries.
/// Line 2 heals for certain, from a potion that runs out.
sim::GainCycles cycles_at(int price) {
  ProgramBuilder b;
  const Term hp = b.variable("ann.hp", {0, 30});
  const Term charge = b.variable("ann.charge", {0, 1});
  const Term potions = b.variable("ann.potions", {0, 3});
  const Term die = b.variable();
  const rules::Choice bleed =
      b.choice(hp > price && !charge, 1, {b.assign(hp, hp - price), b.assign(charge, 1)});
  const rules::Choice heal = b.choice(charge, 1,
                                      {b.assign(charge, 0), b.roll(die, 1, {.sides = 2}),
                                       b.when(die == 2, {b.assign(hp, minimum(hp + 4, 30))})});
  const rules::Choice drink =
      b.choice(potions > 0, 1, {b.assign(potions, potions - 1), b.assign(hp, minimum(hp + 5, 30))});
  const rules::Program program = with_choices(b.finish(
      {b.assign(hp, 10), b.assign(potions, 3), b.rounds(8, {b.choose({bleed, heal, drink})})}));
  return sim::gain_cycles(program, {0, 1, 2}, {"ann.hp"});
}

TEST_CASE("a cycle counts only if it uses nothing up and gains on average") {
  const sim::GainCycles cheap = cycles_at(1);
  CHECK(cheap.complete);
  REQUIRE(cheap.cycles.size() == 1);
  CHECK(std::ranges::is_permutation(cheap.cycles[0].lines, std::vector{0, 1}));
  CHECK(cheap.cycles[0].rounds == 2);
  CHECK(cheap.cycles[0].gains == std::map<std::string, double>{{"ann.hp", 1}});
  CHECK(cycles_at(3).cycles.empty());
}

}  // namespace
}  // namespace leysim::test
