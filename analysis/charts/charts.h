// The charts that show each study's findings.
#pragma once

#include <vector>

#include "analysis/plot/chart.h"

namespace leysim::analysis {

struct BestResult;
struct FactorStudy;
struct Results;
struct RulingsStudy;
struct RunResult;
struct Sweep;
struct Tuning;

using Charts = std::vector<plot::Chart>;

inline void append(Charts& charts, const Charts& more) {
  charts.insert(charts.end(), more.begin(), more.end());
}

/// For each metric in focus that varies: its distribution, then its "at least" curve.
Charts distribution_charts(const RunResult& run);
/// For each metric in focus that some variant changes.
Charts difference_charts(const RunResult& run);
/// Where each account came from and went.
Charts ledger_charts(const Results& results);
/// How often each actor took each line of its tactics.
Charts tactics_charts(const Results& results);
/// Whatever the books follow by round or by day.
Charts series_charts(const Results& results);
/// All of the above.
Charts run_charts(const RunResult& run);

Charts sweep_charts(const Sweep& sweep);
Charts tune_charts(const Tuning& tuning);
Charts sensitivity_charts(const FactorStudy& study);
Charts rulings_charts(const RulingsStudy& study);
Charts best_charts(const BestResult& best);

}  // namespace leysim::analysis
