// `trace`, `explain`, `test` and `new`, as a user runs them.
#include <nlohmann/json.hpp>

#include "tests/support/catch.h"
#include "tests/support/workspace.h"

namespace leysim::test {

TEST_CASE("trace finds the trials at the ends of what run counted") {
  const auto json_of = [](const std::string& command, std::vector<std::string> flags) {
    flags.insert(flags.begin(), {command, source_path("scenarios/ley_line.toml"), "--format=json"});
    return nlohmann::json::parse(Workspace().leysim(flags).out);
  };
  const std::string metric = "aramil.damage_dealt";
  const auto counted = json_of("run", {"--trials=500"})["variants"]["base"]["metrics"][metric];
  const auto best = json_of("trace", {"--trials=500", "--best", metric});
  CHECK(best["metrics"][metric] == counted["max"]);
  CHECK(json_of("trace", {"--trials=500", "--worst", metric})["metrics"][metric] == counted["min"]);
  CHECK(json_of("trace", {"--trials=500", "--median", metric})["metrics"][metric] ==
        counted["quantiles"]["50"]);
  CHECK(json_of("trace", {"--trial", best["trial"].dump()})["steps"] == best["steps"]);
}

TEST_CASE("explain shows a change and who made it") {
  const Outcome outcome = Workspace().leysim(
      {"explain", "line_boost", source_path("scenarios/short_fight.toml"), "--variant", "mended"});
  CHECK_THAT(outcome.out, Catch::Contains("kinder_lines") && Catch::Contains("arm fail: nothing"));
}

TEST_CASE("what new writes runs, and is never written over a file") {
  const Workspace workspace;
  CHECK(workspace
            .shell("leysim new a.toml && leysim new b.rules && leysim lint a.toml && leysim test "
                   "b.rules")
            .exit_code == 0);
  workspace.write("a.toml", "mine");
  CHECK(workspace.leysim({"new", "a.toml"}).exit_code == 2);
  CHECK(workspace.read("a.toml") == "mine");
}

TEST_CASE("a wrong example exits 1, and says what was found") {
  const Workspace workspace;
  workspace.write("sums.rules",
                  "book sums\nrule two = 1 + 1\nexample \"odd\":\n  expect two == 3\n");
  const Outcome outcome = workspace.leysim({"test", "sums.rules"});
  CHECK(outcome.exit_code == 1);
  CHECK_THAT(outcome.out, Catch::Contains("sums.rules:4") && Catch::Contains("two is 2"));
}

}  // namespace leysim::test
