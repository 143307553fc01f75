// The pieces of a run's view, for the terminal and the report to arrange as they like. A table with
// nothing to show has no rows.
#pragma once

#include <string>
#include <vector>

#include "analysis/document/document.h"
#include "analysis/studies/run.h"

namespace leysim::analysis {

/// The sentences that answer the scenario's question.
std::string run_conclusion(const RunResult& run);

/// Every metric's mean, with a column for each variant.
Table side_by_side_table(const RunResult& run);
/// The interval, quantiles and histogram of each metric in focus, or with one variant, of all.
Table distributions_table(const RunResult& run);
Table comparisons_table(const RunResult& run);

Table ledgers_table(const Results& results);
Table checks_table(const Results& results);
Table tactics_table(const Results& results);
Table series_table(const Results& results);
/// The rulings, assumptions and game master's calls that play could reach.
Table rulings_table(const Results& results);
/// What limits the figures: encounters cut off, and distributions binned or left out.
Bullets caveats(const Results& results);

/// summary, distributions, checks, tactics, series and comparisons.
std::vector<Sheet> run_sheets(const RunResult& run);

}  // namespace leysim::analysis
