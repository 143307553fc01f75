// How a scenario's keys combine, and that a file reads the same however it was saved.
#include <boost/algorithm/string.hpp>
#include <nlohmann/json.hpp>

#include "tests/support/catch.h"
#include "tests/support/workspace.h"

namespace leysim::test {
namespace {

constexpr const char* counting_book = R"(book counting
rule step = 1
input knack: 0..99 = 0
input extras: list of 0..9 = []
tally steps
tally thrown

action count (standard):
  steps += step + knack + sum(extras)

action throw (standard):
  if round > 1:
    thrown += d20
)";

/// The `variants` of a run of scenario.toml.
nlohmann::json variants_in(const Workspace& workspace, std::vector<std::string> flags = {}) {
  flags.insert(flags.begin(), {"run", "scenario.toml", "--trials", "500", "--format", "json"});
  const Outcome outcome = workspace.leysim(flags);
  INFO(outcome.err);
  REQUIRE(outcome.exit_code == 0);
  return nlohmann::json::parse(outcome.out).at("variants");
}

nlohmann::json variants_of(const std::string& scenario, std::vector<std::string> flags = {}) {
  const Workspace workspace;
  workspace.write("counting.rules", counting_book);
  workspace.write("scenario.toml", "books = [\"./counting.rules\"]\n" + scenario);
  return variants_in(workspace, std::move(flags));
}

double mean(const nlohmann::json& variants, const char* variant, const char* metric) {
  return variants.at(variant).at("metrics").at(metric).at("mean");
}

}  // namespace

TEST_CASE("a caster and its tactics are a whole scenario") {
  const Workspace workspace;
  workspace.write("scenario.toml", "caster.a.tactics = \"cast ray_of_frost\"");
  // A level-1 wizard has three slots of level 0 and one of level 1.
  CHECK(mean(variants_in(workspace), "base", "a.casts") == 4);
}

TEST_CASE("in a variant, tables merge while lists and text replace") {
  const auto variants = variants_of(R"(
    caster.a = { knack = 2, extras = [1, 2], tactics = "count" }
    variant.shorter.encounter.rounds = 2
    variant.other_list.caster.a.extras = [5]
    variant.idle.caster.a.tactics = "throw"
    variant.stride.rules.counting.step = "old + knack")");
  CHECK(mean(variants, "base", "a.steps") == 10 * (1 + 2 + 3));
  CHECK(mean(variants, "shorter", "a.steps") == 2 * (1 + 2 + 3));
  CHECK(mean(variants, "other_list", "a.steps") == 10 * (1 + 2 + 5));
  CHECK(mean(variants, "idle", "a.steps") == 0);
  CHECK(mean(variants, "stride", "a.steps") == 10 * (3 + 2 + 3));
}

TEST_CASE("--set changes the base, and so each variant that leaves the key alone") {
  const auto variants = variants_of(R"(
    caster.a.tactics = "count"
    variant.own.caster.a.knack = 1
    variant.shorter.encounter.rounds = 2)",
                                    {"--set", "caster.a.knack=4"});
  CHECK(mean(variants, "base", "a.steps") == 50);
  CHECK(mean(variants, "own", "a.steps") == 20);
  CHECK(mean(variants, "shorter", "a.steps") == 10);
}

TEST_CASE("a build comes from another file, and a house rule can be one caster's") {
  const Workspace workspace;
  workspace.write("counting.rules", counting_book);
  workspace.write("my builds/builds.toml", "build.counter = { knack = 3, tactics = \"count\" }");
  workspace.write("double.rules", "book double\nchange counting.step = old * 2");
  workspace.write("scenario.toml", R"(
    books = ["./counting.rules"]
    include = "my builds/builds.toml"
    caster.a.build = "counter"
    caster.b = { build = "counter", knack = 0, books = ["./double.rules"] })");
  const auto variants = variants_in(workspace);
  CHECK(mean(variants, "base", "a.steps") == 40);
  CHECK(mean(variants, "base", "b.steps") == 20);
}

TEST_CASE("a scenario's own metrics are formulas of tallies") {
  const auto variants = variants_of(R"(
    caster.a = { knack = 2, tactics = "count" }
    caster.b.tactics = "count"
    metrics = { lead = "a.steps - b.steps", far = "steps >= 20", pace = "a.steps per b.steps" })");
  CHECK(mean(variants, "base", "lead") == 20);
  CHECK(mean(variants, "base", "a.far") == 1);
  CHECK(mean(variants, "base", "b.far") == 0);
  CHECK(mean(variants, "base", "pace") == 3);
}

TEST_CASE("another caster, line or rule moves none of a caster's dice") {
  const auto variants = variants_of(R"(
    caster.z.tactics = "throw"
    variant.company.caster.a.tactics = "throw"
    variant.longer_list.caster.z.tactics = "count if round == 1\nthrow"
    variant.other_rule.rules.counting.step = "d6")");
  for (const char* variant : {"company", "longer_list", "other_rule"}) {
    CHECK(variants.at(variant).at("metrics").at("z.thrown") ==
          variants.at("base").at("metrics").at("z.thrown"));
  }
  CHECK(mean(variants, "company", "a.thrown") != mean(variants, "company", "z.thrown"));
}

TEST_CASE("a file gives the same result however it was saved") {
  const std::string scenario = R"(books = ["slots", "./counting.rules"]
[caster."Ἀρά 魔"]
class = "wizard"
feats = ["maximize_spell"]
level = 7
tactics = """
  throw if round < 4
  cast magic_missile
"""
)";
  const auto saved = [&](const auto& save) {
    const Workspace workspace;
    workspace.write("counting.rules", save(counting_book));
    workspace.write("scenario.toml", save(scenario));
    return variants_in(workspace);
  };
  const auto clean = saved([](const std::string& text) { return text; });
  CHECK(mean(clean, "base", "Ἀρά 魔.casts") == 7);
  CHECK(saved([](const std::string& text) { return "\xEF\xBB\xBF" + text; }) == clean);
  const std::vector<std::pair<std::string, std::string>> habits{
      {"\n", "\r\n"},       {"\n", "  \t\n"},
      {"\n", "\n\n"},       {"  ", "\t"},
      {"wizard", "Wizard"}, {"magic_missile", "Magic Missile"},
      {"level", "Level"},   {"maximize_spell", "Maximize Spell"},
      {"throw", "THROW"},   {"slots", "Slots"}};
  for (const auto& habit : habits) {
    INFO(habit.second);
    CHECK(saved([&](const std::string& text) {
            return boost::replace_all_copy(text, habit.first, habit.second);
          }) == clean);
  }
}

}  // namespace leysim::test
