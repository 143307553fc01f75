#include "tests/fuzz/targets.h"

#include <filesystem>

#include "tests/support/catch.h"
#include "tests/support/workspace.h"

namespace leysim::test {

TEST_CASE("each fuzz target takes its good seeds and refuses its bad ones") {
  const std::string target = GENERATE("book", "tactics", "dice", "scenario");
  for (const auto& seed :
       std::filesystem::directory_iterator(source_path("tests/fuzz/seeds/" + target))) {
    INFO(seed.path());
    CHECK(accepts(target, read_file(seed)) == seed.path().filename().string().starts_with("good"));
  }
}

}  // namespace leysim::test
