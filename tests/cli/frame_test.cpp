// The command line as a user meets it: formats, mistakes, exit codes and interruptions.
#include <filesystem>
#include <nlohmann/json.hpp>

#include <algorithm>
#include "present/document/text.h"
#include "tests/support/catch.h"
#include "tests/support/workspace.h"

namespace leysim::test {
namespace {

using Catch::Contains;
using Words = std::vector<std::string>;

const std::string fight = source_path("tests/acceptance/ley_line.toml");

Words joined(Words words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

TEST_CASE("every study answers in four formats, sampled and exact") {
  const Words study =
      GENERATE(Words{"run"}, Words{"sweep", "--vary", "encounter.rounds=2..4"},
               Words{"tune", "--vary", "rules.ley_lines.anchor_dc=14..16", "--target", "stuns=0.1"},
               Words{"sensitivity", "--only", "ley_lines.anchor_dc"},
               Words{"rulings", "--set", "encounter.rounds=2"});
  const Words method = GENERATE(Words{"--exact"}, Words{"--trials", "2e3"});
  const auto output = [&](const std::string& format) {
    const Outcome outcome =
        Workspace().leysim(joined(joined(study, method), {fight, "--quiet", "--format", format}));
    CAPTURE(study, method, format);
    REQUIRE(outcome.err == "");
    REQUIRE(outcome.exit_code == 0);
    return outcome.out;
  };
  const std::string conclusion = nlohmann::json::parse(output("json")).at("conclusion");
  const Words lines = present::lines_of(output("table"));
  CHECK(std::ranges::search(lines, present::wrap(conclusion, 80)));
  for (const std::string& line : lines) CHECK(present::display_width(line) <= 80);
  CHECK_THAT(output("markdown"), Catch::StartsWith("# Does a ley line pay") && Contains(".**\n"));
  CHECK_THAT(present::lines_of(output("csv")).at(0), Contains("metric,mean,ci95_low,ci95_high"));
}

TEST_CASE("run's JSON has the promised shape") {
  const auto json = nlohmann::json::parse(
      Workspace().leysim({"run", fight, "--format=JSON", "--trials=50,000", "--seed", "7"}).out);
  CHECK(json["format"] == 1);
  CHECK(json["seed"] == 7);
  CHECK(json["rulings"]["core.stun_length"] == "whole_turns");
  const auto& base = json["variants"]["base"];
  CHECK(base["method"] == "sampled");
  CHECK(base["trials"] == 50'000);
  CHECK_FALSE(base.contains("difference"));
  // No stun has probability 0.65, one 0.271 and two 0.077.
  const auto& stuns = base["metrics"]["aramil.stuns"];
  CHECK(stuns["quantiles"] == nlohmann::json{{"5", 0}, {"25", 0}, {"50", 0}, {"75", 1}, {"95", 2}});
  CHECK(stuns["min"] == 0);
  CHECK(stuns["max"] == 3);
  CHECK(stuns["sd"].get<double>() == Approx(0.6405).epsilon(0.02));
  CHECK(json["variants"]["no_line"]["difference"]["aramil.stuns"]["mean"] ==
        -stuns["mean"].get<double>());
  // Knowledge +12 passes DC 20 on an 8 or more.
  for (const auto& check : base["checks"]) {
    if (check["name"] != "ley_lines.anchor_line") continue;
    CHECK(check["pass_rate"].get<double>() == Approx(0.65).epsilon(0.02));
    CHECK(check["tried"] == base["tactics"][0]["taken"]);
  }
  CHECK(json["variants"]["no_line"]["tactics"][0]["line"] == "cast fireball");
}

TEST_CASE("a mistake exits 2, says what is wrong, and writes nothing") {
  const Workspace workspace;
  workspace.write("cut.toml", "[caster.a\n");
  workspace.write("book.toml", "books = ['./bad.rules']\n[caster.a]\ntactics = 'go'\n");
  workspace.write("bad.rules", "book bad\naction go (standard):\n  wins += 1\n");
  workspace.write("huge.toml", std::string((4 << 20) + 1, '\n'));
  const auto [words, message] = GENERATE(table<Words, std::string>({
      {{"run", "cut.toml"}, "cut.toml:1:"},
      {{"run", "book.toml"}, "bad.rules:3:3: error:"},
      {{"run", "missing.toml"}, "No such file"},
      {{"run", "."}, "Is a directory"},
      {{"run", "huge.toml"}, "larger than 4 MiB"},
      {{"run"}, "needs FILE"},
      {{"rnu", fight}, "did you mean `run`?"},
      {{"run", fight, fight}, "one argument too many"},
      {{"run", fight, "--trails", "5"}, "did you mean `--trials`?"},
      {{"run", fight, "--vary", "a=1"}, "has no flag --vary"},
      {{"run", fight, "--trials", "0"}, "from 1 to"},
      {{"run", fight, "--trials", "-1"}, "from 1 to"},
      {{"run", fight, "--seed", "1", "--seed", "2"}, "more than once"},
      {{"run", fight, "--format", "jsno"}, "did you mean `json`?"},
      {{"run", fight, "--precision", "0,5"}, "a point for decimals"},
      {{"run", fight, "--set", "caster.aramil.levle=3"}, "did you mean `level`?"},
      {{"run", fight, "--metric", "aramil.stnus"}, "did you mean `aramil.stuns`?"},
      {{"run", fight, "--compare", "aramil"}, "needs two casters"},
      {{"sweep", fight}, "needs --vary"},
      {{"sweep", fight, "--vary", "caster.aramil.level=7..99"}, "--vary:1:1: error:"},
      {{"tune", fight, "--vary", "encounter.rounds=1..3"}, "needs --target"},
      {{"tune", fight, "--vary", "encounter.rounds=1..3", "--target", "stuns>=1"}, "METRIC=VALUE"},
      {{"sensitivity", fight, "--only", "nothing"}, "starts with `nothing`"},
  }));
  const Outcome outcome = workspace.leysim(joined(words, {"--out", "results"}));
  CAPTURE(words);
  CHECK(outcome.exit_code == 2);
  CHECK_THAT(outcome.err, Contains(message));
  CHECK(outcome.out.empty());
  CHECK_FALSE(workspace.has("results"));
}

TEST_CASE("help fits a terminal and shows an example") {
  const std::string command = GENERATE("run", "sweep", "tune", "sensitivity", "rulings");
  const Outcome outcome = Workspace().leysim({command, "--help"});
  CHECK(outcome.exit_code == 0);
  CHECK_THAT(outcome.out, Contains("  leysim " + command + " scenarios/"));
  CHECK_THAT(Workspace().leysim({"--help"}).out, Contains("  " + command + " "));
}

TEST_CASE("a full disk or a closed pipe exits 3") {
  const Workspace workspace;
  const Outcome full = workspace.shell("leysim run \"$1\" --trials 10 > /dev/full", {fight});
  CHECK(full.exit_code == 3);
  CHECK_THAT(full.err, Contains("No space left"));
  CHECK(workspace.shell("exec 3> >(:); wait $!; leysim run \"$1\" --trials 10 >&3", {fight})
            .exit_code == 3);
}

TEST_CASE("running out of memory is said plainly, and exits 3", "[no_sanitizer]") {
  const Workspace workspace;
  workspace.write("crowd.toml", R"(
caster.aramil = { class = "wizard", level = 9, tactics = "cast fireball" }
foe.orc = { count = 12, hp = 200, damage = "1d8", targeting = "at_random" }
encounter.rounds = 20
)");
  const Outcome outcome = workspace.shell(
      "ulimit -v 200000; leysim run crowd.toml --exact --max-states 1e9 --threads 1");
  CHECK(outcome.exit_code == 3);
  CHECK(outcome.err == "leysim: error: out of memory\n");
}

TEST_CASE("Ctrl-C prints what is finished, as partial, and exits 130", "[many_trials]") {
  const Outcome outcome = Workspace().shell(
      "timeout --preserve-status -s INT 2 leysim run \"$1\" --trials 1e11 --format json", {fight});
  CHECK(outcome.exit_code == 130);
  const auto json = nlohmann::json::parse(outcome.out);
  CHECK(json["partial"] == true);
  CHECK(json["variants"]["base"]["trials"] < 1e11);
  CHECK_THAT(outcome.err, !Contains("\r"));
}

}  // namespace
}  // namespace leysim::test
