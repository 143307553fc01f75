// Turns a trial's notes and dice into lines that a game master can check against the books.
#pragma once

#include <string>
#include <vector>

#include "rules/compiled.h"
#include "sim/reference/reference.h"

namespace leysim::analysis {

struct TraceLine {
  rules::NoteInfo::Kind kind = rules::NoteInfo::Kind::remark;
  int depth = 0;  ///< 0 for a heading, 2 for what an action leads to, and otherwise 1.
  std::string actor;
  std::string text;        ///< Without the actor.
  std::vector<int> dice;   ///< Every face thrown since the line before.
  std::string rule_ids;    ///< "L1"; may be empty.
  std::string source;      ///< "ley_lines.rules:12", without folders.

  /// The actor and the text, with the dice where the text does not show them already.
  std::string sentence() const;
  /// "L1 ley_lines.rules:12"
  std::string citation() const;
};

/// A longer story is cut short.
inline constexpr std::size_t max_trace_lines = 100'000;

class Narrator : public sim::Observer {
 public:
  explicit Narrator(const rules::Compiled& compiled) : compiled_(compiled) {}

  void note(std::int32_t note, std::span<const std::int64_t> values) override;
  int die(int sides, int face) override;

  std::vector<TraceLine> lines;
  std::uint64_t lines_left_out = 0;

 private:
  int depth_of(const rules::NoteInfo& info);

  const rules::Compiled& compiled_;
  std::vector<int> dice_;
  bool in_action_ = false;
};

/// Indented sentences, with the citations in a column at the right.
std::string to_text(const std::vector<TraceLine>& lines);

}  // namespace leysim::analysis
