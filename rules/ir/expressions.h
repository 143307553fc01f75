// What each operation means, and how to add expressions to a Program.
#pragma once

#include <cstdint>
#include <optional>

#include "rules/ir/program.h"

namespace leysim::rules {

int operand_count(Op op);

/// The meaning of every operation from `add` to `select`.
std::int64_t apply(Op op, std::int64_t a, std::int64_t b = 0, std::int64_t c = 0);

/// The meaning of `lookup`.
std::int32_t look_up(const std::vector<std::int32_t>& table, std::int64_t index);

/// Where a statement comes from; nowhere for `no_id`.
Location location_of(const Program& program, std::int32_t origin);
/// The error for a statement that can work out `value`, which is past 32 bits.
InputError too_large(const Program& program, std::int32_t origin, std::int64_t value);

ExprId add_expr(Program& program, const Expr& expr);
ExprId add_constant(Program& program, std::int32_t value);
ExprId add_read(Program& program, VariableId variable);
ExprId add_tally_read(Program& program, TallyId tally);
ExprId add_lookup(Program& program, std::int32_t table, ExprId index);
ExprId add_operation(Program& program, Op op, ExprId a, ExprId b = no_id, ExprId c = no_id);
/// `not condition`, without a `not` where the condition has an opposite.
ExprId add_negation(Program& program, ExprId condition);

inline bool is_read_of(const Program& program, ExprId expr, VariableId variable) {
  return program.exprs[expr].op == Op::variable && program.exprs[expr].value == variable;
}

inline std::optional<std::int32_t> constant_of(const Program& program, ExprId expr) {
  const Expr& node = program.exprs[expr];
  if (node.op != Op::constant) return std::nullopt;
  return node.value;
}

}  // namespace leysim::rules
