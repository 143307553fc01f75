#include "bench/rivals.h"

#include <fmt/format.h>

#include <array>
#include <boost/math/distributions/chi_squared.hpp>
#include <cmath>
#include <cstdio>
#include <iterator>
#include <sstream>
#include <stdexcept>

namespace leysim::bench {
namespace {

constexpr std::uint64_t checked_trials = 300'000;
/// Over about a hundred metrics, true models fail under 1 seed in 10,000.
constexpr double false_alarm = 1e-6;
/// Neighbouring values are pooled until they hold this many trials.
constexpr double least_pool = 20;

std::string output_of(const std::string& command) {
  FILE* const pipe = popen(command.c_str(), "r");
  if (pipe == nullptr) throw std::runtime_error("could not start " + command);
  std::string output;
  for (int byte = 0; (byte = std::fgetc(pipe)) != EOF;) output += static_cast<char>(byte);
  if (pclose(pipe) != 0) throw std::runtime_error(command + " failed");
  return output;
}

/// The chance that two runs of one model would differ this much, by a chi-square test. As many
/// trials were played of each, so this also compares how many of them have the metric at all.
double chance_of_difference(const sim::Histogram& ours, const std::vector<std::uint64_t>& theirs) {
  std::map<std::int64_t, std::array<double, 2>> both;
  for (const auto& [value, times] : ours.bins) both[value][0] = static_cast<double>(times);
  for (std::int64_t value = 0; value < std::ssize(theirs); ++value) {
    both[value][1] = static_cast<double>(theirs[value]);
  }
  std::vector<std::array<double, 2>> pools(1);
  for (const auto& [value, times] : both) {
    if (pools.back()[0] + pools.back()[1] >= least_pool) pools.emplace_back();
    pools.back() = {pools.back()[0] + times[0], pools.back()[1] + times[1]};
  }
  double statistic = 0;
  for (const auto& [a, b] : pools) statistic += (a - b) * (a - b) / std::max(a + b, 1.0);
  return cdf(complement(boost::math::chi_squared(static_cast<double>(pools.size())), statistic));
}

}  // namespace

NumpyRun ley_line_with_numpy(std::uint64_t trials) {
  std::istringstream output(
      output_of(fmt::format("/usr/bin/python3 bench/baselines/ley_line.py {}", trials)));
  NumpyRun run;
  output >> run.cpu_seconds;
  for (std::string name, counts; output >> name && std::getline(output, counts);) {
    std::istringstream numbers(counts);
    run.distributions[name].assign(std::istream_iterator<std::uint64_t>(numbers), {});
  }
  return run;
}

std::vector<std::string> find_disagreements(
    const Workload& workload, const std::function<Distributions(std::uint64_t)>& rival) {
  const sim::Counts ours = workload.play(checked_trials);
  Distributions theirs = rival(checked_trials);
  std::vector<std::string> disagreements;
  for (std::size_t i = 0; i < ours.metrics.size(); ++i) {
    const std::string& name = workload.program().metrics[i].name;
    const sim::Histogram& histogram = ours.metrics[i].histogram;
    if (const auto counted = theirs.extract(name)) {
      const double chance = chance_of_difference(histogram, counted.mapped());
      if (chance < false_alarm) {
        disagreements.push_back(fmt::format("{} differs (p = {:.1e})", name, chance));
      }
    } else if (histogram.bins.size() > 1) {
      disagreements.push_back(name + " varies, but is not counted");
    }
  }
  for (const auto& [name, times] : theirs) disagreements.push_back(name + " is not a metric");
  return disagreements;
}

}  // namespace leysim::bench
