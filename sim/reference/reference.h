// The reference executor: one trial at a time, step by step, as plainly as possible.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "rules/ir/program.h"

namespace leysim::sim {

struct MetricValue {
  std::int64_t value = 0;
  std::int64_t weight = 0;

  bool operator==(const MetricValue&) const = default;
};

struct SampleValue {
  std::int32_t series = 0;
  std::int32_t pass = 0;  ///< From 1.
  std::int64_t value = 0;

  bool operator==(const SampleValue&) const = default;
};

/// The vectors follow the Program's.
struct TrialResult {
  std::vector<std::int64_t> tallies;
  std::vector<MetricValue> metrics;  ///< Empty if the trial failed.
  std::vector<std::uint64_t> counters;
  std::vector<SampleValue> samples;     ///< In the order they were taken.
  std::int32_t failure = rules::no_id;  ///< Which of `Program::failures` ended the trial, if any.

  bool operator==(const TrialResult&) const = default;
};

/// Follows a trial as it is played. It may throw to end the trial.
class Observer {
 public:
  virtual ~Observer() = default;

  virtual void note(std::int32_t note, std::span<const std::int64_t> values) = 0;
  /// Sees every throw of a die, rerolls and explosions too, and returns the face that counts.
  virtual int die(int sides, int face) = 0;
};

/// Plays the trial numbered `trial`, counting from 0. The Program need not have been optimised;
/// if it has not, a value that outgrows 32 bits throws InputError.
TrialResult play_trial(const rules::Program& program, std::uint64_t seed, std::uint64_t trial,
                       Observer* observer = nullptr);

}  // namespace leysim::sim
