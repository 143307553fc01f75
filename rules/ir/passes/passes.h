// The steps of `optimise`. Each keeps the meaning of the Program.
#pragma once

#include <cstdint>
#include <stop_token>
#include <vector>

#include "rules/ir/passes/liveness.h"
#include "rules/ir/passes/pace.h"
#include "rules/ir/program.h"

namespace leysim::rules {

/// Replaces every Choose by the Ifs of play as written.
void follow_tactics(Program& program);

/// Folds what `rough_ranges` settles, and narrows the variables to those ranges. It is far quicker
/// than `propagate`, and leaves that much less to do. `compact` must follow, to put the operands in
/// order.
void prune(Program& program, const std::stop_token& stop);

/// Follows values and ranges through the Program, and rewrites it with what they show. Sets the
/// ranges of expressions and variables. Returns whether it moved statements, which can show more.
/// Throws Cancelled once `stop` is requested.
bool propagate(Program& program, const Liveness& liveness, Pace pace, const std::stop_token& stop);

/// Removes what nothing reads, and works out a value that is read once at the place of its use.
void remove_dead_code(Program& program, const Liveness& liveness);

/// Removes decided and empty Ifs, needless Scopes and Exits, and joins small Ifs.
void tidy(Program& program);

/// Renumbers the variables and expressions that are used, drops the rest and shares equal ones.
void compact(Program& program);

/// Sets the ranges of the tallies and metrics. Those that could outgrow 32 bits are checked in
/// play; any other value that could throws InputError.
void measure_totals(Program& program);

/// Throws InputError if two rolls that can both happen share a site.
void check_dice_addresses(const Program& program);

}  // namespace leysim::rules
