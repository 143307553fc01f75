#include "analysis/gate/summary.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "analysis/document/figures.h"
#include "analysis/document/text.h"
#include "analysis/json.h"

namespace leysim::analysis {
namespace {

/// Past this many rows, a list is noise; JSON and CSV keep them all.
constexpr std::size_t most_rows_shown = 20;

std::vector<Verdict> faults_in(const std::vector<Verdict>& verdicts) {
  std::vector<Verdict> faults = verdicts;
  std::erase_if(faults, [](const Verdict& verdict) { return verdict.status == Status::passed; });
  return faults;
}

bool holds(const CheckedScenario& scenario) {
  return faults_in(scenario.bounds).empty() && faults_in(scenario.drift.verdicts).empty();
}

std::string tally_text(const std::vector<Verdict>& verdicts) {
  if (verdicts.empty()) return "-";
  return fmt::format("{} of {}", verdicts.size() - faults_in(verdicts).size(), verdicts.size());
}

bool is_unchecked(const CheckedScenario& scenario) {
  return scenario.bounds.empty() && scenario.drift.verdicts.empty();
}

Table overview_table(const GateReport& report) {
  Table table{
      .columns = {
          {"scenario", Align::left}, {"bounds met"}, {"as baseline"}, {"verdict", Align::left}}};
  for (const CheckedScenario& scenario : report.scenarios) {
    const char* nothing = report.written.empty() ? "unchecked" : "stored";
    const char* verdict = holds(scenario) ? "passed" : "FAILED";
    table.rows.push_back({scenario.file, tally_text(scenario.bounds),
                          tally_text(scenario.drift.verdicts),
                          is_unchecked(scenario) ? nothing : verdict});
  }
  return table;
}

void add_verdicts(std::vector<Verdict> verdicts, const char* wanted_title, Document& document) {
  if (verdicts.empty()) return;
  std::ranges::stable_partition(verdicts,
                                [](const Verdict& each) { return each.status != Status::passed; });
  const auto shown = std::span(verdicts).first(std::min(verdicts.size(), most_rows_shown));
  Table table = verdict_table(shown);
  table.columns[2].title = wanted_title;
  document.emplace_back(std::move(table));
  Bullets notes;
  for (const Verdict& verdict : shown) {
    if (verdict.advice.empty()) continue;
    const std::string place = verdict.where.brief();
    notes.items.push_back((place.empty() ? "" : place + ": ") + verdict.advice);
  }
  if (shown.size() < verdicts.size()) {
    notes.items.push_back(
        fmt::format("and {} more, which --format csv lists", verdicts.size() - shown.size()));
  }
  if (!notes.items.empty()) document.emplace_back(std::move(notes));
}

void add_details(const CheckedScenario& scenario, bool alone, Document& document) {
  const std::vector<Verdict> bounds = alone ? scenario.bounds : faults_in(scenario.bounds);
  if (bounds.empty() && holds(scenario) && scenario.drift.settings.empty()) return;
  document.emplace_back(Heading{scenario.file});
  add_verdicts(bounds, "wanted", document);
  add_verdicts(faults_in(scenario.drift.verdicts), "baseline", document);
  if (scenario.drift.settings.empty()) return;
  document.emplace_back(Paragraph{"Changed since the baseline:"});
  Bullets changes;
  for (const SettingChange& each : scenario.drift.settings) changes.items.push_back(to_text(each));
  document.emplace_back(std::move(changes));
}

/// The counts behind the closing sentences.
struct GateTotals {
  std::size_t bounds = 0, compared = 0, blurred = 0, unchecked = 0, faulty = 0;
  std::size_t broken = 0, undecided = 0, moved = 0, missing = 0;

