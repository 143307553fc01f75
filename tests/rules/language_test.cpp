// Each book under language/ carries its own expectations, as examples.
#include <filesystem>

#include "tests/support/catch.h"
#include "tests/support/workspace.h"

namespace leysim::test {

TEST_CASE("the language does what its examples say") {
  const Workspace workspace;
  for (const auto& book :
       std::filesystem::directory_iterator(source_path("tests/rules/language"))) {
    const Outcome outcome = workspace.leysim({"test", book.path()});
    INFO(outcome.out << outcome.err);
    CHECK(outcome.exit_code == 0);
    CHECK(outcome.out.ends_with("passed.\n"));
  }
}

}  // namespace leysim::test
