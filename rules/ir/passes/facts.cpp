#include "rules/ir/passes/facts.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace leysim::rules {

Facts::Facts(const Program& program)
    : program_(program),
      buckets_(std::bit_ceil(program.exprs.size() + 256), no_id),
      held_(program.variables.size(), no_id) {
  entries_.reserve(buckets_.size());
  for (auto number = small_numbers.low; number <= small_numbers.high; ++number)
    intern({.number = number});
}

std::size_t Facts::bucket_of(const Formula& value) const {
  return hash_of(value.op, value.operands, value.number) & (buckets_.size() - 1);
}

ValueId Facts::find(const Formula& value) const {
  ValueId id = buckets_[bucket_of(value)];
  while (id != no_id && entries_[id].value != value) id = entries_[id].next;
  return id;
}

void Facts::add_to_bucket(ValueId value) {
  Entry& entry = entries_[value];
  if (entry.value.op != Op::variable)
    entry.next = std::exchange(buckets_[bucket_of(entry.value)], value);
}

ValueId Facts::append(const Formula& value, Range range) {
  if (entries_.size() == buckets_.size()) {
    buckets_.assign(buckets_.size() * 2, no_id);
    for (ValueId id = 0; id < value_count(); ++id) add_to_bucket(id);
  }
  entries_.push_back({value, range, range});
  add_to_bucket(value_count() - 1);
  return value_count() - 1;
}

void Facts::forget_values(ValueId first) {
  for (; value_count() > first; entries_.pop_back()) {
    const Entry& entry = entries_.back();
    if (entry.value.op != Op::variable) buckets_[bucket_of(entry.value)] = entry.next;
  }
}

ValueId Facts::unknown(Range range) {
  return is_single(range) ? constant(range.low) : append({.op = Op::variable}, range);
}

ValueId Facts::intern(const Formula& value) {
  ValueId id = find(value);
  if (id == no_id) id = append(value, derive(value, &Entry::widest));
  refresh(id, 0);
  return id;
}

Range Facts::derive(const Formula& value, Range Entry::* which) const {
  const auto operand = [&](int i) {
    return value.operands[i] == no_id ? Range{} : entries_[value.operands[i]].*which;
  };
  if (value.op == Op::constant) return exactly(value.number);
  if (value.op == Op::tally) return program_.tallies[value.number].range;
  if (value.op == Op::lookup) return range_of_lookup(program_.tables[value.number], operand(0));
  return range_of(value.op, operand(0), operand(1), operand(2));
}

/// What earlier comparisons of a and b say about a - b.
Range Facts::by_order(const Formula& difference) const {
  const auto is_less = [&](ValueId a, ValueId b) {
    const auto found = find({.op = Op::less, .operands = {a, b, no_id}});
    return found == no_id ? either_truth : range(found);
  };
  const Range below = is_less(difference.operands[0], difference.operands[1]);
  const Range above = is_less(difference.operands[1], difference.operands[0]);
  return {above == is_true    ? 1
          : below == is_false ? 0
                              : -unbounded,
          below == is_true    ? -1
          : above == is_false ? 0
                              : unbounded};
}

void Facts::work_out_again(ValueId id, int depth) {
  const Formula value = (*this)[id];
  for (const ValueId operand : value.operands) {
    if (depth > 0 && operand != no_id) refresh(operand, depth - 1);
  }
  narrow(id, derive(value, &Entry::known));
  if (value.op == Op::subtract) narrow(id, by_order(value));
}

ValueId Facts::settle(ValueId id) {
  const Formula value = (*this)[id];
  if (value.op == Op::constant) return id;
  if (is_single(range(id))) return constant(range(id).low);
  if (value.op != Op::select || !is_single(range(value.operands[0]))) return id;
  const ValueId arm = value.operands[range(value.operands[0]) == is_false ? 2 : 1];
  narrow(arm, range(id));
  return settle(arm);
}

void Facts::cut_down(ValueId value, Range limits) {
  Range& known = entries_[value].known;
  const Range narrowed = overlap(known, limits);
  if (is_empty(narrowed)) return end_path();
  record({.value = value, .range = narrowed}, {known, no_id, ++time_});
  known = narrowed;
}

