// `leysim best`, as a user runs it.
#include <nlohmann/json.hpp>

#include "tests/support/catch.h"
#include "tests/support/workspace.h"

namespace leysim::test {
namespace {

nlohmann::json best_of(const Workspace& workspace, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"best", "--format=json"});
  const Outcome outcome = workspace.leysim(arguments);
  INFO(outcome.err);
  REQUIRE(outcome.exit_code == 0);
  return nlohmann::json::parse(outcome.out);
}

}  // namespace

TEST_CASE("best plays a small game as arithmetic says, whatever the tactics' order") {
  const Workspace workspace;
  workspace.write("savings.rules", R"(book savings
state saved: 0..9 = 0
tally gold
action work (standard):
  gold += 1 + 2 * saved
action save (standard):
  requires saved < 9
  saved += 1
)");
  workspace.write("game.toml", R"(books = ["./savings.rules"]
encounter.rounds = 5
caster.a.tactics = "work\nsave if false"
)");
  // Saving for n rounds gives (5 - n)(1 + 2n), which is greatest at n = 2.
  const auto most = best_of(workspace, {"game.toml", "--maximize", "gold"});
  CHECK(most.at("as_written") == Approx(5));
  CHECK(most.at("optimal") == Approx(15));
  CHECK(best_of(workspace, {"game.toml", "--minimize", "gold"}).at("optimal") == Approx(0));
}

TEST_CASE("best finds the loop of blood and healing, and none once it is mended", "[many_trials]") {
  const std::string path =
      source_path(GENERATE("scenarios/serpents_blood.toml", "scenarios/highball_blood.toml"));
  const auto cycles = [&](const std::string& variant) {
    return best_of(Workspace(), {path, "--maximize", "healing_done", "--variant", variant})
        .at("cycles")
        .dump();
  };
  CHECK_THAT(cycles("base"), Catch::Contains("cure_light_wounds") && Catch::Contains("odo.hp"));
  CHECK(cycles("mended") == "[]");
}

TEST_CASE("best invests 12 in a cone of cold, past the dip at 3", "[many_trials]") {
  const Workspace workspace;
  workspace.write("cone.toml", R"toml(books = ["serpents"]
encounter.rounds = 60
[caster.a]
level = 9
int = 18
hp = 200
points = 17
control = "advanced"
skills.concentration = 14
tactics = "cast cone_of_cold with invest(0..12), overcast"
)toml");
  const auto found = best_of(workspace, {"cone.toml", "--maximize", "spells_landed"});
  // The DC is 35 + 5 - 24, which only a natural 1 fails.
  CHECK(found.at("optimal") == Approx(0.95));
  CHECK_THAT(found.dump(), Catch::Contains("invest(12)"));
}

}  // namespace leysim::test
