#include "tests/support/workspace.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>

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

Workspace::Workspace() {
  std::string name = fs::temp_directory_path() / "leysim-test-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make " + name);
  root_ = name;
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
  const fs::path out = root_ / "out";
  const fs::path err = root_ / "err";
  std::vector<std::string> words{"bash", "-c", "PATH=$1:$PATH; shift\n" + script, "bash",
                                 LEYSIM_BINARY_DIR};
  words.insert(words.end(), arguments.begin(), arguments.end());
  std::vector<char*> argv(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) argv[i] = words[i].data();

  constexpr int afresh = O_WRONLY | O_CREAT | O_TRUNC;
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, out.c_str(), afresh, S_IRWXU);
  posix_spawn_file_actions_addopen(&files, STDERR_FILENO, err.c_str(), afresh, S_IRWXU);
  posix_spawn_file_actions_addchdir_np(&files, path().c_str());
  pid_t child = 0;
  const int refusal = posix_spawnp(&child, "bash", &files, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&files);
  int status = 0;
  if (refusal != 0 || waitpid(child, &status, 0) != child) {
    throw std::runtime_error("cannot run bash");
  }
  return {.exit_code = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status),
          .out = read_file(out),
          .err = read_file(err)};
}

}  // namespace leysim::test
