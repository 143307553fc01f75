#include "sim/batch/values.h"

#include <algorithm>
#include <unordered_set>

#include "rules/ir/expressions.h"

namespace leysim::sim::batch {

using rules::Op;
using rules::Range;

namespace {

Width common_width(Width least, const Value& a, const Value& b) {
  return std::max({least, a.width(), b.width()});
}

bool is_small(const Range& range) {
  return -max_small_quotient <= range.low && range.high <= max_small_quotient;
}

}  // namespace

// A sum over a long list is a chain too deep for recursion.
std::vector<rules::ExprId> in_evaluation_order(const rules::Program& program, rules::ExprId root) {
  std::vector<rules::ExprId> order;
  std::unordered_set<rules::ExprId> seen{root};
  std::vector<std::pair<rules::ExprId, int>> path{{root, 0}};
  while (!path.empty()) {
    const auto [id, done] = path.back();
    const rules::Expr& expr = program.exprs[id];
    if (done == rules::operand_count(expr.op)) {
      order.push_back(id);
      path.pop_back();
      continue;
    }
    ++path.back().second;
    if (seen.insert(expr.operands[done]).second) path.emplace_back(expr.operands[done], 0);
  }
  return order;
}

Values::Values(const rules::Program& program, Assembler& assembler)
    : variables(program.variables.size(), Value::of(0)),
      tallies(program.tallies.size(), Value::of(0)),
      program_(program),
      assembler_(assembler) {}

Values::Known Values::evaluate_operands(rules::ExprId root) {
  Known known;
  for (const rules::ExprId id : in_evaluation_order(program_, root)) {
    if (id != root) known.emplace(id, evaluate_one(program_.exprs[id], known));
  }
  return known;
}

Value Values::evaluate(rules::ExprId expr) {
  return evaluate_one(program_.exprs[expr], evaluate_operands(expr));
}

Value Values::evaluate_one(const rules::Expr& expr, const Known& known) {
  const auto operand = [&](int i) -> const Value& { return known.at(expr.operands[i]); };

  switch (expr.op) {
    case Op::constant: return Value::of(expr.value);
    case Op::variable: return variables[expr.value];
    case Op::tally: return tallies[expr.value];
    case Op::logical_not: return {!as_bits(operand(0)), {0, 1}, operand(0).changes};
    case Op::select: return select(expr.range, operand(0), operand(1), operand(2));
    case Op::lookup: {
      const Width lanes = std::max({Width::i8, width_of(expr.range), operand(0).width()});
      const Operand index = as(lanes, operand(0));
      return {
          assembler_.compute(lanes, {.opcode = Opcode::lookup, .a = index, .value = expr.value}),
          expr.range};
    }
    default: return operate(expr.op, expr.range, operand(0), operand(1));
  }
}

Value Values::operate(Op op, const Range& range, const Value& a, const Value& b) {
  if (const auto instruction = arithmetic(op, range, a, b)) {
    return {assembler_.compute(instruction->a.width, *instruction), range};
  }
  switch (op) {
    case Op::divide: return {divide(a, b), range};
    case Op::equal: return {equal(a, b), range};
    case Op::not_equal: return {!equal(a, b), range};
    case Op::less: return {less(a, b), range};
    case Op::less_equal: return {!less(b, a), range};
    case Op::multiply:
      return a.width() == Width::bit ? select(range, a, b, Value::of(0))
                                     : select(range, b, a, Value::of(0));
    default: {
      const Operand first = as_bits(a);
      const Operand second = as_bits(b);
      return {op == Op::logical_and ? both(first, second) : !both(!first, !second), range};
    }
  }
}

Value Values::select(const Range& range, const Value& condition, const Value& yes,
                     const Value& no) {
  const Width width = width_of(range);
  const std::array operands{as_bits(condition), as(width, yes), as(width, no)};
  return {select(width, operands[0], operands[1], operands[2]), range};
}

/// The instruction for an operation whose operands and result share their lanes, if this is one.
std::optional<Instruction> Values::arithmetic(Op op, const Range& range, const Value& a,
                                              const Value& b) {
  const auto with = [&](Opcode opcode, Width least) {
    const Width width = common_width(std::max(least, width_of(range)), a, b);
    return Instruction{.opcode = opcode, .a = as(width, a), .b = as(width, b)};
  };
  switch (op) {
    case Op::add: return with(Opcode::add, Width::i8);
    case Op::subtract: return with(Opcode::subtract, Width::i8);
    case Op::minimum: return with(Opcode::minimum, Width::i8);
    case Op::maximum: return with(Opcode::maximum, Width::i8);
    case Op::multiply:
      if (a.width() == Width::bit || b.width() == Width::bit) return std::nullopt;
      return with(Opcode::multiply, Width::i16);
    default: return std::nullopt;
  }
}

Operand Values::both(Operand a, Operand b) {
  return assembler_.compute(Width::bit,
                            {.opcode = Opcode::both, .a = std::min(a, b), .b = std::max(a, b)});
}

Operand Values::equal(const Value& a, const Value& b) {
  const Width width = common_width(Width::bit, a, b);
  const Operand first = as(width, a);
  const Operand second = as(width, b);
  if (width == Width::bit) return select(width, first, second, !second);
  return assembler_.compute(Width::bit, {.opcode = Opcode::equal, .a = first, .b = second});
}

Operand Values::less(const Value& a, const Value& b) {
  const Width width = common_width(Width::bit, a, b);
  const Operand first = as(width, a);
  const Operand second = as(width, b);
  if (width == Width::bit) return both(!first, second);
  return assembler_.compute(Width::bit, {.opcode = Opcode::less, .a = first, .b = second});
}

Operand Values::divide(const Value& a, const Value& b) {
  if (b.is_constant() && b.range.low >= 2 && common_width(Width::i16, a, b) == Width::i16) {
    return assembler_.compute(Width::i16, {.opcode = Opcode::divide_constant,
                                           .a = as(Width::i16, a),
                                           .value = static_cast<std::int32_t>(b.range.low)});
  }
  const bool small = is_small(a.range) && is_small(b.range);
  return assembler_.compute(Width::i32, {.opcode = small ? Opcode::divide_small : Opcode::divide,
                                         .a = as(Width::i32, a),
                                         .b = as(Width::i32, b)});
}

Operand Values::select(Width width, Operand condition, Operand yes, Operand no) {
  if (condition.negated) return select(width, !condition, no, yes);
  return assembler_.compute(width, {.opcode = Opcode::select, .a = condition, .b = yes, .c = no});
}

Operand Values::as(Width width, const Value& value) {
  if (value.is_constant()) {
    return assembler_.constant(static_cast<std::int32_t>(value.range.low), width);
  }
  if (value.place.width == width) return value.place;
  if (width == Width::bit) return !equal(value, Value::of(0));
  if (value.place.width != Width::bit) {
    return assembler_.compute(width, {.opcode = Opcode::copy, .a = value.place});
  }
  const Operand one = assembler_.constant(1, width);
  return select(width, value.place, one, assembler_.constant(0, width));
}

void Values::store(Operand target, const Value& value, bool merges) {
  const bool converts = !value.is_constant() && std::min(target.width, value.width()) != Width::bit;
  const Operand source = converts ? value.place : as(target.width, value);
  assembler_.emit({.opcode = Opcode::copy, .merges = merges, .out = target, .a = source});
}

void Values::assign(Operand target, rules::ExprId expr, bool merges) {
  const rules::Expr& root = program_.exprs[expr];
  const Known known = evaluate_operands(expr);
  if (rules::operand_count(root.op) == 2) {
    auto direct =
        arithmetic(root.op, root.range, known.at(root.operands[0]), known.at(root.operands[1]));
    if (direct && direct->a.width == target.width) {
      direct->out = target;
      direct->merges = merges;
      assembler_.emit(*direct);
      return;
    }
  }
  store(target, evaluate_one(root, known), merges);
}

void Values::add_to(const Value& total, const Value& amount) {
  assembler_.emit({.opcode = Opcode::add,
                   .merges = true,
                   .out = total.place,
                   .a = total.place,
                   .b = as(total.place.width, amount)});
}

}  // namespace leysim::sim::batch
