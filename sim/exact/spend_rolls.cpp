#include "sim/exact/spend_rolls.h"

#include <algorithm>
#include <map>
#include <span>

#include "rules/ir/expressions.h"
#include "rules/ir/walk.h"

namespace leysim::sim::exact {
namespace {

/// Rewrites the statement that follows one run of rolls.
class RollSpender {
 public:
  RollSpender(rules::Program& program, std::span<const rules::Statement> rolls)
      : program_(program), rolls_(rolls), after_(rolls.size()) {}

  rules::Block run(rules::Statement statement) && {
    if (const auto* add = std::get_if<rules::AddTally>(&statement.node)) {
      add_terms(add->tally, add->amount, false);
    } else {
      rules::for_each_expr(statement,
                           [&](rules::ExprId& id) { id = held(id, std::ssize(rolls_) - 1); });
      after_.back().push_back(std::move(statement));
    }
    rules::Block block;
    for (std::size_t i = 0; i < rolls_.size(); ++i) {
      block.push_back(rolls_[i]);
      std::ranges::move(after_[i], std::back_inserter(block));
    }
    return block;
  }

 private:
  /// The last of the rolls that the expression reads, or -1.
  std::ptrdiff_t last_roll(rules::ExprId id) {
    if (last_rolls_.contains(id)) return last_rolls_[id];
    const rules::Expr& expr = program_.exprs[id];
    std::ptrdiff_t last = -1;
    for (std::ptrdiff_t i = 0; expr.op == rules::Op::variable && i < std::ssize(rolls_); ++i) {
      if (*rules::target_of(rolls_[i]) == expr.value) last = i;
    }
    for (int i = 0; i < rules::operand_count(expr.op); ++i)
      last = std::max(last, last_roll(expr.operands[i]));
    return last_rolls_[id] = last;
  }

  /// The same value for use after the roll `when`, with what is known sooner held in variables.
  rules::ExprId held(rules::ExprId id, std::ptrdiff_t when) {
    rules::Expr expr = program_.exprs[id];
    const std::ptrdiff_t ready = last_roll(id);
    if (ready < 0 || expr.op == rules::Op::variable) return id;
    if (!rewritten_.contains(id)) {
      for (int i = 0; i < rules::operand_count(expr.op); ++i)
        expr.operands[i] = held(expr.operands[i], ready);
      program_.exprs.push_back(expr);
      rewritten_[id] = static_cast<rules::ExprId>(program_.exprs.size() - 1);
    }
    if (ready == when) return rewritten_[id];
    const auto variable = static_cast<rules::VariableId>(program_.variables.size());
    program_.variables.emplace_back();
    after_[ready].push_back({rules::Assign{variable, rewritten_[id]}});
    return rules::add_read(program_, variable);
  }

  /// A tally can take the terms of a sum one by one, with no variable at all.
  void add_terms(rules::TallyId tally, rules::ExprId id, bool negated) {
    const rules::Expr expr = program_.exprs[id];
    const std::ptrdiff_t ready = last_roll(id);
    const bool is_sum = expr.op == rules::Op::add || expr.op == rules::Op::subtract;
    if (is_sum && ready > 0 && expr.operands[0] != expr.operands[1]) {
      add_terms(tally, expr.operands[0], negated);
      add_terms(tally, expr.operands[1], negated != (expr.op == rules::Op::subtract));
      return;
    }
    rules::ExprId amount = held(id, ready);
    if (negated) {
      amount = rules::add_operation(program_, rules::Op::subtract, rules::add_constant(program_, 0),
                                    amount);
    }
    after_[std::max<std::ptrdiff_t>(ready, 0)].push_back({rules::AddTally{tally, amount}});
  }

  rules::Program& program_;
  std::span<const rules::Statement> rolls_;
  std::vector<rules::Block> after_;  ///< What follows each roll.
  std::map<rules::ExprId, std::ptrdiff_t> last_rolls_;
  std::map<rules::ExprId, rules::ExprId> rewritten_;
};

void spend_rolls_in(rules::Program& program, rules::Block& block) {
  rules::Block done;
  rules::Block rolls;
  for (rules::Statement& statement : block) {
    rules::for_each_block(statement, [&](rules::Block& inner) { spend_rolls_in(program, inner); });
    if (std::holds_alternative<rules::Roll>(statement.node)) {
      rolls.push_back(std::move(statement));
      continue;
    }
    if (rolls.size() > 1) {
      rolls = RollSpender(program, rolls).run(std::move(statement));
    } else {
      rolls.push_back(std::move(statement));
    }
    std::ranges::move(rolls, std::back_inserter(done));
    rolls.clear();
  }
  std::ranges::move(rolls, std::back_inserter(done));
  block = std::move(done);
}

}  // namespace

rules::Program spend_rolls_early(rules::Program program) {
  spend_rolls_in(program, program.body);
  return program;
}

}  // namespace leysim::sim::exact
