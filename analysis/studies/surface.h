// A quadratic surface fitted to the settings tried so far, to say where to look next.
#pragma once

#include <vector>

#include "analysis/studies/axis.h"

namespace leysim::analysis {

class Surface {
 public:
  /// `heights` has a row for each point, and a column for each quantity to fit.
  Surface(const std::vector<Axis>& axes, const std::vector<Coordinates>& points,
          const std::vector<std::vector<double>>& heights);

  /// Each quantity's fitted value.
  std::vector<double> at(const Coordinates& point) const;

 private:
  std::vector<double> terms_at(const Coordinates& point) const;

  const std::vector<Axis>& axes_;
  std::vector<std::vector<double>> weights_;  ///< By quantity, then by term.
};

}  // namespace leysim::analysis
