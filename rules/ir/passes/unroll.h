// Replaces a loop that never really repeats. A first pass has the dice of no loop, so none change.
#pragma once

#include "rules/ir/program.h"

namespace leysim::rules {

/// Whether a second pass that runs this statement can still be written out after the first.
bool is_bookkeeping(const Statement& statement);

/// The loop's first pass. With `second_pass`, it is followed by a pass that is known to reach only
/// bookkeeping, no choice and not its own end.
Scope unrolled(Program& program, Loop loop, bool second_pass);

}  // namespace leysim::rules
