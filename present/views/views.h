// Each study as a document with a plain answer, as tidy sheets and as JSON.
#pragma once

#include "analysis/best/best.h"
#include "analysis/studies/rulings.h"
#include "analysis/studies/run.h"
#include "analysis/studies/sensitivity.h"
#include "analysis/studies/sweep.h"
#include "analysis/studies/tune.h"
#include "analysis/trace/examples.h"
#include "analysis/trace/trace.h"
#include "present/document/document.h"
#include "present/hints.h"
#include "present/views/sweep_record.h"

namespace leysim::present {

Answer run_answer(const analysis::RunResult& run, const Hints& hints = {}, bool with_json = true);
/// Its JSON holds every distribution at every point, and can take as long as the trials did.
Answer sweep_answer(const analysis::Sweep& sweep, bool with_json = true);
/// The same for a sweep whose points were written down as they came.
Answer sweep_answer(const analysis::Sweep& sweep, SweepRecord record);
Answer tune_answer(const analysis::Tuning& tuning);
Answer sensitivity_answer(const analysis::FactorStudy& study);
Answer rulings_answer(const analysis::RulingsStudy& study);
Answer best_answer(const analysis::BestResult& best);
Answer trace_answer(const analysis::Trace& trace);
/// One expression, or several side by side.
Answer odds_answer(const std::vector<analysis::MetricResult>& odds);
/// An example that failed always shows its trace; one that passed only `with_traces`.
Answer examples_answer(const std::vector<analysis::ExampleResult>& results, bool with_traces);

struct LintedFile {
  std::string name;
  std::vector<rules::Diagnostic> findings;  ///< Errors and warnings.
};

/// The document only counts the findings, which are shown as diagnostics.
Answer lint_answer(const std::vector<LintedFile>& files);

}  // namespace leysim::present
