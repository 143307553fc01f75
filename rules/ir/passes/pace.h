// How much time the analysis of a Program may take.
#pragma once

#include <cstdint>

namespace leysim::rules {

/// In a hurry, a range that grows in a loop jumps at once to as far as it could go, and less is
/// remembered where paths meet.
enum class Pace : std::uint8_t { patient, hurried };

}  // namespace leysim::rules
