// What the Sampler asks of an engine.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "rules/ir/program.h"
#include "sim/counts.h"

namespace leysim::sim {

using Programs = std::span<const rules::Program* const>;

/// The earliest compares lowest.
struct Failure {
  std::uint64_t trial = 0;
  std::size_t program = 0;
  std::int32_t failure = 0;

  auto operator<=>(const Failure&) const = default;
};

/// Plays the same trials of several Programs on one thread, and keeps their counts.
class Player {
 public:
  virtual ~Player() = default;

  /// A call of `play` stays between two multiples of this.
  virtual std::uint64_t stride() const = 0;
  /// Plays the trials from `first` up to but not including `end`, or finds the earliest failure.
  virtual std::optional<Failure> play(std::uint64_t first, std::uint64_t end) = 0;
  virtual std::vector<Counts> counts() const = 0;
};

/// For each metric of each Program, which metric of the first Program has its name; `no_id` if
/// there is none, and throughout the first Program itself.
std::vector<std::vector<std::int32_t>> find_namesakes(Programs programs);

/// The counts of no trials, with a place for everything that each Program counts.
std::vector<Counts> empty_counts(Programs programs);

}  // namespace leysim::sim
