// The vector code, compiled once for each instruction set and chosen when the program runs.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sim/batch/code.h"
#include "sim/batch/column.h"
#include "sim/batch/value_counter.h"
#include "sim/counts.h"

namespace leysim::sim::batch {

struct Kernels {
  Kernel (*find)(const Instruction& instruction);
  /// Fills a column from a register, for the trials in a mask.
  void (*gather)(const Frame& frame, Operand values, const Mask& trials, Column& column);
  /// Counts the values of some trials. The column holds 0 for all others.
  void (*count)(const Column& column, const Mask& trials, ValueCounter& counter);
  Wide (*dot)(const Column& a, const Column& b);
};

/// The names of the instruction sets that this CPU can run, the best first.
std::vector<std::string> vector_targets();

/// `target` is one of `vector_targets()`, or empty for the best. Throws InputError for any other.
const Kernels& kernels_for(std::string_view target);

}  // namespace leysim::sim::batch
