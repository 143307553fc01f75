// Each study as a document that ends in a plain sentence, as tidy sheets and as JSON.
#pragma once

#include "analysis/document/document.h"
#include "analysis/studies/rulings.h"
#include "analysis/studies/run.h"
#include "analysis/studies/sensitivity.h"
#include "analysis/studies/sweep.h"
#include "analysis/studies/tune.h"

namespace leysim::analysis {

Answer run_answer(const RunResult& run);
/// Its JSON holds every distribution at every point, and can take as long as the trials did.
Answer sweep_answer(const Sweep& sweep, bool with_json = true);
Answer tune_answer(const Tuning& tuning);
Answer sensitivity_answer(const FactorStudy& study);
Answer rulings_answer(const RulingsStudy& study);

}  // namespace leysim::analysis
