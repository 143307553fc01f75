// Every command. Each is defined in cli/commands/NAME.cpp.
#pragma once

#include <vector>

#include "cli/command.h"

namespace leysim::cli {

Command run_command();
Command best_command();
Command odds_command();
Command check_command();

/// In the order that help lists them.
inline std::vector<Command> all_commands() {
  return {
      run_command(),
      best_command(),
      odds_command(),
      check_command(),
  };
}

}  // namespace leysim::cli
