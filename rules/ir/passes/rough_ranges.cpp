#include "rules/ir/passes/rough_ranges.h"

#include <algorithm>
#include <utility>

#include "rules/ir/lists.h"
#include "rules/ir/passes/intervals.h"
#include "rules/ir/passes/liveness.h"
#include "rules/ir/walk.h"

namespace leysim::rules {
namespace {

/// An end of a range that moves in more walks than this jumps to the variable's own limit.
constexpr int patient_rough_walks = 3;
/// After this many walks, every end that moves jumps at once.
constexpr int last_patient_walk = 12;

/// Finds the variables that may be read while they still hold the 0 that they start with.
class EarlyReadFinder {
 public:
  explicit EarlyReadFinder(const Program& program)
      : finder_(program), is_set_(program.variables.size()), is_early_(program.variables.size()) {
    walk(program.body);
  }

  bool is_early(VariableId variable) const { return is_early_[variable]; }

 private:
  void read(std::span<const VariableId> variables) {
    for (const VariableId variable : variables) {
      if (!is_set_[variable]) is_early_[variable] = true;
    }
  }

  void walk(const Block& block) {
    const std::size_t outer = set_.size();
    for (const Statement& statement : block) {
      for_each_expr(statement, [&](ExprId expr) { read(finder_.reads(expr)); });
      if (const auto* load = std::get_if<Load>(&statement.node)) read(load->variables);
      if (const VariableId* target = target_of(statement); target && !is_set_[*target]) {
        is_set_[*target] = true;
        set_.push_back(*target);
      }
      for_each_block(statement, [&](const Block& inner) { walk(inner); });
    }
    for (; set_.size() > outer; set_.pop_back()) is_set_[set_.back()] = false;
  }

  ReadFinder finder_;
  std::vector<bool> is_set_;
  std::vector<VariableId> set_;  ///< In the enclosing blocks, before this point.
  std::vector<bool> is_early_;
};

/// Walks the code that can be reached until no range grows. Each walk lists what the next must look
/// at again.
class RangeGrower {
 public:
  explicit RangeGrower(const Program& program)
      : program_(program),
        ranges_(program.variables.size(), no_values),
        growths_(program.variables.size()),
        values_(program.exprs.size()) {
    const EarlyReadFinder early(program);
    for (VariableId id = 0; id < std::ssize(ranges_); ++id) {
      if (early.is_early(id)) ranges_[id] = exactly(0);
    }
  }

  std::vector<Range> run(const std::stop_token& stop) {
    walk(program_.body);
    while (std::exchange(grew_, false)) {
      if (stop.stop_requested()) throw Cancelled();
      ++walks_;
      for (const Task& task : std::exchange(tasks_, {})) {
        task.is_arm ? enter_if_possible(task) : step(*task.statement);
      }
    }
    return std::move(ranges_);
  }

 private:
  struct Growth {
    int walks = 0;
    int last_walk = 0;
  };
  /// A statement whose target can still grow, or one arm of an If that no walk has entered yet.
  struct Task {
    const Statement* statement;
    bool is_arm = false;
    bool is_else = false;
  };
  struct Worked {
    Range range;
    int walk = 0;
    bool is_open_test = false;  ///< It can be true or false, which no later walk will change.
  };

  Range value_of(ExprId expr) {
    if (expr == no_id) return {};
    const Expr& node = program_.exprs[expr];
    if (node.op == Op::constant) return exactly(node.value);
    if (node.op == Op::variable) return held(node.value);
    Worked& worked = values_[expr];
    if (worked.walk != walks_ && !worked.is_open_test) {
      const Range range = work_out(node);
      worked = {range, walks_, gives_truth(node.op) && range == either_truth};
    }
    return worked.range;
  }

  static bool gives_truth(Op op) { return op >= Op::equal && op <= Op::logical_not; }

  Range held(VariableId variable) const {
    return is_empty(ranges_[variable]) ? exactly(0) : ranges_[variable];
  }

  Range work_out(const Expr& node) {
    const Range a = value_of(node.operands[0]);
    if (node.op == Op::lookup) return range_of_lookup(program_.tables[node.value], a);
    return range_of(node.op, a, value_of(node.operands[1]), value_of(node.operands[2]));
  }

  bool is_full(VariableId variable) const {
    return within(program_.variables[variable].range, ranges_[variable]);
  }

  void grow(VariableId variable, Range value) {
    const Range limits = program_.variables[variable].range;
    value = overlap(value, limits);
    Range& range = ranges_[variable];
    if (is_empty(value) || within(value, range)) return;
    Growth& growth = growths_[variable];
    if (std::exchange(growth.last_walk, walks_) != walks_) ++growth.walks;
    if (!is_empty(range) && (growth.walks > patient_rough_walks || walks_ > last_patient_walk)) {
      if (value.low < range.low) value.low = limits.low;
      if (value.high > range.high) value.high = limits.high;
    }
    range = hull(range, value);
    grew_ = true;
  }

  std::span<const VariableId> named(const std::vector<VariableId>& list, ExprId index) {
    const Range places = value_of(index);
    const std::size_t first = place_in(list, places.low);
    return std::span(list).subspan(first, place_in(list, places.high) - first + 1);
  }

  void load(const Load& statement) {
    Range value = no_values;
    for (const VariableId variable : named(statement.variables, statement.index))
      value = hull(value, held(variable));
    grow(statement.target, value);
  }

  void store(const Store& statement) {
    const Range value = value_of(statement.value);
    for (const VariableId variable : named(statement.variables, statement.index))
      grow(variable, value);
  }

  void roll(const Roll& statement) {
    Range total = range_of_roll(statement.dice, value_of(statement.count));
    if (statement.sides != no_id) total.low = 0;
    grow(statement.target, total);
  }

  void enter_if_possible(const Task& arm) {
    const If& branch = std::get<If>(arm.statement->node);
    const Block& block = arm.is_else ? branch.else_block : branch.then_block;
    if (block.empty()) return;
    const Range test = value_of(branch.condition);
    const bool is_possible = arm.is_else ? test.contains(0) : test != is_false;
    is_possible ? walk(block) : tasks_.push_back(arm);
  }

  void step(const Statement& statement) {
    const auto is_grown = [&] {
      return std::ranges::all_of(written_by(statement), [&](VariableId id) { return is_full(id); });
    };
    if (is_grown()) return;
    std::visit(
        Overloaded{[&](const Assign& s) { grow(s.target, value_of(s.value)); },
                   [&](const Load& s) { load(s); }, [&](const Store& s) { store(s); },
                   [&](const Roll& s) { roll(s); },
                   [&](const Loop& s) { grow(s.counter, {1, s.limit}); }, [](const auto&) {}},
        statement.node);
    if (!is_grown()) tasks_.push_back({&statement});
  }

  void walk(const Block& block) {
    for (const Statement& statement : block) {
      if (std::holds_alternative<If>(statement.node)) {
        for (const bool is_else : {false, true}) enter_if_possible({&statement, true, is_else});
        continue;
      }
      step(statement);
      for_each_block(statement, [&](const Block& inner) { walk(inner); });
    }
  }

  const Program& program_;
  std::vector<Range> ranges_;
  std::vector<Growth> growths_;
  std::vector<Worked> values_;  ///< By expression.
  std::vector<Task> tasks_;
  int walks_ = 1;
  bool grew_ = false;
};

}  // namespace

std::vector<Range> rough_ranges(const Program& program, const std::stop_token& stop) {
  return RangeGrower(program).run(stop);
}

}  // namespace leysim::rules
