#include "rules/ir/expressions.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

namespace leysim::rules {
namespace {

std::int64_t divide_down(std::int64_t a, std::int64_t b) {
  if (b == 0) return 0;
  const bool rounded_up = a % b != 0 && (a < 0) != (b < 0);
  return a / b - (rounded_up ? 1 : 0);
}

}  // namespace

int operand_count(Op op) {
  switch (op) {
    case Op::constant:
    case Op::variable:
    case Op::tally: return 0;
    case Op::logical_not:
    case Op::lookup: return 1;
    case Op::select: return 3;
    case Op::add:
    case Op::subtract:
    case Op::multiply:
    case Op::divide:
    case Op::minimum:
    case Op::maximum:
    case Op::equal:
    case Op::not_equal:
    case Op::less:
    case Op::less_equal:
    case Op::logical_and:
    case Op::logical_or: break;
  }
  return 2;
}

std::int64_t apply(Op op, std::int64_t a, std::int64_t b, std::int64_t c) {
  switch (op) {
    case Op::add: return a + b;
    case Op::subtract: return a - b;
    case Op::multiply: return a * b;
    case Op::divide: return divide_down(a, b);
    case Op::minimum: return std::min(a, b);
    case Op::maximum: return std::max(a, b);
    case Op::equal: return a == b;
    case Op::not_equal: return a != b;
    case Op::less: return a < b;
    case Op::less_equal: return a <= b;
    case Op::logical_and: return a & b;
    case Op::logical_or: return a | b;
    case Op::logical_not: return a ^ 1;
    case Op::select: return a != 0 ? b : c;
    case Op::constant:
    case Op::variable:
    case Op::tally:
    case Op::lookup: break;
  }
  throw std::logic_error("this operation needs a Program to be evaluated");
}

std::int32_t look_up(const std::vector<std::int32_t>& table, std::int64_t index) {
  return table[std::clamp<std::int64_t>(index, 0, std::ssize(table) - 1)];
}

Location location_of(const Program& program, std::int32_t origin) {
  return origin == no_id ? Location{} : program.origins[origin];
}

InputError too_large(const Program& program, std::int32_t origin, std::int64_t value) {
  return {location_of(program, origin),
          fmt::format("a number here could reach {}, which does not fit in 32 bits", value),
          "use smaller numbers, give the states that it reads narrower ranges, or cap it with "
          "`min` and `max`"};
}

ExprId add_expr(Program& program, const Expr& expr) {
  program.exprs.push_back(expr);
  return static_cast<ExprId>(program.exprs.size() - 1);
}

ExprId add_constant(Program& program, std::int32_t value) {
  return add_expr(program, {.op = Op::constant, .value = value, .range = {value, value}});
}

ExprId add_read(Program& program, VariableId variable) {
  return add_expr(program, {.op = Op::variable, .value = variable});
}

ExprId add_tally_read(Program& program, TallyId tally) {
  return add_expr(program, {.op = Op::tally, .value = tally});
}

ExprId add_lookup(Program& program, std::int32_t table, ExprId index) {
  return add_expr(program, {.op = Op::lookup, .value = table, .operands = {index, no_id, no_id}});
}

ExprId add_operation(Program& program, Op op, ExprId a, ExprId b, ExprId c) {
  return add_expr(program, {.op = op, .operands = {a, b, c}});
}

ExprId add_negation(Program& program, ExprId condition) {
  const auto [a, b, unused] = program.exprs[condition].operands;
  const auto truth = [&](Op op, ExprId first, ExprId second) {
    return add_expr(program, {.op = op, .operands = {first, second, no_id}, .range = {0, 1}});
  };
  switch (program.exprs[condition].op) {
    case Op::logical_not: return a;
    case Op::equal: return truth(Op::not_equal, a, b);
    case Op::not_equal: return truth(Op::equal, a, b);
    case Op::less: return truth(Op::less_equal, b, a);
    case Op::less_equal: return truth(Op::less, b, a);
    case Op::constant:
    case Op::variable:
    case Op::tally:
    case Op::add:
    case Op::subtract:
    case Op::multiply:
    case Op::divide:
    case Op::minimum:
    case Op::maximum:
    case Op::logical_and:
    case Op::logical_or:
    case Op::select:
    case Op::lookup: break;
  }
  return truth(Op::logical_not, condition, no_id);
}

}  // namespace leysim::rules
