// The real books on both samplers: every shipped scenario, and every add-on with every system.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "sim/reference/reference.h"
#include "tests/batch/agreement.h"
#include "tests/support/catch.h"
#include "tests/support/scenarios.h"
#include "tests/support/workspace.h"

namespace leysim::test {
namespace {

/// Returns how many ledgers it checked.
int check_ledgers_balance(const rules::Compiled& variant, std::uint64_t trials) {
  int checked = 0;
  for (std::uint64_t trial = 0; trial < trials; ++trial) {
    const sim::TrialResult result = sim::play_trial(variant.program, 1, trial);
    REQUIRE(result.failure == rules::no_id);
    std::map<std::string, std::int64_t> balances;
    for (std::size_t i = 0; i < variant.metrics.size(); ++i) {
      const rules::MetricInfo& info = variant.metrics[i];
      if (info.ledger.empty()) continue;
      balances[info.actor + " " + info.ledger] += (info.inflow ? 1 : -1) * result.metrics[i].value;
    }
    for (const auto& [name, balance] : balances) {
      if (balance != 0) FAIL(fmt::format("{} is off by {} in trial {}", name, balance, trial));
      ++checked;
    }
  }
  return checked;
}

struct AddOn {
  std::string book;
  std::string place;
  std::string build;
  std::string tactics;  ///< Ahead of a plain spell. Its last line has to be taken.
  bool needs_points = false;
};

std::vector<AddOn> add_ons() {
  return {{"ley_lines", "ley_line = true", "", "anchor_line\ncast magic_missile with line_boost"},
          {"nexuses", "nexus.rating = 8", "",
           "anchor_nexus\ncast magic_missile with nexus_boost, substitute"},
          {"faerzress", "faerzress = true", "", "teleport_as(teleport, 50) if round == 1"},
          {"earth_nodes", "node = { class = 2, known = true }", "",
           "cast magic_missile with node_boost"},
          {"blood_components", "", "", "cast magic_missile with blood_points", true},
          {"improvisation", "", "", "improvise magic_missile", true},
          {"chaos", "", "", "cast magic_missile with chaos"},
          {"luck", "", "", "press_luck"},
          {"defence", "", "armor = \"leather\"", "cast magic_missile"},
          {"gestalt", "", "classes = { wizard = 7, fighter = 7 }", "cast magic_missile"},
          {"champions", "", "classes = { wizard = 6, cleric = 1 }", "become_champion", true}};
}

/// Two days of fights against a foe whose hits stun and kill.
rules::Compiled compile_with(const AddOn& add_on, const std::vector<std::string>& books) {
  const Workspace workspace;
  workspace.write("watchdog.rules", read_file(source_path("tests/batch/watchdog.rules")));
  workspace.write("mix.toml", fmt::format(R"(books = ["{}"]
days = 2
{}
[place]
{}
[encounter]
rounds = 6
[foe.ghoul]
hp = 60
attack = 4
damage = "3d6"
stun = "1d3"
[caster.hero]
level = 7
int = 18
wis = 14
{}
tactics = """
{}
cast burning_hands
""")",
                                          fmt::join(books, "\", \""),
                                          add_on.book == "champions" ? "god.points = 50" : "",
                                          add_on.place, add_on.build, add_on.tactics));
  return load_scenario(workspace.path("mix.toml")).compile("base");
}

std::map<std::string, sim::Moments> totals_of(const rules::Compiled& variant,
                                              const sim::Counts& counts) {
  std::map<std::string, sim::Moments> totals;
  for (std::size_t i = 0; i < variant.metrics.size(); ++i) {
    totals[variant.metrics[i].name] = counts.metrics[i].moments;
  }
  return totals;
}

sim::Counts play_some(const rules::Compiled& variant) {
  return sim::Sampler({&variant.program}).run({.trials = 2000}).front();
}

}  // namespace

TEST_CASE("in each shipped scenario the samplers agree, and every ledger balances") {
  const std::string path = GENERATE(from_range(shipped_scenarios()));
  for (const rules::Compiled& variant : load_scenario(path).compile_all({.series = true})) {
    CAPTURE(path, variant.variant);
    CHECK(sim::first_difference(variant.program, 0, 100).empty());
    CHECK(check_ledgers_balance(variant, 100) >= 100);
  }
}

TEST_CASE("every add-on plays with every system that allows it, in any order", "[many_trials]") {
  const std::string system = GENERATE("slots", "serpents", "highball");
  const AddOn add_on = GENERATE(from_range(add_ons()));
  CAPTURE(system, add_on.book);
  std::vector<std::string> books{system, add_on.book, "./watchdog.rules"};
  if (add_on.needs_points && system == "slots") {
    CHECK_THROWS_WITH(compile_with(add_on, books), Catch::Contains("points"));
    return;
  }
  const rules::Compiled variant = compile_with(add_on, books);
  const sim::Counts counts = play_some(variant);
  const auto totals = totals_of(variant, counts);
  const auto last_own_line = std::ranges::count(add_on.tactics, '\n');
  CHECK(counts.counters[variant.tactics[last_own_line].taken] > 0);
  CHECK((totals.at("hero.stuns").v > 0 && totals.at("hero.deaths").v > 0));
  CHECK((totals.at("hero.misdeeds").v == 0 && totals.at("ghoul.misdeeds").v == 0));
  CHECK(sim::first_difference(variant.program, 0, 200).empty());
  CHECK(check_ledgers_balance(variant, 200) >= 200);

  std::ranges::reverse(books);
  const rules::Compiled reversed = compile_with(add_on, books);
  CHECK((totals_of(reversed, play_some(reversed)) == totals));
}

}  // namespace leysim::test
