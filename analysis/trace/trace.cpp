#include "analysis/trace/trace.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <nlohmann/json.hpp>
#include <utility>

#include "analysis/document/figures.h"
#include "analysis/document/text.h"
#include "analysis/json.h"
#include "analysis/trace/narrator.h"

namespace leysim::analysis {
namespace {

const char* kind_name(const TraceLine& line) {
  constexpr std::array names{"heading", "action", "check", "roll", "change", "remark"};
  return names.at(static_cast<std::size_t>(line.kind));
}

Document trace_document(const Trace& trace) {
  Document document;
  if (!trace.title.empty()) document.emplace_back(Heading{trace.title, 1});
  document.emplace_back(
      Paragraph{fmt::format("Trial {} of variant {}, with seed {}{}.", trace.trial, trace.variant,
                            trace.seed, trace.reason.empty() ? "" : ": " + trace.reason)});
  document.emplace_back(Listing{to_text(trace.lines)});
  if (trace.lines_left_out > 0) {
    document.emplace_back(Paragraph{fmt::format("The trial goes on for {}, not shown here.",
                                                counted(trace.lines_left_out, "more line"))});
  }
  Table totals{.columns = {{"metric", Align::left}, {"value"}}};
  for (const auto& [info, value] : trace.metrics) {
    if (value != 0) totals.rows.push_back({info.name, std::to_string(value)});
  }
  if (!totals.rows.empty()) {
    document.emplace_back(Heading{"What it came to"});
    document.emplace_back(std::move(totals));
    document.emplace_back(Paragraph{"Every other count is 0."});
  }
  return document;
}

Sheet trace_sheet(const Trace& trace) {
  Sheet sheet{"trace", {"step", "kind", "actor", "text", "dice", "rules", "source"}};
  for (const TraceLine& line : trace.lines) {
    sheet.rows.push_back({std::ssize(sheet.rows) + 1, kind_name(line), line.actor, line.text,
                          fmt::format("{}", fmt::join(line.dice, " ")), line.rule_ids,
                          line.source});
  }
  return sheet;
}

Json trace_json(const Trace& trace) {
  Json json{{"format", json_format},
            {"title", trace.title},
            {"variant", trace.variant},
            {"seed", trace.seed},
            {"trial", trace.trial},
            {"steps", Json::array()},
            {"steps_left_out", trace.lines_left_out},
            {"metrics", Json::object()}};
  for (const TraceLine& line : trace.lines) {
    json["steps"].push_back({{"kind", kind_name(line)},
                             {"depth", line.depth},
                             {"actor", line.actor},
                             {"text", line.text},
                             {"dice", line.dice},
                             {"rules", line.rule_ids},
                             {"source", line.source}});
  }
  for (const auto& [info, value] : trace.metrics) json["metrics"][info.name] = value;
  if (trace.failure) json["error"] = trace.failure->message;
  return json;
}

}  // namespace

Trace trace_trial(const rules::Scenario& scenario, const std::string& variant, std::uint64_t seed,
                  std::uint64_t trial, const std::vector<std::string>& only_under) {
  const rules::Compiled compiled = scenario.compile(variant, {.notes = true});
  Narrator narrator(compiled, only_under);
  const sim::TrialResult result = sim::play_trial(compiled.program, seed, trial - 1, &narrator);
  Trace trace{.title = scenario.title(),
              .variant = variant,
              .seed = seed,
              .trial = trial,
              .lines = narrator.story(),
              .lines_left_out = narrator.lines_left_out()};
  for (std::size_t i = 0; i < result.metrics.size(); ++i) {
    if (compiled.program.metrics[i].is_ratio || result.metrics[i].weight == 0) continue;
    trace.metrics.push_back({compiled.metrics[i], result.metrics[i].value});
  }
  if (result.failure != rules::no_id) trace.failure = compiled.program.failures[result.failure];
  return trace;
}

Answer trace_answer(const Trace& trace) {
  return {trace_document(trace), {trace_sheet(trace)}, to_text(trace_json(trace))};
}

}  // namespace leysim::analysis
