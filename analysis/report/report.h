// All that one scenario's report says, and its page.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/gate/verdict.h"
#include "analysis/report/page.h"
#include "analysis/report/stories.h"
#include "analysis/studies/factors.h"
#include "analysis/studies/run.h"
#include "analysis/studies/sweep.h"

namespace leysim::analysis {

struct Report {
  rules::Scenario scenario;
  RunResult run;
  std::vector<Verdict> expectations;
  std::optional<Sweep> sweep;  ///< These two, if the scenario asks for them.
  std::optional<FactorStudy> sensitivity;
  std::vector<Story> stories;
  bool partial = false;  ///< Interrupted, so it has fewer trials or parts than were asked for.
};

/// Throws InputError for whatever `make_report` would refuse before its first trial.
void check_report(const rules::Scenario& scenario, std::vector<Typed> metrics);

/// `metrics` are as for `focus_on`.
Report make_report(const rules::Scenario& scenario, std::vector<Typed> metrics,
                   const EvaluateOptions& options);

/// The run's answer, with the sheets of the other studies too.
Answer report_answer(const Report& report);
Charts report_charts(const Report& report);

/// How a report was made.
struct Origin {
  std::string version;
  std::vector<std::string> flags;  ///< The words after the file's name that change the results.
};

Page report_page(const Report& report, const Origin& origin);

}  // namespace leysim::analysis
