#include "analysis/trace/story.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "analysis/document/document.h"
#include "analysis/document/text.h"

namespace leysim::analysis {
namespace {

/// What the terminal leaves for a listing, which it indents by two.
constexpr int story_width = terminal_width - 2;
constexpr int narrowest_sentence = 30;

std::string story_lines(const TraceLine& line) {
  const std::string citation = line.citation();
  const std::string sentence = printable(line.sentence());
  const int indent = 2 * line.depth;
  const int gap = citation.empty() ? 0 : 2;
  const int room = story_width - indent - display_width(citation) - gap;
  const std::string first = wrap(sentence, std::max(room, narrowest_sentence)).front();
  std::string text = std::string(indent, ' ') + first;
  if (!citation.empty()) {
    text += std::string(gap + std::max(room - display_width(first), 0), ' ') + citation;
  }
  const std::size_t rest = sentence.find_first_not_of(' ', first.size());
  if (rest == std::string::npos) return text + '\n';
  const int hanging = indent + 4;
  for (const std::string& part :
       wrap(sentence.substr(rest), std::max(story_width - hanging, narrowest_sentence))) {
    text += '\n' + std::string(hanging, ' ') + part;
  }
  return text + '\n';
}

}  // namespace

std::string TraceLine::sentence() const {
  using enum rules::NoteInfo::Kind;
  std::string told = text;
  if (names_actor && !actor.empty()) {
    told = actor + (kind == roll || kind == remark ? " " : ": ") + text;
  }
  const bool shows_dice = dice.size() == 1 && (kind == roll || kind == check);
  return dice.empty() || shows_dice ? told : fmt::format("{} [{}]", told, fmt::join(dice, " "));
}

std::string TraceLine::citation() const {
  if (kind == rules::NoteInfo::Kind::heading) return {};
  return rule_ids + (rule_ids.empty() || source.empty() ? "" : " ") + source;
}

std::string to_text(const std::vector<TraceLine>& lines) {
  std::string text;
  for (const TraceLine& line : lines) text += story_lines(line);
  return text;
}

}  // namespace leysim::analysis
