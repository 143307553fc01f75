// Changes one scenario key at a time, and measures what that does on the same dice.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/evaluate.h"

namespace leysim::analysis {

struct Alternative {
  std::string value;      ///< As `--set` would take it.
  std::int64_t step = 0;  ///< From the value as written, if that is a number.
  std::string refusal;    ///< Why the rules do not allow it, if they do not.
  /// Those in focus, each with its difference from the scenario as written.
  std::vector<MetricResult> metrics;

  /// Null if the metric has no difference.
  const MetricResult* find(std::string_view metric) const;
};

/// A rule, ruling, assumption or build value in one variant.
struct Factor {
  std::string key;   ///< "rules.ley_lines.anchor_dc"
  std::string kind;  ///< "rule", "ruling", "assumption" or "build"
  std::string variant = "base";
  std::string current;
  std::string description;
  std::vector<Alternative> alternatives;

  /// The key without "rules." or "caster.".
  std::string label() const;
  /// The value as written, or "formula" for one that is too long for a label.
  std::string brief_value() const;
  /// From the lowest to the highest mean of the metric, as written included. Only real changes
  /// count.
  double swing(std::string_view metric) const;
};

/// What `sensitivity` and `rulings` both find.
struct FactorStudy {
  Results as_written;
  std::vector<rules::MetricInfo> focus;
  std::vector<Factor> factors;
  bool partial = false;  ///< Interrupted, so some factors are missing.
};

/// A number one step down and one up, within `allowed`. A step of 0 is 5%, but at least 1.
std::vector<Alternative> steps_around(std::int64_t number, std::int64_t step,
                                      const rules::Range& allowed = {});
/// A rule's other readings, its opposite, or a step to each side.
Factor factor_of(const rules::Scenario& scenario, const std::string& variant,
                 const rules::RuleInfo& rule, std::int64_t step);

/// Fills in the alternatives of `study.factors`.
void measure_factors(const rules::Scenario& scenario, FactorStudy& study,
                     const EvaluateOptions& options);

}  // namespace leysim::analysis
