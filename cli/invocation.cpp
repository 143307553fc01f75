#include "cli/invocation.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <limits>

#include "analysis/numbers.h"
#include "api/version.h"
#include "cli/files/output_folder.h"
#include "cli/files/sources.h"
#include "cli/files/staged_file.h"
#include "cli/hints.h"
#include "cli/jobs/checkpoint.h"
#include "cli/output.h"
#include "cli/progress.h"
#include "present/document/figures.h"

namespace leysim::cli {
namespace {

constexpr std::uint64_t max_trials = 1'000'000'000'000;
constexpr std::uint64_t max_threads = 1024;
constexpr std::uint64_t max_solver_states = 1'000'000'000;

}  // namespace

Invocation::Invocation(std::string command, std::vector<std::string> operands, Values values)
    : command_(std::move(command)),
      operands_(std::move(operands)),
      values_(std::move(values)),
      format_(
          static_cast<Format>(choice("--format", {"table", "json", "csv", "markdown", "bbcode"}))) {
  request_.settings = typed("--set");
  request_.with_charts = has("--out");
  request_.with_json = format_ == Format::json || has("--out");
  api::Method& method = request_.method;
  method.exact = has("--exact");
  method.trials = count("--trials", 1, max_trials);
  method.seed = count("--seed", 0, std::numeric_limits<std::uint64_t>::max()).value_or(method.seed);
  method.threads = static_cast<int>(count("--threads", 1, max_threads).value_or(0));
  method.engine = static_cast<sim::Engine>(choice("--engine", {"batch", "reference"}));
  method.vectors = text("--vectors").value_or("");
  method.max_states = count("--max-states", 1, max_solver_states).value_or(method.max_states);
  host_ = {.read_file = read_source,
           .progress = watch_progress(!quiet()),
           .stop = ctrl_c(),
           .hints = flag_hints()};
  for (const std::string flag : {"--trials", "--seed", "--engine", "--vectors", "--precision"}) {
    if (method.exact && has(flag)) {
      remark(*this, fmt::format("leysim: warning: {} has no effect with --exact", flag));
    }
  }
  if (const auto folder = text("--out")) check_folder(*folder);
}

std::vector<std::string> Invocation::all(const std::string& flag) const {
  return has(flag) ? values_.at(flag) : std::vector<std::string>{};
}

std::optional<std::string> Invocation::text(const std::string& flag) const {
  if (!has(flag)) return std::nullopt;
  return values_.at(flag).back();
}

std::optional<std::uint64_t> Invocation::count(const std::string& flag, std::uint64_t least,
                                               std::uint64_t most) const {
  if (!has(flag)) return std::nullopt;
  const auto value = analysis::read_count(*text(flag));
  if (!value || *value < least || *value > most) {
    refuse(flag, fmt::format("{} cannot be `{}`", flag, *text(flag)),
           fmt::format("give a whole number from {} to {}", analysis::with_commas(least),
                       analysis::with_commas(most)));
  }
  return value;
}

std::optional<analysis::Quantity> Invocation::quantity(const std::string& flag) const {
  if (!has(flag)) return std::nullopt;
  const auto quantity = analysis::read_quantity(*text(flag));
  if (!quantity || quantity->value <= 0) {
    refuse(flag, fmt::format("{} cannot be `{}`", flag, *text(flag)),
           "give a number above 0, with a point for decimals, such as 0.05 or 5%");
  }
  return quantity;
}

std::vector<analysis::Typed> Invocation::typed(const std::string& flag) const {
  std::vector<analysis::Typed> texts;
  for (const std::string& value : all(flag)) texts.push_back(analysis::typed_in(flag, value));
  return texts;
}

std::optional<analysis::Typed> Invocation::typed_once(const std::string& flag) const {
  return has(flag) ? std::optional(typed(flag).back()) : std::nullopt;
}

std::size_t Invocation::choice(const std::string& flag,
                               const std::vector<std::string>& words) const {
  std::string word = text(flag).value_or(words.front());
  for (char& letter : word) {
    letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  }
  const auto found = std::find(words.begin(), words.end(), word);
  if (found == words.end()) {
    refuse(flag, fmt::format("{} cannot be `{}`", flag, *text(flag)), rules::suggest(word, words));
  }
  return found - words.begin();
}

std::optional<std::string> Invocation::destination(const std::string& flag) const {
  if (!has(flag)) return std::nullopt;
  std::filesystem::path path = *text(flag);
  if (!path.has_filename() || is_directory(path)) {
    refuse(flag, flag + " needs the name of a file", "add a name after the folder");
  }
  if (!is_directory(absolute(path).parent_path())) {
    refuse(flag, fmt::format("there is no folder `{}`", path.parent_path().string()),
           "make it first");
  }
  return path;
}

std::optional<std::string> Invocation::writable(const std::string& flag) const {
  auto path = destination(flag);
  if (path) check_replaceable(*path);
  return path;
}

void Invocation::refuse(const std::string& flag, std::string message, std::string fix) const {
  throw rules::InputError({rules::make_source(flag, text(flag).value_or("")), 1, 1},
                          std::move(message), std::move(fix));
}

void Invocation::sample_with(analysis::SampleFunction sample) {
  host_.sample = std::move(sample);
  const auto file = destination("--checkpoint");
  if (!file) return;
  if (request_.method.exact) {
    refuse("--checkpoint", "an exact solution cannot be checkpointed",
           "leave out one of the flags");
  }
  // A job may resume on other hardware, and show its results in another way.
  Values decisive = values_;
  for (const char* flag : {"--checkpoint", "--threads", "--engine", "--format", "--out", "--quiet",
                           "--full", "--seed", "--trials", "--vectors"}) {
    decisive.erase(flag);
  }
  const CheckpointJob job{
      fmt::format("{} {} {} {}", command_, request_.method.seed,
                  request_.method.trials.value_or(api::default_trials), decisive),
      [this](const std::string& news) { remark(*this, news); }};
  host_.sample =
      std::bind_front(&Checkpoint::sample, std::make_shared<Checkpoint>(*file, job, host_.sample));
}

}  // namespace leysim::cli
