// What the balance gate concludes, as data.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/document/document.h"
#include "analysis/results.h"
#include "rules/diagnostic.h"

namespace leysim::analysis {

/// Only `passed` lets the gate pass.
enum class Status {
  passed,
  failed,
  undecided,  ///< The sample cannot tell which side of a bound the truth is on.
  missing,    ///< The metric, variant or scenario is not there, or is not in the baseline.
};

std::string_view name_of(Status status);

/// One bound of `[expect]`, or one metric beside its baseline.
struct Verdict {
  Status status = Status::passed;
  std::string subject;               ///< "mean of easier:aramil.stuns"
  std::string wanted;                ///< "0.5 to 1.5"
  std::string found;                 ///< "0.431", or what is missing.
  std::string advice;                ///< What to do, where that is not plain.
  std::optional<Estimate> estimate;  ///< The figure that was judged, with the interval used.
  rules::Location where;             ///< Of a bound.
};

/// "easier:aramil.stuns"; the base's metrics go by their own names.
std::string qualified(std::string_view variant, std::string_view metric);

/// A row for each verdict.
Table verdict_table(std::span<const Verdict> verdicts);

}  // namespace leysim::analysis
