// Finds what has moved since the baseline.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "analysis/gate/baseline.h"
#include "analysis/gate/verdict.h"

namespace leysim::analysis {

inline constexpr double default_tolerance = 0.02;

struct SettingChange {
  std::string key;  ///< With its variant, unless the base has the same change.
  std::string was;  ///< Empty if it was not in use.
  std::string now;
};

struct Drift {
  /// One for each metric, and one for each variant that only one side has.
  std::vector<Verdict> verdicts;
  std::vector<SettingChange> settings;
  /// Metrics that passed, but whose samples are too small to show a change of the tolerance's size.
  std::size_t blurred = 0;
};

/// A metric fails on a change that chance cannot explain and that is larger than `tolerance`: as a
/// share of its stored mean, or in the chance of being at most some value.
Drift find_drift(const Snapshot& stored, const Results& results, double tolerance);

/// The verdict on something that only the baseline has, or that only the baseline lacks.
Verdict no_longer_there(std::string subject);
Verdict not_in_baseline(std::string subject);

}  // namespace leysim::analysis
