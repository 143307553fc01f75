// Gives each register a place in memory, reusing places so that the working set stays in cache.
#pragma once

#include "sim/batch/code.h"

namespace leysim::sim::batch {

/// Turns the `registers` register numbers of `code` into offsets, and sets its `memory_bytes`.
void allocate_registers(Code& code, std::size_t registers);

}  // namespace leysim::sim::batch
