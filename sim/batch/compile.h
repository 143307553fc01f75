// Turns a Program into Code for the batch engine.
#pragma once

#include "rules/ir/program.h"
#include "sim/batch/code.h"
#include "sim/batch/kernels.h"

namespace leysim::sim::batch {

/// The Program has been through `optimise`, so its ranges are known.
Code compile(const rules::Program& program, const Kernels& kernels);

}  // namespace leysim::sim::batch
