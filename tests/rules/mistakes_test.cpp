// Runs the cases under mistakes/. A case opens with `=== title`, and `--- name` starts a file other
// than scenario.toml. Each line at fault ends `# error: TEXT`, and perhaps `# fix: TEXT`.
#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string.hpp>
#include <map>
#include <sstream>

#include "tests/support/catch.h"
#include "tests/support/workspace.h"

namespace leysim::test {
namespace {

struct Fault {
  std::string place;  ///< "file:line:"
  std::string message;
  std::string fix;
};

struct Mistake {
  std::string title;
  std::map<std::string, std::string> files;
  std::vector<Fault> faults;
};

/// Cuts `line` at `marker`, and gives what followed it.
std::string cut(std::string& line, const std::string& marker) {
  const std::size_t start = line.find(marker);
  if (start == std::string::npos) return {};
  const std::string rest = line.substr(start + marker.size());
  line.erase(start);
  return boost::trim_copy(rest);
}

std::vector<Mistake> read_mistakes(const std::string& name) {
  std::istringstream text(read_file(source_path("tests/rules/mistakes/" + name)));
  std::vector<Mistake> mistakes;
  std::string file;
  for (std::string line; std::getline(text, line);) {
    if (line.starts_with("=== ")) {
      mistakes.push_back({line.substr(4)});
      file = "scenario.toml";
    } else if (line.starts_with("--- ")) {
      file = line.substr(4);
    } else {
      std::string& content = mistakes.back().files[file];
      if (line.find("# error:") != std::string::npos) {
        const std::string fix = cut(line, "# fix:");
        const auto number = std::ranges::count(content, '\n') + 1;
        mistakes.back().faults.push_back(
            {fmt::format("{}:{}:", file, number), cut(line, "# error:"), fix});
      }
      content += line + "\n";
    }
  }
  return mistakes;
}

/// Each error, from its place to its fix.
std::vector<std::string> errors_in(const std::string& output) {
  std::istringstream text(output);
  std::vector<std::string> errors;
  for (std::string line; std::getline(text, line);) {
    if (!line.starts_with(' ')) errors.emplace_back();
    errors.back() += line + "\n";
  }
  return errors;
}

}  // namespace

TEST_CASE("a mistake is refused with its file, line, cause and fix") {
  for (const Mistake& mistake : read_mistakes(GENERATE("scenarios.txt", "books.txt"))) {
    const Workspace workspace;
    workspace.write("scenario.toml", "books = [\"./mine.rules\"]\ncaster.a.tactics = \"go\"\n");
    for (const auto& [name, text] : mistake.files) workspace.write(name, text);
    const Outcome outcome =
        workspace.leysim({"run", "scenario.toml", "--trials", "100", "--out", "results"});
    INFO(mistake.title << "\n" << outcome.err);
    CHECK(outcome.exit_code == 2);
    CHECK(outcome.out.empty());
    CHECK_FALSE(workspace.has("results"));
    const std::vector<std::string> errors = errors_in(outcome.err);
    CHECK(errors.size() == mistake.faults.size());
    for (std::size_t i = 0; i < std::min(errors.size(), mistake.faults.size()); ++i) {
      const Fault& fault = mistake.faults[i];
      std::string error = errors[i];
      const std::string fix = cut(error, "^\n  fix:");
      INFO(fault.place << " " << fault.message << " / " << fault.fix);
      CHECK(error.starts_with(fault.place));
      CHECK(boost::contains(error.substr(0, error.find('\n')), fault.message));
      CHECK((!fix.empty() && boost::contains(fix, fault.fix)));
    }
  }
}

}  // namespace leysim::test
