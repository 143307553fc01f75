// `leysim odds`, as a user runs it.
#include <cmath>
#include <nlohmann/json.hpp>

#include "tests/support/catch.h"
#include "tests/support/workspace.h"

namespace leysim::test {
namespace {

using Catch::Contains;

nlohmann::json odds_json(const std::string& dice) {
  const Outcome outcome = Workspace().leysim({"odds", dice, "--format", "json"});
  INFO(outcome.err);
  REQUIRE(outcome.exit_code == 0);
  return nlohmann::json::parse(outcome.out);
}

TEST_CASE("odds takes dice as players type them") {
  const auto [dice, mean] = GENERATE(table<std::string, double>({
      {"d20", 10.5},
      {" 3D6 + 2 ", 12.5},
      {"d%", 50.5},
      {"4d6kh3", 15869 / 1296.0},
      {"4d6dl1", 15869 / 1296.0},
      {"2d20kl1", 7.175},
      {"2d6ro<3", 25 / 3.0},
      {"d6r<3", 4.5},
      {"d6!", 4.2 * (1 - std::pow(6.0, -10))},
      {"(1d4)d6", 8.75},
      {"d4 - d8", -2},
      {"max(d20, d20) + 5 >= 15", 1 - 0.45 * 0.45},
      {"d4+d6+d8+d10+d12+d20+d100+d4+d6+d8+d10+d12", 106},
      {"200d6", 700},
  }));
  INFO(dice);
  CHECK(odds_json(dice)["mean"].get<double>() == Approx(mean).epsilon(1e-12));
}

TEST_CASE("odds prints one metric object") {
  const nlohmann::json odds = odds_json("4d6kh3");
  CHECK(odds["min"] == 3);
  CHECK(odds["max"] == 18);
  CHECK(odds["quantiles"]["50"] == 12);
  CHECK(odds["pmf"]["18"].get<double>() == Approx(21 / 1296.0).epsilon(1e-12));
  CHECK(odds_json("20d10kh5")["pmf"].size() == 46);
}

TEST_CASE("odds shows several side by side, with the chance of each result or more") {
  const Workspace workspace;
  CHECK(workspace.leysim({"odds", "d2", "2d2", "--format", "csv"}).out ==
        "dice,value,probability,at_least\n"
        "d2,1,0.5,1\nd2,2,0.5,0.5\n"
        "2d2,2,0.25,1\n2d2,3,0.5,0.75\n2d2,4,0.25,0.25\n");
  CHECK_THAT(workspace.leysim({"odds", "d2", "2d2"}).out,
             Contains("at least") && Contains("75%") && Contains("higher 87.5%"));
}

TEST_CASE("odds groups a long table") {
  const std::string table = Workspace().leysim({"odds", "200d6"}).out;
  CHECK_THAT(table, Contains("696 to 700") && Contains("to 1200"));
  CHECK(std::ranges::count(table, '\n') < 60);
}

TEST_CASE("odds refuses dice that never end or are out of range") {
  const auto [dice, message] = GENERATE(table<std::string, std::string>({
      {"d1!", "never ends"},
      {"d6r<7", "never ends"},
      {"d0", "a die needs a side"},
      {"1001d6", "1000"},
      {"1000d10000", "too many results"},
      {"d6 / (d2 - 1)", "zero"},
      {"2d6 +", "error"},
      {"", "error"},
  }));
  const Outcome outcome = Workspace().leysim({"odds", dice});
  INFO(dice);
  CHECK(outcome.exit_code == 2);
  CHECK(outcome.out.empty());
  CHECK_THAT(outcome.err, Contains(message));
}

}  // namespace
}  // namespace leysim::test
