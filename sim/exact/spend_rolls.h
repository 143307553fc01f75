// Uses each roll as soon as it is made, so that `d4 + d6 + d8 + d10` is never four dice of state.
#pragma once

#include "rules/ir/program.h"

namespace leysim::sim::exact {

/// Where several rolls lead up to one statement, moves each part of its work to just after the last
/// roll that the part needs. No trial's results change.
rules::Program spend_rolls_early(rules::Program program);

}  // namespace leysim::sim::exact
