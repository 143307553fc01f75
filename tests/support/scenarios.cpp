#include "tests/support/scenarios.h"

#include <algorithm>

#include "tests/support/workspace.h"

namespace leysim::test {

std::vector<std::string> shipped_scenarios() {
  std::vector<std::string> paths;
  for (const auto& entry : std::filesystem::directory_iterator(source_path("scenarios"))) {
    if (entry.path().extension() == ".toml") paths.push_back(entry.path());
  }
  std::ranges::sort(paths);
  return paths;
}

rules::Scenario load_scenario(const std::string& path) {
  const auto read = [](const std::string& name, const rules::Location& /*wanted_by*/) {
    return rules::make_source(name, read_file(name));
  };
  return {read(path, {}), read};
}

}  // namespace leysim::test
