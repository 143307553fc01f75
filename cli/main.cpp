// Runs one command, and turns whatever ends it into an exit code.
#include <iostream>
#include <new>

#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/progress.h"

namespace leysim::cli {
namespace {

Exit fail_with(Exit code, std::string_view prefix, std::string_view message = "") {
  clear_progress();
  std::cerr << prefix << message << (message.empty() ? "" : "\n");
  return code;
}

Exit run_arguments(int argc, char** argv) {
  try {
    const std::vector<Command> commands = all_commands();
    const auto request = read_arguments(commands, {argv + 1, argv + argc});
    const Exit code = request ? request->command.run(request->invocation) : Exit::ok;
    return was_interrupted() ? Exit::interrupted : code;
  } catch (const rules::InputError& error) {
    return fail_with(Exit::bad_input, error.what());
  } catch (const analysis::Interrupted& error) {
    return fail_with(Exit::interrupted, "leysim: ", error.what());
  } catch (const std::bad_alloc&) {
    return fail_with(Exit::machine_failed, "leysim: error: ", "out of memory");
  } catch (const std::exception& error) {
    return fail_with(Exit::machine_failed, "leysim: error: ", error.what());
  }
}

}  // namespace
}  // namespace leysim::cli

int main(int argc, char** argv) {
  leysim::cli::handle_signals();
  return static_cast<int>(leysim::cli::run_arguments(argc, argv));
}
