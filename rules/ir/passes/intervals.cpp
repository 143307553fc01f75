#include "rules/ir/passes/intervals.h"

#include <cstdlib>
#include <stdexcept>

#include "rules/ir/expressions.h"

namespace leysim::rules {
namespace {

std::int64_t saturate(std::int64_t value) { return std::clamp(value, -unbounded, unbounded); }

std::int64_t saturated_product(std::int64_t a, std::int64_t b) {
  std::int64_t product = 0;
  if (__builtin_mul_overflow(a, b, &product)) return (a < 0) == (b < 0) ? unbounded : -unbounded;
  return saturate(product);
}

template <class Function>
Range over_corners(Range a, Range b, Function function) {
  const auto [low, high] = std::minmax({function(a.low, b.low), function(a.low, b.high),
                                        function(a.high, b.low), function(a.high, b.high)});
  return {low, high};
}

Range range_of_quotient(Range a, Range b) {
  const auto divide = [](std::int64_t x, std::int64_t y) { return apply(Op::divide, x, y); };
  if (!b.contains(0)) return over_corners(a, b, divide);
  Range result = exactly(0);
  if (b.low < 0) result = hull(result, over_corners(a, {b.low, -1}, divide));
  if (b.high > 0) result = hull(result, over_corners(a, {1, b.high}, divide));
  return result;
}

Range truth_range(bool always, bool never) { return {always ? 1 : 0, never ? 0 : 1}; }

/// An operand is a truth value wherever a trial uses it, but the analysis may not see that.
Range range_of_logic(Op op, Range a, Range b) {
  const bool binary = op != Op::logical_not;
  if (!within(a, either_truth) || (binary && !within(b, either_truth))) {
    const bool masked = op == Op::logical_and && (a == is_false || b == is_false);
    return masked ? is_false : either_truth;
  }
  if (!binary) return {1 - a.high, 1 - a.low};
  return op == Op::logical_and ? Range{a.low & b.low, a.high & b.high}
                               : Range{a.low | b.low, a.high | b.high};
}

}  // namespace

Range range_of(Op op, Range a, Range b, Range c) {
  switch (op) {
    case Op::add: return {saturate(a.low + b.low), saturate(a.high + b.high)};
    case Op::subtract: return {saturate(a.low - b.high), saturate(a.high - b.low)};
    case Op::multiply: return over_corners(a, b, saturated_product);
    case Op::divide: return range_of_quotient(a, b);
    case Op::equal: return truth_range(is_single(a) && a == b, is_empty(overlap(a, b)));
    case Op::not_equal: return truth_range(is_empty(overlap(a, b)), is_single(a) && a == b);
    case Op::less: return truth_range(a.high < b.low, a.low >= b.high);
    case Op::less_equal: return truth_range(a.high <= b.low, a.low > b.high);
    case Op::logical_and:
    case Op::logical_or:
    case Op::logical_not: return range_of_logic(op, a, b);
    case Op::select: return a == is_false ? c : a.contains(0) ? hull(b, c) : b;
    case Op::minimum: return {std::min(a.low, b.low), std::min(a.high, b.high)};
    case Op::maximum: return {std::max(a.low, b.low), std::max(a.high, b.high)};
    case Op::constant:
    case Op::variable:
    case Op::tally:
    case Op::lookup: break;
  }
  throw std::logic_error("this operation needs a Program for its range");
}

Range range_of_lookup(const std::vector<std::int32_t>& table, Range index) {
  const auto at = [&](std::int64_t i) {
    return table.begin() + std::clamp<std::int64_t>(i, 0, std::ssize(table) - 1);
  };
  const auto [low, high] = std::minmax_element(at(index.low), at(index.high) + 1);
  return {*low, *high};
}

Range range_of_roll(const Dice& dice, Range count) {
  const std::int64_t most_kept =
      dice.keep == 0 ? max_dice : std::min(std::abs(dice.keep), max_dice);
  const auto kept = [&](std::int64_t n) { return std::clamp<std::int64_t>(n, 0, most_kept); };
  const std::int64_t lowest = dice.reroll_always ? std::clamp(dice.reroll_below, 1, dice.sides) : 1;
  const std::int64_t throws = dice.explodes ? 1 + explosion_depth : 1;
  return {kept(count.low) * lowest, kept(count.high) * dice.sides * throws};
}

}  // namespace leysim::rules
