// Finds the sums of tallies that a metric is made of, so that each can be followed as one number.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "rules/ir/program.h"

namespace leysim::sim::exact {

/// A coefficient for each tally that has one.
using Terms = std::map<rules::TallyId, std::int64_t>;

struct LinearForm {
  Terms terms;
  std::int64_t constant = 0;

  double mean(std::span<const double> tally_means) const;
};

/// A metric's value and weight, as functions of a few sums of tallies.
class MetricShape {
 public:
  MetricShape(const rules::Program& program, const rules::Metric& metric);

  /// Null where it is not a sum of tallies.
  const LinearForm* linear_value() const { return linear(metric_.value); }
  const LinearForm* linear_weight() const { return linear(metric_.weight); }
  bool is_linear() const { return linear_value() != nullptr && linear_weight() != nullptr; }

  /// All that must be known about a trial to work the metric out.
  const std::vector<Terms>& sums() const { return sums_; }

  struct Outcome {
    std::int64_t value, weight;
  };
  /// `totals` has one number for each of `sums()`.
  Outcome evaluate(std::span<const std::int64_t> totals) const;

 private:
  const LinearForm* linear(rules::ExprId id) const;
  void classify(rules::ExprId id);
  std::optional<LinearForm> form_of(const rules::Expr& expr) const;
  void choose_sums();
  std::int64_t value_of(const LinearForm& form, std::span<const std::int64_t> totals) const;

  const rules::Program& program_;
  const rules::Metric& metric_;
  std::map<rules::ExprId, std::optional<LinearForm>> forms_;  ///< Of every expression in it.
  /// The expressions that are not linear, and their operands, in order.
  std::vector<rules::ExprId> needed_;
  std::vector<Terms> sums_;
};

}  // namespace leysim::sim::exact
