// Turns a trial's notes and dice into a story.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/trace/story.h"
#include "sim/reference/reference.h"

namespace leysim::analysis {

/// A longer story is cut short.
inline constexpr std::size_t max_trace_lines = 100'000;

/// A note with no text is a bound: the start of a check, or the end of the action or the headings
/// that have the same source.
class Narrator : public sim::Observer {
 public:
  /// With `only_under`, it tells only what falls under all of those headings, such as "Day 2".
  explicit Narrator(const rules::Compiled& compiled, std::vector<std::string> only_under = {});

  void note(std::int32_t note, std::span<const std::int64_t> values) override;
  int die(int sides, int face) override;

  /// What has been told so far, with each run of empty headings as one line.
  std::vector<TraceLine> story() const;
  std::uint64_t lines_left_out() const { return lines_left_out_; }

 private:
  /// A heading or an action that later lines fall under.
  struct Opening {
    const rules::NoteInfo* info;
    TraceLine line;
    bool is_told = false;
  };

  void close(const rules::NoteInfo& info);
  bool is_wanted() const;
  void tell_openings();
  void tell(TraceLine line, const rules::NoteInfo& info);
  void take_in_die(TraceLine& check, std::span<const std::int64_t> values);
  bool continues_last_line(const TraceLine& line, const rules::NoteInfo& info) const;

  const rules::Compiled& compiled_;
  std::vector<std::string> only_under_;
  std::vector<TraceLine> lines_;
  std::uint64_t lines_left_out_ = 0;
  std::vector<Opening> openings_;
  std::vector<int> dice_;
  const rules::NoteInfo* last_told_ = nullptr;  ///< Null after a bound.
  std::optional<std::size_t> check_start_;      ///< The number of lines before the latest check.
  std::int64_t last_roll_ = 0;
};

}  // namespace leysim::analysis
