#include "rules/lower/scalar.h"

#include <array>

#include "rules/ir/expressions.h"
#include "rules/ir/identities.h"
#include "rules/ir/passes/intervals.h"

namespace leysim::rules {
namespace {

constexpr Range shared_constants{-10, 40};

}  // namespace

Program program_to_lower_into() {
  Program program;
  for (auto value = shared_constants.low; value <= shared_constants.high; ++value)
    add_constant(program, static_cast<std::int32_t>(value));
  return program;
}

ExprId expr_of(Program& program, const Scalar& scalar) {
  if (!scalar.known()) return scalar.expr;
  if (shared_constants.contains(scalar.value())) return scalar.value() - shared_constants.low;
  return add_constant(program, static_cast<std::int32_t>(scalar.value()));
}

Scalar combine(Program& program, Op op, const Scalar& a, const Scalar& b, const Scalar& c) {
  if (a.known() && b.known() && c.known())
    return literal(apply(op, a.value(), b.value(), c.value()));
  const std::array operands{&a, &b, &c};
  if (const auto kept = unchanged_operand(op, a.range, b.range, c.range)) return *operands[*kept];
  if (const auto logic = op == Op::select ? select_as_logic(b.range, c.range) : std::nullopt) {
    const Scalar condition = logic->negated ? combine(program, Op::logical_not, a) : a;
    return combine(program, logic->op, condition, *operands[logic->arm]);
  }

  Range range = range_of(op, a.range, b.range, c.range);
  const Range held;
  if (range.low == range.high || range.low > held.high || range.high < held.low) return {range};
  // The optimiser knows more of the ranges, so it is the one to refuse an overflow.
  range = overlap(range, held);
  const int count = operand_count(op);
  const ExprId first = expr_of(program, a);
  const ExprId second = count > 1 ? expr_of(program, b) : ExprId(no_id);
  const ExprId third = count > 2 ? expr_of(program, c) : ExprId(no_id);
  return {range, add_operation(program, op, first, second, third), a.size + b.size + c.size + 1,
          a.stable && b.stable && c.stable};
}

}  // namespace leysim::rules
