// What sampled trials add up to. All of it is integers, so merging is exact in any order.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

namespace leysim::sim {

__extension__ using Wide = __int128;

inline constexpr std::size_t max_bins = 8192;

/// How often each value came up.
struct Histogram {
  /// The least power of two that leaves at most `max_bins` bins. A key is a bin's least value.
  std::int64_t bin_width = 1;
  std::map<std::int64_t, std::uint64_t> bins;

  bool operator==(const Histogram&) const = default;
};

/// Sums over the trials of a metric's value v and weight w.
struct Moments {
  Wide v = 0, w = 0, vv = 0, vw = 0, ww = 0;

  bool operator==(const Moments&) const = default;
};

/// Sums over the trials of products with the first Program's metric of the same name (v0, w0).
struct CrossMoments {
  Wide v_v0 = 0, v_w0 = 0, w_v0 = 0, w_w0 = 0;

  bool operator==(const CrossMoments&) const = default;
};

struct MetricCounts {
  Histogram histogram;  ///< Empty for a ratio.
  Moments moments;
  std::optional<CrossMoments> with_first;

  bool operator==(const MetricCounts&) const = default;
};

/// The vectors follow the Program's.
struct Counts {
  std::uint64_t trials = 0;
  std::vector<MetricCounts> metrics;
  std::vector<std::uint64_t> counters;
  /// By series, then by pass, from the first to the last that was observed.
  std::vector<std::vector<Histogram>> series;

  bool operator==(const Counts&) const = default;
};

void add(Histogram& histogram, std::int64_t value, std::uint64_t times = 1);

/// Counts trials in which a metric that is not a ratio had this value and a weight of 1.
void observe(MetricCounts& counts, std::int64_t value, std::uint64_t times = 1);

/// Adds the counts of other trials of the same Program. `total` may be empty.
void merge(Counts& total, const Counts& more);

}  // namespace leysim::sim
