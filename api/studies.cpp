#include "api/studies.h"
#include <algorithm>

#include "analysis/odds.h"
#include "api/session.h"
#include "present/views/study_names.h"
#include "present/views/views.h"

namespace leysim::api {
namespace {

/// The limit of a run that stops by itself, unless the request gives another.
constexpr std::uint64_t most_trials_unless_given = 1'000'000'000;

void add_below_conclusion(present::Document& document, const std::string& text) {
  const auto conclusion = std::ranges::find_if(document, [](const present::Part& part) {
    const auto* paragraph = std::get_if<present::Paragraph>(&part);
    return paragraph != nullptr && paragraph->is_conclusion;
  });
  document.emplace(conclusion + 1, present::Paragraph{text});
}

}  // namespace

Reply run(const RunRequest& request, const Host& host) {
  const Session session(request, host);
  const rules::Scenario scenario = session.open(request.file);
  // Other commands act on these tables, but a slip in one should be found at once.
  check_study_tables(scenario);
  const bool stops_by_itself = request.plan.precision || request.plan.until_settled;
  auto options = stops_by_itself ? session.options(most_trials_unless_given) : session.options();
  options.series = request.series || request.with_charts;
  const analysis::RunResult found = analysis::run_study(scenario, request.plan, options);
  present::Answer answer = present::run_answer(found, host.hints, request.with_json);
  if (const auto plan = analysis::sweep_plan(scenario)) {
    const std::string reminder =
        present::sweep_reminder(scenario, analysis::parse_axes(plan->vary));
    add_below_conclusion(answer.document, reminder);
    add_below_conclusion(answer.summary, reminder);
  }
  return {.answer = std::move(answer),
          .charts = request.with_charts ? present::run_charts(found) : present::Charts{},
          .diagnostics = found.results.warnings,
          .partial = found.results.partial};
}

Reply sweep(const SweepRequest& request, const Host& host) {
  const Session session(request, host);
  const rules::Scenario scenario = session.open(request.file);
  analysis::SweepPlan plan = analysis::sweep_plan(scenario).value_or(analysis::SweepPlan{});
  if (!request.vary.empty()) {
    plan.vary = request.vary;
    plan.sobol = 0;
  }
  if (!request.metrics.empty()) plan.metrics = request.metrics;
  plan.sobol = request.sobol.value_or(plan.sobol);
  if (plan.vary.empty()) {
    throw rules::InputError({}, "a sweep needs a key to vary, or a [sweep] table in the scenario",
                            "for example: encounter.rounds=1..20", "nothing_to_vary");
  }
  present::SweepRecord record{request.with_json, request.with_sheet};
  const analysis::Sweep found =
      analysis::sweep(scenario, plan, session.options(),
                      [&](const auto& axes, const auto& point) { record.add(axes, point); });
  return {.answer = present::sweep_answer(found, std::move(record)),
          .charts = request.with_charts ? present::sweep_charts(found) : present::Charts{},
          .diagnostics = found.warnings,
          .partial = found.partial};
}

Reply tune(const TuneRequest& request, const Host& host) {
  const Session session(request, host);
  const auto found = analysis::tune(session.open(request.file), request.plan, session.options());
  return {.answer = present::tune_answer(found),
          .charts = request.with_charts ? present::tune_charts(found) : present::Charts{},
          .diagnostics = found.warnings,
          .partial = found.partial};
}

Reply best(const BestRequest& request, const Host& host) {
  const Session session(request, host);
  const auto found =
      analysis::find_best(session.open(request.file), request.plan, session.options());
  return {.answer = present::best_answer(found),
          .charts = request.with_charts ? present::best_charts(found) : present::Charts{},
          .diagnostics = found.warnings,
          .partial = found.partial};
}

Reply sensitivity(const SensitivityRequest& request, const Host& host) {
  const Session session(request, host);
  const rules::Scenario scenario = session.open(request.file);
  auto plan = analysis::sensitivity_plan(scenario).value_or(analysis::SensitivityPlan{});
  if (!request.metrics.empty()) plan.metrics = request.metrics;
  if (!request.only.empty()) plan.only = request.only;
  plan.step = request.step.value_or(plan.step);
  const auto found = analysis::sensitivity(scenario, plan, session.options());
  return {.answer = present::sensitivity_answer(found),
          .charts = request.with_charts ? present::sensitivity_charts(found) : present::Charts{},
          .diagnostics = found.as_written.warnings,
          .partial = found.partial};
}

Reply rulings(const RulingsRequest& request, const Host& host) {
  const Session session(request, host);
  const auto found = analysis::rulings(session.open(request.file), request.plan, session.options());
  return {.answer = present::rulings_answer(found),
          .charts = request.with_charts ? present::rulings_charts(found) : present::Charts{},
          .diagnostics = found.as_written.warnings,
          .partial = found.partial};
}

Reply odds(const OddsRequest& request, const Host& host) {
  const analysis::EvaluateOptions options = Session(request, host).options();
  std::vector<analysis::MetricResult> found;
  std::vector<rules::Diagnostic> warnings;
  for (const std::string& dice : request.dice) {
    for (rules::Diagnostic& warning : analysis::odds_warnings(dice))
      warnings.push_back(std::move(warning));
    found.push_back(
        analysis::odds_of(dice, options.part(found.size(), request.dice.size()).solve_options()));
  }
  return {.answer = present::odds_answer(found),
          .charts = request.with_charts ? present::odds_charts(found) : present::Charts{},
          .diagnostics = warnings};
}

}  // namespace leysim::api
