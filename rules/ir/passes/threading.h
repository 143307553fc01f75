// Moves an If into the arms of the If before it, when those arms decide which way it goes.
#pragma once

#include <vector>

#include "rules/ir/program.h"

namespace leysim::rules {

/// Which ways the next If can go after a block.
struct Outlook {
  bool can_hold = false;
  bool can_fail = false;
  /// If the block ends in an If: the outlooks after its two arms.
  std::vector<Outlook> arms;
};

/// `outlook` is that of `first`, and `next` holds the If that follows it. Returns whether `next`
/// was moved; no more than an Exit is ever copied.
bool thread_into(If& first, const Outlook& outlook, Statement& next);

}  // namespace leysim::rules
