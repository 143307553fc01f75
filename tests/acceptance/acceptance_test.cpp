// Each NAME.toml here against NAME.json, whose answers were enumerated from the rules without
// leysim.
#include <algorithm>
#include <boost/math/distributions/binomial.hpp>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "sim/batch/kernels.h"
#include "tests/support/catch.h"
#include "tests/support/workspace.h"

namespace leysim::test {
namespace {

using nlohmann::json;

std::vector<std::string> acceptance_scenarios() {
  std::vector<std::string> paths;
  for (const auto& entry : std::filesystem::directory_iterator(source_path("tests/acceptance"))) {
    if (entry.path().extension() == ".toml") paths.push_back(entry.path());
  }
  std::ranges::sort(paths);
  return paths;
}

std::string run_output(const std::string& path, std::vector<std::string> flags) {
  flags.insert(flags.begin(), {"run", path, "--format", "json"});
  const Outcome outcome = Workspace().leysim(flags);
  INFO(outcome.err);
  REQUIRE(outcome.exit_code == 0);
  return outcome.out;
}

/// Calls `compare` with each known answer and what `run` gave for it.
template <typename Compare>
void for_each_answer(const std::vector<std::string>& flags, Compare compare) {
  const std::string path = GENERATE(from_range(acceptance_scenarios()));
  CAPTURE(path);
  const json known = json::parse(read_file(std::filesystem::path(path).replace_extension("json")));
  const json variants = json::parse(run_output(path, flags)).at("variants");
  REQUIRE(variants.size() == known.size());
  for (const auto& [variant, metrics] : known.items()) {
    for (const auto& [metric, answer] : metrics.items()) {
      INFO(variant + ":" + metric);
      compare(answer, variants.at(variant).at("metrics").at(metric));
    }
  }
}

/// Calls `compare` with both probabilities of each value that either side has.
template <typename Compare>
void for_each_value(const json& answer, const json& found, Compare compare) {
  if (!answer.contains("pmf")) return;
  json values = answer["pmf"];
  values.update(found.at("pmf"));
  for (const auto& entry : values.items()) {
    INFO("value " + entry.key());
    compare(answer["pmf"].value(entry.key(), 0.0), found["pmf"].value(entry.key(), 0.0));
  }
}

TEST_CASE("exact answers match to 1e-8") {
  for_each_answer({"--exact"}, [](const json& answer, const json& found) {
    const auto close = [](double known, double seen) { CHECK(std::abs(seen - known) <= 1e-8); };
    close(answer["mean"], found.at("mean"));
    for_each_value(answer, found, close);
  });
}

TEST_CASE("sampled answers match within sampling error", "[many_trials]") {
  // Each figure fails by chance about once in a million seeds.
  constexpr double trials = 1e6;
  constexpr double tail = 1e-6;
  constexpr double half_widths = 2.5;
  for_each_answer({}, [&](const json& answer, const json& found) {
    const double half_width =
        (found.at("ci95")[1].get<double>() - found["ci95"][0].get<double>()) / 2;
    CHECK(found["mean"] ==
          Approx(answer["mean"].get<double>()).epsilon(1e-10).margin(half_widths * half_width));
    for_each_value(answer, found, [&](double known, double seen) {
      const boost::math::binomial hits(trials, known);
      const double count = std::round(seen * trials);
      CHECK(cdf(hits, count) > tail);
      CHECK((count == 0 || cdf(complement(hits, count - 1)) > tail));
    });
  });
}

TEST_CASE("JSON is the same bytes on any threads, vectors and engine") {
  const std::string path = GENERATE(from_range(acceptance_scenarios()));
  const auto with = [&](const std::string& flag, const std::string& value) {
    return run_output(path, {"--trials", "9001", "--series", flag, value});
  };
  const std::string expected = with("--threads", "1");
  CHECK(with("--threads", "2") == expected);
  CHECK(with("--threads", "7") == expected);
  CHECK(with("--engine", "reference") == expected);
  for (const auto& target : sim::batch::vector_targets()) {
    CHECK(with("--vectors", std::string(target)) == expected);
  }
  CHECK(json::parse(with("--seed", "2"))["variants"] != json::parse(expected)["variants"]);
  CHECK(run_output(path, {"--exact", "--threads", "1"}) ==
        run_output(path, {"--exact", "--threads", "7"}));
}

}  // namespace
}  // namespace leysim::test
