// One trial of a run, replayed die by die, and how to find a trial worth replaying.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "analysis/document/document.h"
#include "analysis/evaluate.h"
#include "analysis/trace/story.h"

namespace leysim::analysis {

struct TracedMetric {
  rules::MetricInfo info;
  std::int64_t value = 0;
};

struct Trace {
  std::string title;
  std::string variant;
  std::uint64_t seed = 1;
  std::uint64_t trial = 1;  ///< From 1, as users count.
  std::string reason;       ///< Why this trial, if it was searched for.
  std::vector<TraceLine> lines;
  std::uint64_t lines_left_out = 0;
  std::vector<TracedMetric> metrics;         ///< Those that this trial gives a value.
  std::optional<rules::Diagnostic> failure;  ///< The error that ended it, if one did.
};

/// `only_under` is as for the Narrator; the metrics are always the whole trial's.
Trace trace_trial(const rules::Scenario& scenario, const std::string& variant, std::uint64_t seed,
                  std::uint64_t trial, const std::vector<std::string>& only_under = {});

Answer trace_answer(const Trace& trace);

/// `first` is the first trial in which the metric is not 0.
enum class Pick { lowest, median, highest, first };

struct FoundTrial {
  std::uint64_t trial = 1;  ///< From 1.
  std::int64_t value = 0;
};

/// The earliest of a run's trials that fits, if any does. `metric` indexes the variant's, and is no
/// ratio. Throws Interrupted.
std::optional<FoundTrial> find_trial(const rules::Compiled& variant, std::size_t metric, Pick pick,
                                     const EvaluateOptions& options);

}  // namespace leysim::analysis