  explicit GateTotals(const GateReport& report) {
    for (const CheckedScenario& scenario : report.scenarios) {
      const auto among = [](const std::vector<Verdict>& verdicts, Status status) {
        return static_cast<std::size_t>(std::ranges::count(verdicts, status, &Verdict::status));
      };
      bounds += scenario.bounds.size();
      compared += scenario.drift.verdicts.size();
      blurred += scenario.drift.blurred;
      unchecked += is_unchecked(scenario) ? 1 : 0;
      faulty += holds(scenario) ? 0 : 1;
      broken += among(scenario.bounds, Status::failed);
      undecided += among(scenario.bounds, Status::undecided);
      moved += among(scenario.drift.verdicts, Status::failed);
      missing += among(scenario.bounds, Status::missing);
      missing += among(scenario.drift.verdicts, Status::missing);
    }
  }
};

std::string gate_sentence(const GateReport& report, const GateTotals& totals) {
  const std::string tolerance = fmt::format("{:g}%", 100 * report.tolerance);
  std::vector<std::string> parts;
  const auto add = [&](std::size_t count, const char* noun, const std::string& state) {
    if (count > 0) parts.push_back(counted(count, noun) + " " + state);
  };
  std::string sentence;
  if (totals.faulty > 0) {
    add(totals.broken, "bound", "broken");
    add(totals.undecided, "bound", "too close to call");
    add(totals.moved, "metric", "moved by more than " + tolerance);
    add(totals.missing, "item", "missing");
    sentence = fmt::format("The gate fails in {} of {}: {}. ", totals.faulty,
                           counted(report.scenarios.size(), "scenario"), in_words(parts));
  } else if (totals.bounds + totals.compared > 0) {
    add(totals.bounds, "bound", "met");
    add(totals.compared, "metric", "with no real change of more than " + tolerance);
    sentence = fmt::format("The gate passes: {}. ", in_words(parts));
  }
  if (!report.written.empty()) {
    sentence += fmt::format("{} now holds the results of {}. ", report.written,
                            counted(report.scenarios.size(), "scenario"));
  }
  sentence.pop_back();
  return sentence;
}

Document gate_document(const GateReport& report) {
  Document document{Heading{"Balance check", 1}, overview_table(report)};
  for (const CheckedScenario& scenario : report.scenarios) {
    add_details(scenario, report.scenarios.size() == 1, document);
  }
  const GateTotals totals(report);
  const auto note = [&](std::string text) { document.emplace_back(Paragraph{std::move(text)}); };
  if (totals.unchecked > 0 && report.written.empty()) {
    note(fmt::format("Nothing was checked in {}, for want of [expect] or a --baseline.",
                     counted(totals.unchecked, "scenario")));
  }
  if (totals.blurred > 0) {
    note(fmt::format("In {}, a change as small as the tolerance would take more --trials to show.",
                     counted(totals.blurred, "metric")));
  }
  if (totals.moved > 0) note("If the changes are meant, accept them with --update.");
  document.emplace_back(Paragraph{gate_sentence(report, totals), true});
  return document;
}

Sheet verdict_sheet(const GateReport& report) {
  Sheet sheet{
      "verdicts",
      {"scenario", "against", "verdict", "what", "wanted", "found", "value", "low", "high"}};
  for (const CheckedScenario& scenario : report.scenarios) {
    const auto add = [&](const char* against, const Verdict& verdict) {
      std::vector<Datum> row{scenario.file,   against,        std::string(name_of(verdict.status)),
                             verdict.subject, verdict.wanted, verdict.found};
      if (const auto& figure = verdict.estimate) {
        row.insert(row.end(), {figure->mean, figure->low, figure->high});
      }
      row.resize(sheet.columns.size());
      sheet.rows.push_back(std::move(row));
    };
    for (const Verdict& verdict : scenario.bounds) add("expect", verdict);
    for (const Verdict& verdict : scenario.drift.verdicts) add("baseline", verdict);
  }
  return sheet;
}

Json verdicts_json(const std::vector<Verdict>& verdicts) {
  Json list = Json::array();
  for (const Verdict& verdict : verdicts) {
    Json& json = list.emplace_back(Json{{"verdict", name_of(verdict.status)},
                                        {"what", verdict.subject},
                                        {"wanted", verdict.wanted},
                                        {"found", verdict.found}});
    if (!verdict.estimate) continue;
    json["value"] = verdict.estimate->mean;
    json["interval"] = {verdict.estimate->low, verdict.estimate->high};
  }
  return list;
}

Json gate_json(const GateReport& report) {
  Json scenarios = Json::array();
  for (const CheckedScenario& scenario : report.scenarios) {
    Json changed = Json::object();
    for (const SettingChange& each : scenario.drift.settings) {
      changed[each.key] = {{"was", each.was}, {"now", each.now}};
    }
    scenarios.push_back({{"file", scenario.file},
                         {"passed", holds(scenario)},
                         {"expect", verdicts_json(scenario.bounds)},
                         {"baseline", verdicts_json(scenario.drift.verdicts)},
                         {"changed", changed}});
  }
  return {{"format", json_format},
          {"passed", report.passed()},
          {"tolerance", report.tolerance},
          {"scenarios", scenarios}};
}

}  // namespace

bool GateReport::passed() const { return std::ranges::all_of(scenarios, holds); }

std::string to_text(const SettingChange& change) {
  if (change.was.empty()) return fmt::format("{} is now in use, as {}", change.key, change.now);
  return fmt::format("{} was {}, is {}", change.key, change.was, change.now);
}

Answer gate_answer(const GateReport& report) {
  return {gate_document(report), {verdict_sheet(report)}, to_text(gate_json(report))};
}

}  // namespace leysim::analysis
