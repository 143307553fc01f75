// The hand-written models that leysim is timed against, and the check that they play the same game.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "bench/baselines/baselines.h"
#include "bench/workload.h"

namespace leysim::bench {

struct NumpyRun {
  double cpu_seconds = 0;  ///< Without starting Python.
  Distributions distributions;
};

NumpyRun ley_line_with_numpy(std::uint64_t trials);

/// A line for each metric that varies in only one of the two, or is distributed differently.
std::vector<std::string> find_disagreements(
    const Workload& workload, const std::function<Distributions(std::uint64_t)>& rival);

}  // namespace leysim::bench
