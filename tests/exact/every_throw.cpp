#include "tests/exact/every_throw.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "sim/reference/reference.h"

namespace leysim::test {
namespace {

/// Counts through every sequence of faces, like an odometer whose wheels appear as they are needed.
class Odometer : public sim::Observer {
 public:
  void note(std::int32_t /*note*/, std::span<const std::int64_t> /*values*/) override {}

  int die(int sides, int /*face*/) override {
    if (used_ == most_throws) throw std::length_error("the dice never stop");
    if (used_ == wheels_.size()) wheels_.push_back({sides, 1});
    return wheels_[used_++].face;
  }

  double chance() const {
    double chance = 1;
    for (const Wheel& wheel : wheels_) chance /= wheel.sides;
    return chance;
  }

  bool advance() {
    while (!wheels_.empty() && wheels_.back().face == wheels_.back().sides) wheels_.pop_back();
    used_ = 0;
    if (wheels_.empty()) return false;
    ++wheels_.back().face;
    return true;
  }

 private:
  struct Wheel {
    int sides, face;
  };
  static constexpr std::size_t most_throws = 100;
  std::vector<Wheel> wheels_;
  std::size_t used_ = 0;
};

void add_trial(const rules::Program& program, const sim::TrialResult& trial, double chance,
               sim::Solution& total) {
  for (std::size_t i = 0; i < trial.metrics.size(); ++i) {
    const auto [value, weight] = trial.metrics[i];
    total.metrics[i].value += chance * static_cast<double>(value);
    total.metrics[i].weight += chance * static_cast<double>(weight);
    if (!program.metrics[i].is_ratio && weight == 1) total.metrics[i].pmf[value] += chance;
  }
  for (std::size_t i = 0; i < trial.counters.size(); ++i) {
    total.counters[i] += chance * static_cast<double>(trial.counters[i]);
  }
  for (const sim::SampleValue& sample : trial.samples) {
    auto& passes = total.series[sample.series];
    passes.resize(std::max<std::size_t>(passes.size(), sample.pass));
    passes[sample.pass - 1].expected += chance;
    passes[sample.pass - 1].pmf[sample.value] += chance;
  }
}

constexpr double unlike = std::numeric_limits<double>::infinity();

double gap(double a, double b) { return std::isnan(a - b) ? unlike : std::abs(a - b); }

double gap(const sim::Pmf& a, const sim::Pmf& b) {
  double largest = a.size() == b.size() ? 0 : unlike;
  for (const auto& [value, chance] : a) {
    largest = std::max(largest, b.contains(value) ? gap(chance, b.at(value)) : unlike);
  }
  return largest;
}

double gap(const sim::ExactMetric& a, const sim::ExactMetric& b) {
  return std::max({gap(a.value, b.value), gap(a.weight, b.weight), gap(a.pmf, b.pmf)});
}

double gap(const sim::ExactObservations& a, const sim::ExactObservations& b) {
  return std::max(gap(a.expected, b.expected), gap(a.pmf, b.pmf));
}

template <typename T>
double gap(const std::vector<T>& a, const std::vector<T>& b) {
  if (a.size() != b.size()) return unlike;
  double largest = 0;
  for (std::size_t i = 0; i < a.size(); ++i) largest = std::max(largest, gap(a[i], b[i]));
  return largest;
}

}  // namespace

std::optional<sim::Solution> solve_by_every_throw(const rules::Program& program,
                                                  std::size_t most_trials) {
  sim::Solution total;
  total.metrics.resize(program.metrics.size());
  total.counters.resize(program.counters);
  total.series.resize(program.series.size());
  Odometer dice;
  try {
    do {
      if (most_trials-- == 0) return std::nullopt;
      const sim::TrialResult trial = sim::play_trial(program, 1, 0, &dice);
      if (trial.failure != rules::no_id) throw rules::InputError({program.failures[trial.failure]});
      add_trial(program, trial, dice.chance(), total);
    } while (dice.advance());
  } catch (const std::length_error&) {
    return std::nullopt;
  }
  for (sim::ExactMetric& metric : total.metrics) {
    for (auto& [value, chance] : metric.pmf) chance /= metric.weight;
  }
  for (auto& passes : total.series) {
    for (sim::ExactObservations& pass : passes) {
      for (auto& [value, chance] : pass.pmf) chance /= pass.expected;
    }
  }
  return total;
}

double distance(const sim::Solution& a, const sim::Solution& b) {
  return std::max(
      {gap(a.metrics, b.metrics), gap(a.counters, b.counters), gap(a.series, b.series)});
}

}  // namespace leysim::test
