// The gate's verdicts on a set of scenarios, for people and for CI servers.
#pragma once

#include <string>
#include <vector>

#include "analysis/document/document.h"
#include "analysis/gate/drift.h"
#include "analysis/gate/verdict.h"

namespace leysim::analysis {

struct CheckedScenario {
  std::string file;
  std::vector<Verdict> bounds;  ///< On its `[expect]`.
  Drift drift;                  ///< Empty without a baseline.
};

struct GateReport {
  std::vector<CheckedScenario> scenarios;
  double tolerance = default_tolerance;
  std::string written;  ///< The baseline that this run replaced, if any.

  bool passed() const;
};

Answer gate_answer(const GateReport& report);

/// A suite for each scenario and a case for each verdict.
std::string to_junit(const GateReport& report);

/// "rules.ley_lines.anchor_dc was 20, is 21"
std::string to_text(const SettingChange& change);

}  // namespace leysim::analysis
