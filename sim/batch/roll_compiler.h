// Compiles a Roll. The roll kernel is fast only for plain dice, so rerolls, explosions and kept
// dice become plain throws of single dice and ordinary arithmetic.
#pragma once

#include "rules/ir/program.h"
#include "sim/batch/values.h"

namespace leysim::sim::batch {

/// `loop` is the innermost loop around the Roll.
Value compile_roll(const rules::Roll& roll, std::int32_t loop, Values& values,
                   Assembler& assembler);

}  // namespace leysim::sim::batch
