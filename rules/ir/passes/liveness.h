// Which variables can still affect a trial at each point of a Program.
#pragma once

#include <boost/dynamic_bitset.hpp>
#include <cstdint>
#include <deque>
#include <span>
#include <vector>

#include "rules/ir/program.h"

namespace leysim::rules {

/// Indexed by VariableId.
using VariableSet = boost::dynamic_bitset<>;

bool any_is_live(const std::vector<VariableId>& variables, const VariableSet& live);

/// Lends a set for each level of nesting, so that a branch allocates none.
class SpareSets {
 public:
  class Copy {
   public:
    Copy(SpareSets& spares, const VariableSet& original) : spares_(spares) {
      if (spares.lent_ == spares.sets_.size()) spares.sets_.emplace_back();
      set_ = &(spares.sets_[spares.lent_++] = original);
    }
    Copy(const Copy&) = delete;
    ~Copy() { --spares_.lent_; }

    VariableSet& operator*() const { return *set_; }

   private:
    SpareSets& spares_;
    VariableSet* set_;
  };

 private:
  std::deque<VariableSet> sets_;
  std::size_t lent_ = 0;
};

/// Finds the variables that expressions read, without entering a shared operand twice. It keeps
/// each answer, since the passes ask many times.
class ReadFinder {
 public:
  explicit ReadFinder(const Program& program) : program_(program) {}

  /// Valid until the next call. A variable may be listed more than once.
  std::span<const VariableId> reads(ExprId expr);

 private:
  struct Searched {
    std::uint32_t last_search = 0;
    std::int32_t first = no_id;  ///< Of its own answer, in `found_`.
    std::int32_t count = 0;
  };

  void search(ExprId expr);

  const Program& program_;
  std::vector<Searched> searched_;  ///< By expression.
  std::uint32_t search_ = 0;
  std::vector<VariableId> found_;
};

/// A variable is live where its value can reach anything but variables that are not live.
class Liveness {
 public:
  explicit Liveness(const Program& program);

  const VariableSet& at_start() const { return at_start_; }
  /// As a pass of a loop begins, without the loop's own counter.
  const VariableSet& at_head(Label loop) const { return at_head_[loop]; }
  /// Where an Exit with this label leads.
  const VariableSet& after(Label label) const { return after_[label]; }

  /// Turns what is live after one of the Program's statements into what is live before it.
  /// Returns whether the statement can matter.
  bool step_back(const Statement& statement, VariableSet& live);

 private:
  bool step_back_block(const Block& block, VariableSet& live);
  bool step_back_loop(const Loop& loop, VariableSet& live);
  bool step_back_if(const If& branch, VariableSet& live);
  void step_back_arms(const Statement& statement, VariableSet& live);

  ReadFinder finder_;
  SpareSets spares_;
  VariableSet at_start_;
  std::vector<VariableSet> at_head_;
  std::vector<VariableSet> after_;
  bool grew_ = false;
};

}  // namespace leysim::rules
