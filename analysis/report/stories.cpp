#include "analysis/report/stories.h"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/document/text.h"
#include "analysis/studies/focus.h"

namespace leysim::analysis {
namespace {

/// A story is picked from at most this many trials, which is enough for a very bad one.
constexpr std::uint64_t max_story_trials = 100'000;

}  // namespace

const MetricResult* leading_metric(const RunResult& run) {
  std::vector<const MetricResult*> varying;
  for (const rules::MetricInfo& info : run.focus) {
    const MetricResult* metric = run.results.base().find(info.name);
    if (metric != nullptr && metric->distribution && metric->distribution->pmf.size() > 1) {
      varying.push_back(metric);
    }
  }
  if (varying.empty()) return nullptr;
  if (!run.plan.metrics.empty()) return varying.front();
  return std::ranges::max(varying, {}, [](const MetricResult* metric) {
    return std::pair(metric->info.favour != 0, metric->distribution->pmf.size());
  });
}

std::vector<Story> pick_stories(const rules::Scenario& scenario, const RunResult& run,
                                EvaluateOptions options) {
  const VariantResult& base = run.results.base();
  const MetricResult* metric = leading_metric(run);
  if (metric == nullptr)
    return {{"A typical trial", trace_trial(scenario, base.name, options.seed, 1)}};

  options.trials = std::min(options.trials, max_story_trials);
  const auto index = static_cast<std::size_t>(metric - base.metrics.data());
  std::vector<Story> stories;
  const auto tell = [&](const char* title, Pick pick, const char* rank) {
    const auto found = find_trial(*base.compiled, index, pick, options);
    if (!found) return;
    stories.push_back({title, trace_trial(scenario, base.name, options.seed, found->trial)});
    stories.back().trace.reason = fmt::format("{} came to {}, the {} of {}", spoken(metric->info),
                                              found->value, rank, counted(options.trials, "trial"));
  };
  tell("A typical trial", Pick::median, "median");
  if (metric->info.favour < 0) {
    tell("The worst trial", Pick::highest, "highest");
  } else {
    tell("The worst trial", Pick::lowest, "lowest");
  }
  return stories;
}

}  // namespace leysim::analysis
