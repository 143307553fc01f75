// The books' own examples, and what is kept of the books and scenarios in text.
#include <fmt/format.h>

#include <map>

#include "rules/scenario/catalogue.h"
#include "tests/support/catch.h"
#include "tests/support/workspace.h"

namespace leysim::test {

TEST_CASE("the examples of the books and of the shipped house rules pass") {
  const Outcome outcome = Workspace().shell(R"(leysim test && leysim test "$1"/*.rules)",
                                            {source_path("scenarios/house_rules")});
  INFO(outcome.out + outcome.err);
  CHECK(outcome.exit_code == 0);
}

TEST_CASE("each rule ID is cited by the title of an example") {
  std::string citations;
  for (const rules::BookEntry& book : rules::catalogue()) {
    for (const rules::ItemEntry& item : book.items) {
      if (item.kind == "example") citations += " " + item.name.substr(0, item.name.find(':')) + ",";
    }
  }
  const std::map<char, int> last_ids{{'C', 9}, {'L', 6},  {'N', 13}, {'S', 21},
                                     {'F', 4}, {'E', 11}, {'H', 18}};
  for (const auto& [section, last] : last_ids) {
    for (int id = 1; id <= last; ++id) {
      CAPTURE(section, id);
      CHECK(citations.find(fmt::format(" {}{},", section, id)) != std::string::npos);
    }
  }
}

TEST_CASE("shipped scenarios give no warning that they do not intend", "[many_trials]") {
  const Outcome outcome = Workspace().leysim({"lint", source_path("scenarios"), "--strict"});
  INFO(outcome.err);
  CHECK(outcome.exit_code == 0);
}

// These are recorded from leysim itself, so that a change of rules shows as a diff.
TEST_CASE("the stored traces and the page of books are what scripts/refresh would write") {
  const Workspace workspace;
  const Outcome outcome = workspace.shell(
      R"(source "$1/scripts/recordings.sh" && record_text leysim "$1" . &&
         diff -ru "$1/tests/traces" tests/traces && diff -u "$1/docs/books.md" docs/books.md)",
      {source_path("")});
  INFO(outcome.out + outcome.err);
  CHECK(outcome.exit_code == 0);
}

}  // namespace leysim::test
