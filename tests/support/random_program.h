// Random Programs that use every statement and operation, for property tests.
#pragma once

#include <rapidcheck.h>

#include <cstdint>
#include <iosfwd>

#include "rules/ir/program.h"

namespace leysim::test {

struct ProgramShape {
  int statements = 60;  ///< About this many, at most.
  /// Few states, narrow values, small dice and short loops, so that the exact solver can follow.
  /// Otherwise values also pass 16 bits.
  bool small = false;
  bool failures = true;  ///< A trial may reach a Fail.
  bool endless = true;   ///< Loops may have a cut-off counter. Each pass has a chance to leave.
};

/// The same Program for the same arguments. It is not optimised, and `optimise` accepts it.
rules::Program random_program(std::uint64_t seed, const ProgramShape& shape = {});

/// For `rc::check`: `const Program program = *programs();`. Shrinks toward fewer statements.
rc::Gen<rules::Program> programs(const ProgramShape& shape = {});

}  // namespace leysim::test

namespace leysim::rules {

/// How RapidCheck prints a counterexample.
void showValue(const Program& program, std::ostream& out);  // NOLINT(readability-identifier-naming)

}  // namespace leysim::rules
