#include "rules/ir/passes/list_facts.h"

#include <algorithm>
#include <utility>

#include "rules/ir/lists.h"
#include "rules/ir/passes/algebra.h"

namespace leysim::rules {

ValueId ListFacts::without_floor(ValueId index) {
  const Formula sum = facts_[index];
  const bool is_shifted = sum.op == Op::add && facts_[sum.operands[1]].op == Op::constant;
  const ValueId shift = is_shifted ? sum.operands[1] : facts_.constant(0);
  const Formula floored = is_shifted ? facts_[sum.operands[0]] : sum;
  if (floored.op != Op::maximum) return index;
  if (facts_.range(floored.operands[1]).high + facts_.range(shift).high > 0) return index;
  return simplified(facts_, Op::add, floored.operands[0], shift);
}

std::span<const VariableId> ListFacts::named(const List& list, ValueId index) const {
  const std::size_t first = place_in(list, facts_.range(index).low);
  return std::span(list).subspan(first, place_in(list, facts_.range(index).high) - first + 1);
}

bool ListFacts::are_followed(const List& list) const {
  return std::ranges::none_of(list,
                              [&](VariableId variable) { return facts_.held(variable) == no_id; });
}

ListFacts::Contents ListFacts::contents(const List& list, ValueId index) const {
  Contents values;
  values.reserve(list.size() + 1);
  values.push_back(index);
  for (const VariableId variable : list) {
    if (facts_.held(variable) == no_id) return {};
    values.push_back(facts_.held(variable));
  }
  return values;
}

Range ListFacts::range_in(VariableId variable) {
  const ValueId value = facts_.held(variable);
  return value == no_id ? hull(program_.variables[variable].range, exactly(0))
                        : facts_.refresh(value, 0);
}

ValueId ListFacts::load(const List& list, ValueId index) {
  const auto sources = named(list, index);
  const ValueId first = facts_.held(sources.front());
  Range range = no_values;
  bool agreed = first != no_id;
  for (const VariableId variable : sources) {
    range = hull(range, range_in(variable));
    agreed &= facts_.held(variable) == first;
  }
  if (agreed) return facts_.settle(first);
  Contents key = contents(list, index);
  if (key.empty() || is_single(range)) return facts_.unknown(range);
  const auto found = elements_.find(key);
  ValueId element = found == elements_.end() ? ValueId(no_id) : found->second;
  if (element == no_id) {
    // Other paths find this value too, and what this one has learnt need not hold on them.
    Range widest = no_values;
    for (const VariableId variable : list)
      widest = hull(widest, facts_.widest(facts_.held(variable)));
    element = facts_.unknown(widest);
    remember(std::move(key), element);
  }
  facts_.narrow(element, range);
  return facts_.settle(element);
}

void ListFacts::remember(Contents contents, ValueId element) {
  const auto [entry, is_new] = elements_.try_emplace(std::move(contents), element);
  if (is_new) keys_.emplace_back(&entry->first, facts_.value_count());
}

void ListFacts::forget_values(ValueId first) {
  for (; !keys_.empty() && keys_.back().second > first; keys_.pop_back()) {
    elements_.erase(elements_.find(*keys_.back().first));
  }
}

bool ListFacts::store(const List& list, ValueId index, ValueId value) {
  if (facts_.settle(load(list, index)) == value) return false;
  const auto targets = named(list, index);
  Range allowed = no_values;
  for (const VariableId variable : targets)
    allowed = hull(allowed, program_.variables[variable].range);
  facts_.narrow(value, allowed);
  bool is_new_state = false;
  for (const VariableId variable : targets) {
    const Range stored = overlap(facts_.range(value), program_.variables[variable].range);
    if (facts_.held(variable) == no_id || is_empty(stored)) continue;
    const Range after = hull(range_in(variable), stored);
    facts_.hold(variable, facts_.unknown(after));
    is_new_state |= !is_single(after);
  }
  if (Contents key = contents(list, index); is_new_state && !key.empty()) {
    remember(std::move(key), value);
  }
  return true;
}

}  // namespace leysim::rules
