#include "api/studies.h"
#include "cli/commands.h"
#include "cli/output.h"

namespace leysim::cli {
namespace {

Exit run_sweep(const Invocation& invocation) {
  const api::SweepRequest request{invocation.request(),
                                  invocation.operands().front(),
                                  invocation.typed("--vary"),
                                  invocation.typed("--metric"),
                                  invocation.count("--sobol", 1, analysis::max_points),
                                  invocation.format() == Format::csv || invocation.has("--out")};
  return show(invocation, api::sweep(request, invocation.host()));
}

}  // namespace

Command sweep_command() {
  return {.name = "sweep",
          .summary = "Show metrics over a range of levels, rules or any other keys",
          .examples = {"leysim sweep scenarios/ley_line.toml --vary encounter.rounds=1..20 "
                       "--metric damage_dealt --trials 1e5"},
          .operands = scenario_operand(),
          .flags = with_all_shared({
              vary_flag(false),
              metric_flag(),
              full_flag(),
              {"--sobol", "N", "Spread N points evenly, in place of the whole grid"},
          }),
          .run = run_sweep};
}

}  // namespace leysim::cli
