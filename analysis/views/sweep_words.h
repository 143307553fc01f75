// What a sweep found, in words.
#pragma once

#include <string>

#include "analysis/studies/sweep.h"

namespace leysim::analysis {

std::string crossing_sentence(const Sweep& sweep, const Crossing& crossing);
std::string peak_sentence(const Sweep& sweep, const Peak& peak);
/// About the first metric in focus that has a crossing, or else a peak, or else that moves.
std::string sweep_conclusion(const Sweep& sweep);

}  // namespace leysim::analysis
