// How a Program uses each variable, which decides how much of a register it needs.
#pragma once

#include <vector>

#include "rules/ir/program.h"

namespace leysim::sim::batch {

struct Usage {
  int assignments = 0;
  bool starts_at_zero = false;  ///< It can be read before it is assigned.
  /// Its first assignment in the text need not spare other trials, since none has a use for the
  /// old value.
  bool starts_afresh = false;

  /// It is only a name for the value of its one assignment.
  bool is_alias() const { return starts_afresh && assignments == 1; }
};

std::vector<Usage> find_usage(const rules::Program& program);

/// Whether the rest of the block is never reached.
bool ends_block(const rules::Statement& statement);

}  // namespace leysim::sim::batch
