// Chances that follow from the printed rules by counting the faces of the dice.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "tests/support/catch.h"
#include "tests/support/workspace.h"

namespace leysim::test {
namespace {

/// The exact means of the base.
class Solved {
 public:
  explicit Solved(const std::string& scenario, const std::string& book = {}) {
    const Workspace workspace;
    workspace.write("scenario.toml", scenario);
    workspace.write("own.rules", book);
    const Outcome outcome = workspace.leysim({"run", "scenario.toml", "--exact", "--format=json"});
    INFO(outcome.err);
    REQUIRE(outcome.exit_code == 0);
    metrics_ = nlohmann::json::parse(outcome.out).at("variants").at("base").at("metrics");
  }

  Approx operator[](const std::string& metric) const {
    return Approx(metrics_.at(metric).at("mean").get<double>()).epsilon(1e-9);
  }

 private:
  nlohmann::json metrics_;
};

}  // namespace

TEST_CASE("N11: a challenger's chance to win one contest") {
  const auto [knowledge, chance] = GENERATE(
      table<int, double>({{0, 0.1375}, {5, 0.275}, {10, 0.475}, {15, 0.6875}, {20, 0.8375}}));
  const Solved contest(fmt::format(R"(books = ["slots", "nexuses"]
place.nexus.rating = 10
encounter.rounds = 1
caster.holder = {{ side = "in", skills.knowledge_arcana = 10, tactics = "anchor_nexus\ndeny" }}
caster.rival = {{ side = "out", skills.knowledge_arcana = {}, tactics = "anchor_nexus" }})",
                                   knowledge));
  CHECK(contest["rival.anchor_contests_won"] == chance);
}

TEST_CASE("L1: at +10 an anchor holds 11 times in 20, and is barred once") {
  const Solved first_try(R"(books = ["slots", "ley_lines", "./own.rules"]
place.ley_line = true
encounter.rounds = 1
caster.a = { skills.knowledge_arcana = 10, tactics = "anchor_line" })",
                         R"(book own
use ley_lines
tally barred
on trial_ends:
  if anchor_barred: barred += 1
)");
  CHECK(first_try["a.stuns"] == 0.45);
  CHECK(first_try["a.barred"] == 0.05);
}

TEST_CASE("S10, S11: at +10 against DC 25 a release lands 6 times in 20, and is lost 10") {
  const Solved release(R"(books = ["serpents"]
encounter.rounds = 3
caster.a = { int = 16, hp = 100, skills.concentration = 10, tactics = "cast fireball" })");
  CHECK(release["a.spells_landed"] == 0.30);
  CHECK(release["a.spells_lost"] == 0.45 + 0.05);
  CHECK(release["a.backfires"] == 0.05);
}

TEST_CASE("a book with no spells plays by itself") {
  // From a streak of 0, 2d6 + 1 gives 11 or more 6 times in 36, and 3 or 4 3 times. Only the last
  // of these skips the check, which passes 11 times in 20. From 1, so does the first, and wins.
  const Solved duel(R"(books = ["./own.rules"]
encounter.rounds = 2
caster.a.tactics = "lunge")",
                    R"(book duel
rule target = 3
state streak: 0..10 = 0
tally wins

action lunge (standard):
  requires streak < 10
  let roll = 2d6 + 1
  if roll >= 11 and not (streak == 0):
    streak = min(streak + 2, 10)
  else if roll == 3 or roll == 4:
    streak = 0
  else:
    check 5 vs 15:
      pass: streak += 1
  if streak >= target:
    wins += 1
    stop
)");
  CHECK(duel["a.wins"] == 33.0 / 36 * 11 / 20 * 6 / 36);
}

}  // namespace leysim::test
