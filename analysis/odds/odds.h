// The exact distributions of dice expressions.
#pragma once

#include <string>
#include <vector>

#include "analysis/charts/charts.h"
#include "analysis/document/document.h"
#include "analysis/results.h"
#include "sim/exact/solve.h"

namespace leysim::analysis {

/// Named after the expression, and always with a distribution. Throws InputError.
MetricResult odds_of(const std::string& expression, const sim::SolveOptions& options = {});

/// One expression, or several side by side.
Answer odds_answer(const std::vector<MetricResult>& odds);
/// The chance of each result, then of that result or more.
Charts odds_charts(const std::vector<MetricResult>& odds);

}  // namespace leysim::analysis
