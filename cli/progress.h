// The progress bar and Ctrl-C, which are the process's own and so the only global state.
#pragma once

#include <functional>

namespace leysim::cli {

/// Makes Ctrl-C exit with 130 at once, and a closed pipe an error in place of a signal.
void handle_signals();

/// For EvaluateOptions::progress. Draws a bar if `visible`, stderr is a terminal and the work is
/// slow. With `can_stop`, the first Ctrl-C from now on makes it return false instead of exiting.
std::function<bool(double)> watch_progress(bool visible, bool can_stop);

/// Removes the bar, ahead of other output.
void clear_progress();

bool was_interrupted();

}  // namespace leysim::cli