void Facts::assume(ValueId value, Range limits, int depth) {
  if (within(range(value), limits)) return;
  narrow(value, limits);
  if (reachable_ && depth > 0) assume_operands((*this)[value], range(value), depth - 1);
}

void Facts::assume_operands(const Formula& value, Range result, int depth) {
  const auto [a, b, c] = value.operands;
  switch (value.op) {
    case Op::add:
      assume(a, range_of(Op::subtract, result, range(b)), depth);
      return assume(b, range_of(Op::subtract, result, range(a)), depth);
    case Op::subtract:
      assume(a, range_of(Op::add, result, range(b)), depth);
      return assume(b, range_of(Op::subtract, range(a), result), depth);
    case Op::minimum:
    case Op::logical_and:
      assume(a, range(b).low > result.high ? result : at_least(result.low), depth);
      return assume(b, range(a).low > result.high ? result : at_least(result.low), depth);
    case Op::maximum:
    case Op::logical_or:
      assume(a, range(b).high < result.low ? result : at_most(result.high), depth);
      return assume(b, range(a).high < result.low ? result : at_most(result.high), depth);
    case Op::logical_not: return assume(a, range_of(Op::logical_not, result), depth);
    case Op::equal:
    case Op::less: return assume_comparison(value, result == is_true, depth);
    case Op::select:
      if (is_empty(overlap(range(b), result))) assume(a, is_false, depth);
      if (is_empty(overlap(range(c), result))) assume(a, is_true, depth);
      if (is_single(range(a))) assume(range(a) == is_false ? c : b, result, depth);
      return;
    case Op::constant:
    case Op::variable:
    case Op::tally:
    case Op::multiply:
    case Op::divide:
    case Op::not_equal:
    case Op::less_equal:
    case Op::lookup: return;
  }
}

void Facts::assume_comparison(const Formula& value, bool holds, int depth) {
  const auto [a, b, unused] = value.operands;
  if (value.op == Op::less) {
    assume(a, holds ? at_most(range(b).high - 1) : at_least(range(b).low), depth);
    assume(b, holds ? at_least(range(a).low + 1) : at_most(range(a).high), depth);
  } else if (holds) {
    assume(a, range(b), depth);
    assume(b, range(a), depth);
  } else if (is_single(range(b))) {
    const std::int64_t excluded = range(b).low;
    if (range(a).low == excluded) assume(a, at_least(excluded + 1), depth);
    if (range(a).high == excluded) assume(a, at_most(excluded - 1), depth);
  }
}

Range Facts::supposing(ValueId condition, Range truth, ValueId value) {
  if (!reachable_) return range(value);
  const Checkpoint start = checkpoint();
  assume(condition, truth);
  const Range refreshed = refresh(value, 2);
  const Range result = reachable_ ? refreshed : no_values;
  undo(start);
  return result;
}

void Facts::hold(VariableId variable, ValueId value) {
  if (held_[variable] == value) return;
  record({.variable = variable, .value = value}, {{}, held_[variable], ++time_});
  set_held(variable, value);
}

void Facts::set_held(VariableId variable, ValueId value) {
  held_[variable] = value;
  if (value != no_id && holder(value) == no_id) entries_[value].holder = variable;
}

VariableId Facts::holder(ValueId value) const {
  const VariableId variable = entries_[value].holder;
  return variable != no_id && held_[variable] == value ? variable : VariableId(no_id);
}

Facts::Checkpoint Facts::shared_with(std::uint64_t time) const {
  return std::ranges::upper_bound(replaced_, time, {}, &Replaced::time) - replaced_.begin();
}

void Facts::undo(Checkpoint checkpoint) {
  for (; journal_.size() > checkpoint; journal_.pop_back(), replaced_.pop_back()) {
    const Change& change = journal_.back();
    if (change.variable == no_id) {
      entries_[change.value].known = replaced_.back().range;
    } else {
      set_held(change.variable, replaced_.back().value);
    }
  }
  reachable_ = true;
}

void Facts::replay(std::span<const Change> changes) {
  for (const Change& change : changes) {
    if (change.variable == no_id) {
      narrow(change.value, change.range);
    } else {
      hold(change.variable, change.value);
    }
  }
}

}  // namespace leysim::rules
