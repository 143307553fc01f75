// A temporary folder in which a test runs the built leysim as a user would.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace leysim::test {

/// What a finished command left.
struct Outcome {
  int exit_code = 0;  ///< 128 + N if signal N ended it.
  std::string out;
  std::string err;
};

/// The absolute path of a file of the repository, such as "scenarios/ley_line.toml".
std::string source_path(std::string_view relative);
/// Throws if the file cannot be read.
std::string read_file(const std::filesystem::path& path);

/// Starts empty, and is removed with all that it holds.
class Workspace {
 public:
  Workspace();
  ~Workspace();
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;

  std::filesystem::path path(std::string_view name = {}) const;
  /// Makes any folders in `name` too.
  void write(std::string_view name, std::string_view text) const;
  std::string read(std::string_view name) const;
  bool has(std::string_view name) const;

  /// Runs leysim in this folder. The arguments reach it as they are.
  Outcome leysim(const std::vector<std::string>& arguments) const;
  /// Runs a bash script in this folder with leysim on the PATH: for pipes, signals and limits.
  /// The arguments are its "$@".
  Outcome shell(const std::string& script, const std::vector<std::string>& arguments = {}) const;

 private:
  std::filesystem::path root_;
};

}  // namespace leysim::test
