// What holds each time a loop begins a pass. It starts hopeful and is weakened until it is true.
#pragma once

#include <string_view>
#include <unordered_map>
#include <vector>

#include "rules/ir/passes/drift.h"
#include "rules/ir/passes/facts.h"
#include "rules/ir/passes/liveness.h"
#include "rules/ir/passes/pace.h"

namespace leysim::rules {

class LoopHead {
 public:
  LoopHead() = default;
  LoopHead(const Loop& loop, const VariableSet& live, Pace pace);

  /// The variables that one pass may leave for the next.
  const std::vector<VariableId>& carried() const { return carried_; }

  /// Turns the facts before the loop into those at the start of any pass.
  void enter(Facts& facts);
  /// The same, once `weaken` finds nothing. Only the ranges of that last walk were shown to hold
  /// on every pass, so narrower ones before the loop are not used.
  void enter_as_proven(Facts& facts) const;
  /// Takes in the facts at the end of a pass. Returns whether `enter` had claimed too much.
  bool weaken(const Facts& facts, const Program& program, const Drift& drift);

 private:
  struct Claim {
    bool varies = false;
    Range reached = no_values;  ///< Past the range that it had before the loop.
    int growths = 0;
    ValueId entered_as = no_id;
    Range entered_within;
  };

  /// The same state of every actor, such as `hp`.
  struct Role {
    int walks = 0;  ///< In which one of them was weakened.
    int last_walk = 0;
    bool falls = false;
    bool rises = false;
  };

  void note_role(const Variable& variable, bool falls, bool rises);
  void spread_roles(const Program& program, const Drift& drift);

  int patience_ = 0;  ///< How often a range may grow before it jumps.
  int walks_ = 0;
  std::unordered_map<std::string_view, Role> roles_;
  std::vector<VariableId> carried_;
  std::vector<Claim> claims_;        ///< One for each carried variable.
  std::vector<VariableId> scratch_;  ///< Each pass assigns these before it reads them.
};

}  // namespace leysim::rules
