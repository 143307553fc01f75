// One value for each trial of a block, in the form that statistics are taken from.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "sim/batch/code.h"

namespace leysim::sim::batch {

/// Trials that were not asked for hold 0, so that sums need no mask.
struct Column {
  /// Of the trials that were asked for.
  std::int32_t low = 0, high = 0;
  /// The values, if they all fit: most do, even where the ranges allow more.
  alignas(word_lanes) std::array<std::int16_t, block_trials> narrow;
  std::vector<std::int32_t> wide;  ///< Otherwise.

  bool is_wide() const { return !wide.empty(); }
  std::int32_t operator[](std::size_t lane) const { return is_wide() ? wide[lane] : narrow[lane]; }
};

}  // namespace leysim::sim::batch
