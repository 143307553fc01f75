#include "tests/fuzz/targets.h"

#include <cstdint>
#include <cstdlib>
#include <stdexcept>

#include "analysis/gate/expectations.h"
#include "rules/scenario/examples.h"
#include "rules/scenario/scenario.h"

namespace leysim::test {
namespace {

rules::SourcePtr no_files(const std::string& path, const rules::Location& wanted_by) {
  throw rules::InputError(wanted_by, "there is no " + path);
}

void compile_book(const std::string& text) {
  const auto reader = [&](const std::string& path, const rules::Location& /*wanted_by*/) {
    return rules::make_source(path, text);
  };
  for (const rules::Example& example : rules::examples_of("./fuzzed.rules", reader)) {
    example.compile();
  }
  const auto scenario = rules::make_source("fuzzed.toml", R"(
    books = ["slots", "./fuzzed.rules"]
    caster.hero.tactics = "cast magic_missile"
  )");
  rules::Scenario(scenario, reader).compile_all();
}

void compile_tactics(const std::string& text) {
  // Kept, so that its books are parsed once.
  static const rules::Scenario scenario(rules::make_source("fuzzed.toml", R"(
    books = ["serpents", "ley_lines"]
    place.ley_line = true
    caster.hero = { level = 7, int = 18, tactics = "cast fireball" }
  )"),
                                        no_files);
  rules::Node setting = rules::parse_setting("caster.hero.tactics=\"\"");
  setting.children.at(0).children.at(0).children.at(0).text = text;
  scenario.with({&setting, 1}).compile_all();
}

void compile_scenario(const std::string& text) {
  const rules::Scenario scenario(rules::make_source("fuzzed.toml", text), no_files);
  analysis::read_expectations(scenario);
  scenario.compile_all({.series = true});
}

}  // namespace

bool accepts(std::string_view target, const std::string& text) {
  try {
    if (target == "book") {
      compile_book(text);
    } else if (target == "tactics") {
      compile_tactics(text);
    } else if (target == "dice") {
      rules::compile_expression(rules::make_source("dice", text));
    } else if (target == "scenario") {
      compile_scenario(text);
    } else {
      throw std::invalid_argument("the fuzz targets are book, tactics, dice and scenario");
    }
  } catch (const rules::InputError&) {
    return false;
  }
  return true;
}

}  // namespace leysim::test

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const char* const target = std::getenv("LEYSIM_FUZZ_TARGET");
  leysim::test::accepts(target != nullptr ? target : "", {data, data + size});
  return 0;
}
