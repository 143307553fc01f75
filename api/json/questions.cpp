// Turns the fields of each question into its request.
#include <fmt/format.h>

#include <filesystem>
#include <limits>
#include <nlohmann/json.hpp>

#include "analysis/studies/sensitivity.h"
#include "api/audit.h"
#include "api/books.h"
#include "api/check.h"
#include "api/json/fields.h"
#include "api/lint.h"
#include "api/report.h"
#include "api/studies.h"
#include "api/trace.h"

namespace leysim::api {
namespace {

RunRequest run_request(const Fields& fields, const analysis::KeptVariants& kept) {
  analysis::RunPlan plan{.metrics = fields.all("metrics"),
                         .casters = fields.one("compare"),
                         .precision = fields.quantity("precision"),
                         .until_settled = fields.flag("until_settled"),
                         .kept = kept};
  plan.negligible = fields.quantity("negligible").value_or(plan.negligible);
  return {fields.request(), fields.text("file"), plan};
}

SweepRequest sweep_request(const Fields& fields, bool with_files) {
  SweepRequest request{fields.request(),
                       fields.text("file"),
                       fields.all("vary"),
                       fields.all("metrics"),
                       fields.count("sobol", 1, analysis::max_points),
                       with_files};
  request.with_json = with_files;
  return request;
}

TuneRequest tune_request(const Fields& fields) {
  analysis::TunePlan plan{fields.all("vary"), fields.all("across"), fields.all("targets")};
  plan.tolerance = fields.quantity("tolerance").value_or(plan.tolerance);
  plan.variant = fields.one("variant");
  return {fields.request(), fields.text("file"), plan};
}

BestRequest best_request(const Fields& fields) {
  constexpr std::uint64_t most_seconds = 1'000'000;
  const auto least = fields.one("minimize");
  return {fields.request(),
          fields.text("file"),
          {least.value_or(fields.needed("maximize")), least.has_value(), fields.one("variant"),
           fields.all("casters"), fields.count("seconds", 1, most_seconds)}};
}

RulingsRequest rulings_request(const Fields& fields) {
  analysis::RulingsPlan plan{fields.all("metrics")};
  if (const auto threshold = fields.quantity("threshold")) plan.threshold = threshold->value;
  return {fields.request(), fields.text("file"), plan};
}

TraceRequest trace_request(const Fields& fields) {
  TraceRequest request{
      fields.request(), fields.text("file"), fields.one("variant"),
      fields.count("trial", 1, std::numeric_limits<std::int64_t>::max()).value_or(1)};
  using enum WantedTrial::Rank;
  for (const auto& [key, rank] :
       {std::pair{"worst", worst}, std::pair{"best", best}, std::pair{"median", median},
        std::pair{"lowest", lowest}, std::pair{"highest", highest}, std::pair{"first", first}}) {
    if (const auto metric = fields.one(key)) request.wanted = WantedTrial{rank, *metric};
  }
  request.period.day =
      static_cast<std::int64_t>(fields.count("day", 1, rules::max_days).value_or(0));
  request.period.round =
      static_cast<std::int64_t>(fields.count("round", 1, rules::max_rounds).value_or(0));
  request.period_where = fields.needed(request.period.round > 0 ? "round" : "day").where;
  return request;
}

/// One scenario is checked, so the baseline's others stay as they are.
std::optional<BaselineRequest> baseline_request(const Fields& fields, const Host& host) {
  const auto name = fields.one("baseline");
  if (!name) return std::nullopt;
  return BaselineRequest{
      .name = *name,
      .stored = fields.flag("afresh") ? nullptr : host.read_file(name->text, name->where),
      .key_of =
          [home = std::filesystem::path(name->text).parent_path()](const std::string& file) {
            return std::filesystem::path(file).lexically_relative(home).generic_string();
          },
      .update = fields.flag("update"),
      .subset = true,
      .tolerance = fields.share("tolerance").value_or(analysis::default_tolerance)};
}

Json check_json(const Fields& fields, const Host& host, const JsonReplyOptions& options) {
  const CheckReply reply =
      check({fields.request(), {fields.text("file")}, baseline_request(fields, host)}, host);
  Json json = reply_json(reply, options);
  if (reply.new_baseline) json["baseline"] = *reply.new_baseline;
  return json;
}

Json file_json(const present::OutputFile& file) {
  return {{"name", file.name}, {"text", file.bytes}};
}

Json findings_json(const Fields& fields, const Host& host, const JsonReplyOptions& options) {
  AuditRequest request{fields.request(), fields.needed("book"), {}, {}, fields.one("system")};
  if (const auto levels = fields.one("levels")) request.levels = {*levels};
  if (const auto classes = fields.one("classes")) request.classes = {*classes};
  if (const auto table = fields.one("suite")) request.suite = {table->text};
  const AuditReply reply = audit(request, host);
  Json json = reply_json(reply, options);
  json["files"].push_back(file_json(reply.page));
  json["scenarios"] = Json::array();
  for (const present::OutputFile& file : reply.scenarios)
    json["scenarios"].push_back(file_json(file));
  return json;
}

Json report_json(const Fields& fields, const Host& host, const JsonReplyOptions& options) {
  const ReportReply reply = report({fields.request(),
                                    {fields.text("file")},
                                    fields.all("metrics"),
                                    fields.texts("command_words")},
                                   host);
  Json json = reply_json(reply, options);
  json["files"] = Json::array({file_json(reply.pages.back())});
  return json;
}

}  // namespace

Json question_json(const Json& asked, const Host& host, const JsonReplyOptions& options,
                   const analysis::KeptVariants& kept) {
  const Fields fields(asked, options.trials);
  const std::string command = fields.text("command");
  const std::string file = fields.text("file");
  const Request request = fields.request();
  const auto shown = [&](const Reply& reply) { return reply_json(reply, options); };
  if (command == "run") return shown(run(run_request(fields, kept), host));
  if (command == "sweep") return shown(sweep(sweep_request(fields, options.with_files), host));
  if (command == "tune") return shown(tune(tune_request(fields), host));
  if (command == "best") return shown(best(best_request(fields), host));
  if (command == "sensitivity") {
    return shown(sensitivity({request, file, fields.all("metrics"), fields.all("only"),
                              fields.count("step", 1, analysis::max_step)},
                             host));
  }
  if (command == "rulings") return shown(rulings(rulings_request(fields), host));
  if (command == "odds") return shown(odds({request, fields.texts("dice")}, host));
  if (command == "trace") return shown(trace(trace_request(fields), host));
  if (command == "test") {
    return shown(
        test({request, fields.texts("books"), fields.needed("only"), fields.flag("trace")}, host));
  }
  if (command == "lint") return shown(lint({request, {file}}, host));
  if (command == "check") return check_json(fields, host, options);
  if (command == "audit") return findings_json(fields, host, options);
  if (command == "report") return report_json(fields, host, options);
  throw rules::InputError({}, fmt::format("there is no command `{}`", command));
}

}  // namespace leysim::api
