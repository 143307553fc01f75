#include "analysis/trace/narrator.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "analysis/document/document.h"
#include "analysis/document/text.h"

namespace leysim::analysis {
namespace {

using NoteKind = rules::NoteInfo::Kind;

/// What the terminal leaves for a listing, which it indents by two.
constexpr int story_width = terminal_width - 2;

std::string filled_in(const rules::NoteInfo& info, std::span<const std::int64_t> values) {
  std::string text;
  for (std::size_t i = 0; i < std::max(info.pieces.size(), values.size()); ++i) {
    if (i < info.pieces.size()) text += info.pieces[i];
    if (i >= values.size()) continue;
    const bool has_word =
        i < info.words.size() && values[i] >= 0 && values[i] < std::ssize(info.words[i]);
    text += has_word ? info.words[i][values[i]] : std::to_string(values[i]);
  }
  return text;
}

std::string short_source(const rules::Location& where) {
  if (!where.source) return {};
  return fmt::format("{}:{}", std::filesystem::path(where.source->name).filename().string(),
                     where.line);
}

std::string story_lines(const TraceLine& line) {
  const std::string citation = line.kind == NoteKind::heading ? "" : line.citation();
  const int indent = 2 * line.depth;
  const int room = std::max(story_width / 2, story_width - display_width(citation) - 2);
  std::string text;
  for (const std::string& part : wrap(line.sentence(), room - indent - 2)) {
    const bool is_first = text.empty();
    text += std::string(is_first ? indent : indent + 2, ' ') + part;
    if (is_first && !citation.empty()) {
      const int gap = story_width - display_width(text) - display_width(citation);
      text += std::string(std::max(gap, 2), ' ') + citation;
    }
    text += '\n';
  }
  return text;
}

}  // namespace

std::string TraceLine::sentence() const {
  const std::string told = actor.empty() || kind == NoteKind::heading ? text : actor + " " + text;
  const bool shows_dice = dice.size() == 1 && kind == NoteKind::roll &&
                          text.ends_with(fmt::format(" {}", dice.front()));
  return dice.empty() || shows_dice ? told : fmt::format("{} [{}]", told, fmt::join(dice, " "));
}

std::string TraceLine::citation() const {
  return rule_ids.empty() ? source : rule_ids + " " + source;
}

int Narrator::depth_of(const rules::NoteInfo& info) {
  if (info.kind == NoteKind::heading) {
    in_action_ = false;
    return 0;
  }
  if (info.kind != NoteKind::action) return in_action_ ? 2 : 1;
  in_action_ = true;
  return 1;
}

void Narrator::note(std::int32_t note, std::span<const std::int64_t> values) {
  const rules::NoteInfo& info = compiled_.notes[note];
  std::vector<int> dice = std::exchange(dice_, {});
  if (lines.size() == max_trace_lines) {
    ++lines_left_out;
    return;
  }
  lines.push_back({.kind = info.kind,
                   .depth = depth_of(info),
                   .actor = info.actor,
                   .text = filled_in(info, values),
                   .dice = std::move(dice),
                   .rule_ids = info.rule_ids,
                   .source = short_source(info.where)});
}

int Narrator::die(int /*sides*/, int face) {
  dice_.push_back(face);
  return face;
}

std::string to_text(const std::vector<TraceLine>& lines) {
  std::string text;
  for (const TraceLine& line : lines) text += story_lines(line);
  return text;
}

}  // namespace leysim::analysis
