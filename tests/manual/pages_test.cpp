// Runs every leysim command that the README, the manual and `--help` show.
//
// A command is a line of a fenced block that starts with `leysim` or `scripts/leysim`, perhaps
// after a `$ `. It must exit with 0, or end with `# exits N`. A block that follows the words "Save
// this as `NAME`" is written to that file instead.
#include <boost/algorithm/string.hpp>
#include <filesystem>
#include <set>
#include <sstream>

#include "tests/support/catch.h"
#include "tests/support/workspace.h"

namespace leysim::test {
namespace {

/// The text between the last `open` and the `close` after it; empty if there is no `open`.
std::string between(const std::string& text, const std::string& open, const std::string& close) {
  const std::size_t found = text.rfind(open);
  if (found == std::string::npos) return {};
  const std::size_t start = found + open.size();
  return text.substr(start, text.find(close, start) - start);
}

std::vector<std::string> split_at(const std::string& text, const std::string& mark) {
  std::vector<std::string> parts;
  return boost::iter_split(parts, text, boost::first_finder(mark));
}

/// Someone who follows a page from a fresh copy of the project.
class Reader : public Workspace {
 public:
  Reader() {
    for (const char* folder : {"scenarios", "rules/books"}) {
      create_directories(path(folder));
      copy(source_path(folder), path(folder), std::filesystem::copy_options::recursive);
    }
  }

  void follow_page(const std::string& page) {
    const std::vector<std::string> parts = split_at("\n" + page, "\n```");
    for (std::size_t i = 1; i < parts.size(); i += 2) {
      const std::string block = parts[i].substr(parts[i].find('\n') + 1) + "\n";
      const std::string prose = boost::replace_all_copy(parts[i - 1], "\n", " ");
      if (const std::string name = between(prose, "Save this as `", "`"); name.empty()) {
        type_commands(block);
      } else {
        write(name, block);
      }
    }
  }

  void type_commands(const std::string& text) {
    for (std::string line : split_at(boost::replace_all_copy(text, "\\\n", " "), "\n")) {
      boost::trim(line);
      for (const std::string prefix : {"$ ", "scripts/", "build/"}) {
        if (line.starts_with(prefix)) line.erase(0, prefix.size());
      }
      if (!line.starts_with("leysim ")) continue;
      const std::string stated = between(line, "# exits ", " ");
      const Outcome outcome = shell("set -o pipefail\n" + line);
      CAPTURE(line, outcome.err);
      CHECK(outcome.exit_code == (stated.empty() ? 0 : std::stoi(stated)));
      ++commands_run;
    }
  }

  int commands_run = 0;
};

}  // namespace

TEST_CASE("every command in the manual runs", "[many_trials]") {
  std::set<std::filesystem::path> pages{source_path("README.md")};
  for (const auto& entry : std::filesystem::directory_iterator(source_path("docs"))) {
    if (entry.path().extension() == ".md") pages.insert(entry);
  }
  for (const std::filesystem::path& page : pages) {
    DYNAMIC_SECTION(page.filename().string()) {
      Reader reader;
      reader.follow_page(read_file(page));
      if (page.stem() == "README" || page.stem() == "tutorial") CHECK(reader.commands_run > 0);
    }
  }
}

TEST_CASE("every command's help has an example that runs", "[many_trials]") {
  const Outcome listed = Workspace().shell(
      R"sh(eval "$(leysim generate completion)"; COMP_CWORD=1; _leysim; echo "${COMPREPLY[@]%%--*}")sh");
  std::istringstream names(listed.out);
  REQUIRE_THAT(listed.out, Catch::StartsWith("run "));
  for (std::string name; names >> name;) {
    DYNAMIC_SECTION(name) {
      Reader reader;
      const std::string help = reader.leysim({name, "--help"}).out;
      reader.type_commands(help.substr(help.find("\nExample")));
      CHECK(reader.commands_run > 0);
    }
  }
}

}  // namespace leysim::test
