#include "bench/ratios.h"

#include <fmt/format.h>

#include <algorithm>

namespace leysim::bench {
namespace {

std::string verdict(const Ratio& ratio, double value) {
  if (ratio.goal == Ratio::Goal::none) return "";
  const bool is_least = ratio.goal == Ratio::Goal::at_least;
  const bool met = is_least ? value >= ratio.target : value <= ratio.target;
  return fmt::format("  at {} {}: {}", is_least ? "least" : "most", ratio.target,
                     met ? "met" : "MISSED");
}

}  // namespace

bool RatioReporter::ReportContext(const Context& context) {
  PrintBasicContext(&GetOutputStream(), context);
  return true;
}

void RatioReporter::ReportRuns(const std::vector<Run>& runs) {
  for (const Run& run : runs) {
    if (run.run_type != Run::RT_Iteration) continue;
    const double seconds = 1 / run.counters.at("items_per_second");
    double& best = seconds_.try_emplace(run.run_name.function_name, seconds).first->second;
    best = std::min(best, seconds);
  }
}

void RatioReporter::Finalize() {
  fmt::print("\n{:<52}{:>14}\n", "best time for each trial", "nanoseconds");
  for (const auto& [name, seconds] : seconds_) fmt::print("{:<52}{:>14.1f}\n", name, seconds * 1e9);
  fmt::print("\n");
  for (const Ratio& ratio : ratios_) {
    if (!seconds_.contains(ratio.numerator) || !seconds_.contains(ratio.denominator)) continue;
    const double value = seconds_.at(ratio.numerator) / seconds_.at(ratio.denominator);
    fmt::print("{:<52}{:>7.2f}{}\n", ratio.title, value, verdict(ratio, value));
  }
}

}  // namespace leysim::bench
