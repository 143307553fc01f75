#include <nlohmann/json.hpp>

#include "analysis/json.h"
#include "cli/commands.h"
#include "cli/output.h"

namespace leysim::cli {
namespace {

Exit run_scenario(const Invocation& invocation) {
  const auto results = analysis::evaluate(invocation.scenario(), invocation.evaluate_options());
  warn(invocation, results.warnings);
  print(analysis::to_text(analysis::to_json(results)));
  return Exit::ok;
}

}  // namespace

Command run_command() {
  return {.name = "run",
          .summary = "Show the distributions, for the base and each variant",
          .examples = {"leysim run scenarios/ley_line.toml"},
          .operands = scenario_operand(),
          .flags = with_all_shared(),
          .run = run_scenario};
}

}  // namespace leysim::cli
