// Each book under language/ carries its own expectations, as examples.
#include <boost/algorithm/string/erase.hpp>
#include <filesystem>

#include "rules/lang/parse.h"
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

TEST_CASE("a built-in book, whose examples are read on demand, holds what a copy of it holds") {
  for (const auto& file :
       std::filesystem::recursive_directory_iterator(source_path("rules/books"))) {
    if (file.is_directory()) continue;
    const std::string text = boost::erase_first_copy(read_file(file), " (library)");
    const auto copy = rules::parse_book(rules::make_source(file.path(), text));
    const auto built_in = rules::parse_book(
        std::make_shared<const rules::Source>(rules::Source{file.path(), text, true}));
    CAPTURE(file.path());
    REQUIRE(built_in->items.size() == copy->items.size());
    for (std::size_t i = 0; i < copy->items.size(); ++i) {
      const rules::Item& wanted = copy->items[i];
      const rules::Item& listed = built_in->items[i];
      const rules::Item item =
          listed.kind == rules::Item::Kind::example ? rules::whole_example(listed) : listed;
      CAPTURE(wanted.name);
      CHECK(item.where.line == wanted.where.line);
      CHECK(item.doc == wanted.doc);
      CHECK(item.source.starts_with(wanted.source));
      CHECK(item.settings.size() == wanted.settings.size());
      CHECK(item.expected_error == wanted.expected_error);
      REQUIRE(item.body.size() == wanted.body.size());
      if (!item.body.empty()) CHECK(item.body.back().where.line == wanted.body.back().where.line);
    }
  }
}

}  // namespace leysim::test
