// Decides what a state holds at each stop: only the values that can still matter.
#pragma once

#include "sim/exact/code.h"

namespace leysim::sim::exact {

/// Fills in `live`, `reads_clock` and each stop's `fields`.
void lay_out_states(Code& code, std::span<const rules::VariableId> watched);

}  // namespace leysim::sim::exact
