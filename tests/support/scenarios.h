// Scenarios for tests that call the library.
#pragma once

#include <string>
#include <vector>

#include "rules/scenario/scenario.h"

namespace leysim::test {

/// The paths of the scenarios in scenarios/, in order.
std::vector<std::string> shipped_scenarios();

/// Reads the file, and any that it names.
rules::Scenario load_scenario(const std::string& path);

}  // namespace leysim::test
