#include <array>
#include <nlohmann/json.hpp>

#include "analysis/pool_shares.h"
#include "present/views/common.h"
#include "present/views/run_parts.h"
#include "present/views/views.h"

namespace leysim::present {
namespace {

/// With more rows than this, a summary shows the fights of fewer variants.
constexpr std::size_t most_fight_rows = 10;
/// More variants than this seldom fit side by side at a terminal.
constexpr std::size_t most_variant_columns = 3;

Document answer_opening(const analysis::RunResult& run, const Hints& hints) {
  Document document = opening(method_of(run.results));
  add_section(document, "Answer", Paragraph{run_conclusion(run, hints), true});
  return document;
}

Document run_summary(const analysis::RunResult& run, const Hints& hints) {
  Document document = answer_opening(run, hints);
  add_section(document, "Summary",
              run.results.variants.size() > most_variant_columns ? summary_by_variant(run)
                                                                 : summary_table(run));
  if (run.plan.metrics.empty()) {
    const std::size_t rows_each = run.results.base().fights.size() + 1;
    const bool all_fit = rows_each * run.results.variants.size() <= most_fight_rows;
    add_section(document, "Fight by fight",
                fights_table(run.results, all_fit ? run.results.variants.size() : 1));
  } else {
    add_section(document, "Distributions", distributions_table(run));
    add_section(document, "Take care", caveats(run, hints));
  }
  return document;
}

Document run_document(const analysis::RunResult& run, const analysis::Results& plain,
                      const Hints& hints) {
  const analysis::Results& results = run.results;
  Document document = answer_opening(run, hints);
  if (results.variants.size() > 1) add_section(document, "Side by side", side_by_side_table(run));
  add_section(document, "What each choice does", effects_table(run));
  // Someone who names metrics wants those alone.
  const bool wants_all = run.plan.metrics.empty();
  if (wants_all)
    add_section(document, "Fight by fight", fights_table(results, results.variants.size()));
  add_section(document, "Distributions", distributions_table(run));
  add_section(document, "Differences", comparisons_table(run));
  if (wants_all) {
    add_section(document, "Ledgers", ledgers_table(plain));
    add_section(document, "Checks", checks_table(results));
    add_section(document, "Tactics", tactics_table(results));
    add_section(document, "Rulings and assumptions used", rulings_table(results));
  }
  add_section(document, "Over time", series_table(results));
  add_section(document, "Take care", caveats(run, hints));
  return document;
}

Json effect_json(const analysis::AxisEffect& effect) {
  return {{"axis", effect.axis},
          {"variant", effect.variant},
          {"against", effect.other},
          {"metric", effect.metric.name},
          {"difference", to_json(effect.difference)}};
}

Json comparison_json(const analysis::Comparison& comparison) {
  constexpr std::array standings{"undecided", "higher", "lower", "negligible"};
  return {{"variant", comparison.variant},
          {"metric", comparison.metric.name},
          {"against", comparison.against.empty() ? "base" : comparison.against},
          {"standing", standings.at(static_cast<std::size_t>(comparison.standing))},
          {"difference", to_json(comparison.difference)}};
}

Json run_json(const analysis::RunResult& run, const std::string& conclusion) {
  Json json = to_json(run.results);
  json["comparisons"] = Json::array();
  for (const analysis::Comparison& each : run.comparisons)
    json["comparisons"].push_back(comparison_json(each));
  if (run.plan.precision || run.plan.until_settled) json["goal_met"] = run.goal_met;
  json["effects"] = Json::array();
  for (const analysis::AxisEffect& each : run.effects) json["effects"].push_back(effect_json(each));
  json["headline"] = Json::array();
  for (const rules::MetricInfo& info : run.headline) json["headline"].push_back(info.name);
  json["conclusion"] = conclusion;
  return json;
}

}  // namespace

Answer run_answer(const analysis::RunResult& run, const Hints& hints, bool with_json) {
  const analysis::RunResult shares = analysis::in_pool_shares(run);
  return {run_document(shares, run.results, hints), run_sheets(run),
          with_json ? to_text(run_json(run, run_conclusion(shares, hints))) : "",
          run_summary(shares, hints)};
}

}  // namespace leysim::present
