#include "rules/ir/passes/liveness.h"

#include <algorithm>
#include <ranges>
#include <utility>

#include "rules/ir/walk.h"

namespace leysim::rules {

bool any_is_live(const std::vector<VariableId>& variables, const VariableSet& live) {
  return std::ranges::any_of(variables, [&](VariableId variable) { return live.test(variable); });
}

std::span<const VariableId> ReadFinder::reads(ExprId expr) {
  if (expr >= std::ssize(searched_)) searched_.resize(program_.exprs.size());
  Searched& searched = searched_[expr];
  if (searched.first == no_id) {
    searched.first = static_cast<std::int32_t>(found_.size());
    ++search_;
    search(expr);
    searched.count = static_cast<std::int32_t>(found_.size()) - searched.first;
  }
  return std::span(found_).subspan(searched.first, searched.count);
}

void ReadFinder::search(ExprId expr) {
  const Expr& node = program_.exprs[expr];
  if (node.op == Op::variable) found_.push_back(node.value);
  if (std::exchange(searched_[expr].last_search, search_) == search_) return;
  for (const ExprId operand : node.operands) {
    if (operand != no_id) search(operand);
  }
}

// Each sweep enters a loop once. Solving inner loops first would be exponential in their depth.
Liveness::Liveness(const Program& program)
    : finder_(program), at_head_(program.labels), after_(program.labels) {
  do {
    grew_ = false;
    at_start_ = VariableSet(program.variables.size());
    step_back_block(program.body, at_start_);
  } while (grew_);
}

bool Liveness::step_back(const Statement& statement, VariableSet& live) {
  const bool matters =
      std::visit(Overloaded{[&](const Assign& s) { return live.test_set(s.target, false); },
                            [&](const Roll& s) { return live.test_set(s.target, false); },
                            [&](const Load& s) {
                              if (!live.test_set(s.target, false)) return false;
                              for (const VariableId variable : s.variables) live.set(variable);
                              return true;
                            },
                            [&](const Store& s) { return any_is_live(s.variables, live); },
                            [&](const If& s) { return step_back_if(s, live); },
                            [&](const Choose&) {
                              step_back_arms(statement, live);
                              return true;
                            },
                            [&](const Scope& s) {
                              after_[s.label] = live;
                              return step_back_block(s.body, live);
                            },
                            [&](const Loop& s) { return step_back_loop(s, live); },
                            [&](const Exit& s) {
                              live = after_[s.label];
                              return true;
                            },
                            [&](const Fail&) {
                              live.reset();
                              return true;
                            },
                            [](const auto&) { return true; }},
                 statement.node);
  if (!matters) return false;
  for_each_expr(statement, [&](ExprId expr) {
    for (const VariableId variable : finder_.reads(expr)) live.set(variable);
  });
  return true;
}

bool Liveness::step_back_block(const Block& block, VariableSet& live) {
  bool matters = false;
  for (const Statement& statement : std::views::reverse(block)) {
    matters |= std::holds_alternative<Mark>(statement.node) || step_back(statement, live);
  }
  return matters;
}

bool Liveness::step_back_loop(const Loop& loop, VariableSet& live) {
  after_[loop.label] = live;
  VariableSet& head = at_head_[loop.label];
  head.resize(live.size());
  live |= head;
  const bool matters = step_back_block(loop.body, live);
  live.reset(loop.counter);
  grew_ |= !live.is_subset_of(head);
  head |= live;
  return matters || loop.cut_off_counter != no_id;
}

bool Liveness::step_back_if(const If& branch, VariableSet& live) {
  const SpareSets::Copy before_else(spares_, live);
  const bool matters = step_back_block(branch.else_block, *before_else);
  const bool then_matters = step_back_block(branch.then_block, live);
  live |= *before_else;
  return matters || then_matters;
}

void Liveness::step_back_arms(const Statement& statement, VariableSet& live) {
  const VariableSet after = live;
  VariableSet before_arm;
  live.reset();
  for_each_block(statement, [&](const Block& arm) {
    before_arm = after;
    step_back_block(arm, before_arm);
    live |= before_arm;
  });
}

}  // namespace leysim::rules
