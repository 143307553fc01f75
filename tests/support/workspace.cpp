#include "tests/support/workspace.h"

#include <sys/wait.h>

#include <fstream>
#include <sstream>
#include <stdexcept>
#include <utility>

#define BOOST_PROCESS_VERSION 1
#include <boost/filesystem/operations.hpp>
#include <boost/process.hpp>

namespace leysim::test {

namespace fs = std::filesystem;

std::string source_path(std::string_view relative) {
  return fs::path(LEYSIM_SOURCE_DIR) / relative;
}

std::string read_file(const fs::path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path.string());
  std::ostringstream text;
  text << file.rdbuf();
  return text.str();
}

Workspace::Workspace()
    : root_(fs::temp_directory_path() /
            boost::filesystem::unique_path("leysim-test-%%%%%%%%%%%%").string()) {
  fs::create_directories(path());
}

Workspace::~Workspace() {
  std::error_code ignored;
  fs::remove_all(root_, ignored);
}

// One level down, so that a command's captured output is not among the files that it sees.
fs::path Workspace::path(std::string_view name) const { return root_ / "work" / name; }

void Workspace::write(std::string_view name, std::string_view text) const {
  fs::create_directories(path(name).parent_path());
  std::ofstream file(path(name), std::ios::binary);
  if (!(file << text << std::flush)) throw std::runtime_error("cannot write " + std::string(name));
}

std::string Workspace::read(std::string_view name) const { return read_file(path(name)); }

bool Workspace::has(std::string_view name) const { return fs::exists(path(name)); }

Outcome Workspace::leysim(const std::vector<std::string>& arguments) const {
  return shell(R"(exec leysim "$@")", arguments);
}

Outcome Workspace::shell(const std::string& script,
                         const std::vector<std::string>& arguments) const {
  namespace process = boost::process;
  const fs::path out = root_ / "out";
  const fs::path err = root_ / "err";
  // Boost.Process writes over a file without truncating it.
  fs::remove(out);
  fs::remove(err);

  std::vector<std::string> words{"-c", "PATH=$1:$PATH; shift\n" + script, "bash",
                                 LEYSIM_BINARY_DIR};
  words.insert(words.end(), arguments.begin(), arguments.end());
  process::child child(process::search_path("bash"), process::args(words),
                       process::start_dir(path().string()),
                       process::std_in<process::null, process::std_out> out.string(),
                       process::std_err > err.string());
  child.wait();
  const int status = child.native_exit_code();
  return {.exit_code = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status),
          .out = read_file(out),
          .err = read_file(err)};
}

}  // namespace leysim::test
