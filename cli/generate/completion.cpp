#include <fmt/format.h>

#include "cli/generate/generate.h"

namespace leysim::cli {
namespace {

// With nothing to offer, `-o default` completes file names.
constexpr std::string_view completion_outline =
    R"(# Completion of leysim's commands and flags, for bash.
_leysim() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} offers=
  if ((COMP_CWORD == 1)); then
    offers="{commands}--help --version"
  elif [[ $word == -* ]]; then
    case ${{COMP_WORDS[1]}} in
{cases}    esac
  fi
  mapfile -t COMPREPLY < <(compgen -W "$offers" -- "$word")
}}
complete -o default -F _leysim leysim
)";

}  // namespace

std::string bash_completion(std::span<const Command> commands) {
  std::string names;
  std::string cases;
  for (const Command& command : commands) {
    names += command.name + " ";
    std::string flags;
    for (const Flag& flag : command.flags) flags += flag.name + " ";
    cases += fmt::format("      {}) offers=\"{}--help\" ;;\n", command.name, flags);
  }
  return fmt::format(fmt::runtime(completion_outline), fmt::arg("commands", names),
                     fmt::arg("cases", cases));
}

}  // namespace leysim::cli
