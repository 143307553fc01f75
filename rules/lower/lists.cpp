// Lists, whose lengths are known before play.
#include <fmt/format.h>

#include "rules/lang/names.h"
#include "rules/lower/lowering.h"
#include "rules/lower/scoped.h"

namespace leysim::rules {

std::vector<Value> Lowering::elements(const Value& list, const Term& term) {
  if (list.kind == Value::Kind::list) {
    count_steps(list.elements->size() / entries_per_step, term.where);
    return *list.elements;
  }
  if (list.is_none()) return {};
  if (list.kind == Value::Kind::mixed) {
    throw InputError(term.where, "this list would depend on play",
                     "loop over a fixed list, and pick from it with `where` or `if`");
  }
  if (list.kind != Value::Kind::table) return {list};
  count_steps(list.domain->members.size() / entries_per_step, term.where);
  std::vector<Value> rows;
  for (std::int64_t row = 0; row < std::ssize(list.domain->members); ++row) {
    rows.push_back(Value::member(*list.domain, row));
  }
  return rows;
}

void Lowering::for_elements(const Term& list, std::string_view name, Frame& frame,
                            const std::function<bool()>& each) {
  std::uint64_t position = 0;
  for (const Value& element : elements(freeze(evaluate(list, frame)), list)) {
    const Step step(*this, list.where);
    // Dice follow a member's name, so that adding another member moves none of them.
    const std::uint64_t key = element.name().empty() ? position++ : hash_name(element.name());
    const Scoped site(frame.at.site, mix(frame.at.site, key));
    const LocalScope scope(frame);
    frame.locals.push_back({name, element});
    if (!each()) return;
  }
}

Value Lowering::list(const Term& term, Frame& frame, const Domain* expected) {
  const auto& operands = term.operands;
  if (term.kind == Term::Kind::list) {
    return Value::list(in_order(
        operands.size(), [&](std::size_t i) { return evaluate(operands[i], frame, expected); }));
  }
  std::vector<Value> all;
  if (term.kind == Term::Kind::range) {
    const std::int64_t low = known_number(operands[0], frame);
    const std::int64_t high = known_number(operands[1], frame);
    if (high - low >= static_cast<std::int64_t>(longest_list)) {
      throw InputError(term.where, fmt::format("this list has more than {} entries", longest_list),
                       "use `repeat`");
    }
    for (std::int64_t i = low; i <= high; ++i) all.push_back(Value::number(literal(i)));
    count_steps(all.size() / entries_per_step, term.where);
    return Value::list(std::move(all));
  }
  for_elements(operands[1], term.path.text, frame, [&] {
    const Scalar kept = operands.size() > 2 ? truth(operands[2], frame) : literal(1);
    if (!kept.known()) elements({Value::Kind::mixed}, operands[2]);
    if (kept.is(1)) all.push_back(freeze(evaluate(operands[0], frame, expected)));
    return true;
  });
  return Value::list(std::move(all));
}

}  // namespace leysim::rules
