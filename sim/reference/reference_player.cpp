#include "sim/reference/reference_player.h"

#include <algorithm>

#include "sim/reference/reference.h"

namespace leysim::sim {
namespace {

void add_moments(Moments& moments, Wide v, Wide w) {
  moments.v += v;
  moments.w += w;
  moments.vv += v * v;
  moments.vw += v * w;
  moments.ww += w * w;
}

void add_cross_moments(CrossMoments& cross, const MetricValue& own, const MetricValue& first) {
  cross.v_v0 += Wide{own.value} * first.value;
  cross.v_w0 += Wide{own.value} * first.weight;
  cross.w_v0 += Wide{own.weight} * first.value;
  cross.w_w0 += Wide{own.weight} * first.weight;
}

class ReferencePlayer final : public Player {
 public:
  ReferencePlayer(Programs programs, std::uint64_t seed)
      : programs_(programs),
        seed_(seed),
        namesakes_(find_namesakes(programs)),
        counts_(empty_counts(programs)) {}

  std::uint64_t stride() const override { return 64; }

  std::optional<Failure> play(std::uint64_t first, std::uint64_t end) override {
    for (std::uint64_t trial = first; trial < end; ++trial) {
      for (std::size_t program = 0; program < programs_.size(); ++program) {
        const TrialResult result = play_trial(*programs_[program], seed_, trial);
        if (result.failure != rules::no_id) return Failure{trial, program, result.failure};
        if (program == 0) first_metrics_ = result.metrics;
        record_metrics(program, result.metrics);
        record_rest(counts_[program], result);
      }
    }
    return std::nullopt;
  }

  std::vector<Counts> counts() const override { return counts_; }

 private:
  void record_metrics(std::size_t program, const std::vector<MetricValue>& metrics) {
    for (std::size_t i = 0; i < metrics.size(); ++i) {
      MetricCounts& counts = counts_[program].metrics[i];
      const auto [value, weight] = metrics[i];
      add_moments(counts.moments, value, weight);
      if (!programs_[program]->metrics[i].is_ratio && weight != 0) add(counts.histogram, value);
      if (counts.with_first) {
        add_cross_moments(*counts.with_first, metrics[i], first_metrics_[namesakes_[program][i]]);
      }
    }
  }

  static void record_rest(Counts& counts, const TrialResult& result) {
    ++counts.trials;
    for (std::size_t i = 0; i < result.counters.size(); ++i) {
      counts.counters[i] += result.counters[i];
    }
    for (const SampleValue& sample : result.samples) {
      std::vector<Histogram>& series = counts.series[sample.series];
      series.resize(std::max<std::size_t>(series.size(), sample.pass));
      add(series[sample.pass - 1], sample.value);
    }
  }

  Programs programs_;
  std::uint64_t seed_;
  std::vector<std::vector<std::int32_t>> namesakes_;
  std::vector<Counts> counts_;
  std::vector<MetricValue> first_metrics_;
};

}  // namespace

std::unique_ptr<Player> make_reference_player(Programs programs, std::uint64_t seed) {
  return std::make_unique<ReferencePlayer>(programs, seed);
}

}  // namespace leysim::sim
