// Would another reading of the text, or another assumption, change the conclusion?
#pragma once

#include <string>
#include <vector>

#include "analysis/studies/axis.h"
#include "analysis/studies/factors.h"

namespace leysim::analysis {

/// A variant that was really above the base as written and is really below it now, or the reverse;
/// or that gains or loses its lead by a change that matters.
struct Reversal {
  std::string variant;
  rules::MetricInfo metric;
  double written = 0, now = 0;  ///< Its difference from the base.
};

/// In rising order of importance.
enum class Impact { refused, none, slight, moves, reverses };

/// One other value of one key, over all the variants that it touches.
struct Reading {
  std::string key, label, kind, current, value;
  Impact impact = Impact::none;
  std::string refusal;
  /// The metric that really moves by the largest share, and the variant in which it does.
  std::optional<MetricResult> most_moved;
  std::string most_moved_in;
  std::vector<Reversal> reversals;
};

struct RulingsStudy : FactorStudy {
  double threshold = 0;                ///< A metric that moves by this share of itself `moves`.
  std::vector<Reading> readings;       ///< The most important first.
  std::vector<rules::RuleInfo> fixed;  ///< Assumptions that offer nothing else to try.
};

struct RulingsPlan {
  std::vector<Typed> metrics;  ///< See `focus_on`.
  double threshold = 0.05;
};

RulingsStudy rulings(const rules::Scenario& scenario, RulingsPlan plan,
                     const EvaluateOptions& options);

}  // namespace leysim::analysis
