// Compiles the points of a sweep. Where it can, it lowers the books once for all the points that
// differ only in whole numbers, such as a DC, and leaves each point just its constants to fold.
#pragma once

#include <map>
#include <vector>

#include "analysis/studies/axis.h"
#include "rules/scenario/open_variant.h"

namespace leysim::analysis {

class PointCompiler {
 public:
  /// `scenario` and `axes` outlive it.
  PointCompiler(const rules::Scenario& scenario, const std::vector<Axis>& axes)
      : scenario_(scenario), axes_(axes) {}

  /// Call it at most once. Until then, each point is compiled alone.
  void share_lowering(const std::vector<Coordinates>& points);

  /// Every variant. Safe to call from many threads. Throws InputError.
  std::vector<rules::Compiled> operator()(const Coordinates& point) const;

 private:
  /// For the points that agree on every axis that is not open. Empty if it cannot be had.
  using Family = std::vector<rules::OpenVariant>;

  std::vector<rules::Compiled> closed(const Coordinates& point) const;
  Family open_family(const Coordinates& point) const;
  std::vector<std::int64_t> open_values(const Coordinates& point) const;
  /// The point at the middle of each open axis, where a check is likeliest to keep all its arms.
  Coordinates family_of(Coordinates point) const;

  const rules::Scenario& scenario_;
  const std::vector<Axis>& axes_;
  std::vector<std::size_t> open_axes_;
  std::map<Coordinates, Family> families_;
};

}  // namespace leysim::analysis
