// A variant with numbers left open must play as the one that is compiled for those numbers.
#include "rules/scenario/open_variant.h"

#include <fmt/format.h>

#include "analysis/evaluate.h"
#include "tests/support/catch.h"
#include "tests/support/scenarios.h"

namespace leysim::rules {
namespace {

Compiled closed_at(const Scenario& scenario, const std::string& key, std::int64_t value) {
  return scenario.with(std::array{parse_setting(fmt::format("{}={}", key, value))}).compile("base");
}

std::optional<OpenVariant> left_open(const Scenario& scenario, const std::string& key,
                                     const Range& range) {
  const std::int64_t middle = (range.low + range.high) / 2;
  return OpenVariant::of(scenario.with(std::array{as_parameter(parse_setting(key + "=0"), 0)}),
                         {range}, closed_at(scenario, key, middle), {&middle, 1});
}

void check_same_play(const Compiled& open, const Compiled& closed) {
  const analysis::Results results = analysis::evaluate({closed, open}, {.trials = 500});
  for (const analysis::MetricResult& metric : results.variants.back().metrics) {
    if (!metric.difference) continue;
    CAPTURE(metric.info.name);
    CHECK(metric.difference->estimate.mean == 0);
    CHECK(metric.estimate->high == results.variants.front().find(metric.info.name)->estimate->high);
  }
}

Scenario with_book(const std::string& book) {
  return {make_source("s.toml", "books = ['./b.rules']\ncaster.ann.tactics = 'go'"),
          [book](const std::string& path, const Location&) {
            return make_source(path, "book b\nrule n = 1\ntally gold\n" + book);
          }};
}

}  // namespace

TEST_CASE("any rule or key of a shipped scenario that can be left open plays the same",
          "[many_trials]") {
  const std::string name = GENERATE("ley_line", "serpents_blood", "highball_overdraw", "faerzress");
  const Scenario scenario = test::load_scenario("scenarios/" + name + ".toml");
  const Compiled base = scenario.compile("base");
  std::map<std::string, std::int64_t> numbers;
  for (const RuleInfo& rule : base.rules) {
    if (rule.number) numbers["rules." + rule.name] = *rule.number;
  }
  for (const InputInfo& input : base.inputs) {
    if (input.number && input.given) numbers[input.key] = *input.number;
  }
  int opened = 0;
  for (const auto& [key, number] : numbers) {
    const auto open = left_open(scenario, key, {number, number + 3});
    if (!open) continue;
    ++opened;
    for (const std::int64_t value : {number + 1, number + 3}) {
      CAPTURE(name, key, value);
      check_same_play(open->at({&value, 1}), closed_at(scenario, key, value));
    }
  }
  CHECK(opened >= 5);
}

TEST_CASE("a DC and a skill can be left open, but not the rounds") {
  const Scenario scenario = test::load_scenario("scenarios/ley_line.toml");
  const std::string key = GENERATE("rules.ley_lines.anchor_dc", "caster.aramil.skills.spellcraft");
  CAPTURE(key);
  CHECK_FALSE(left_open(scenario, "encounter.rounds", {1, 40}));
  const auto open = left_open(scenario, key, {1, 40});
  REQUIRE(open);
  for (const std::int64_t value : {1, 17, 40}) {
    check_same_play(open->at({&value, 1}), closed_at(scenario, key, value));
  }
}

TEST_CASE("a number that shapes the Program, or could break a rule, is not left open") {
  CHECK(left_open(with_book("action go (standard):\n  gold += n\n"), "rules.b.n", {1, 5}));
  const std::string book = GENERATE("state s: 0..n = 0\naction go (standard):\n  s = 1\n",
                                    "action go (standard):\n  gold += 6 / (n - 2)\n",
                                    "action go (standard):\n  refuse \"not 2\" if n == 2\n",
                                    "action go (standard):\n  for i in 1..n: gold += i\n",
                                    "metric rich = gold > n\naction go (standard):\n  gold += 1\n");
  CAPTURE(book);
  CHECK_FALSE(left_open(with_book(book), "rules.b.n", {1, 5}));
}

}  // namespace leysim::rules
