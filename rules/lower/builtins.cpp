// The values and functions that the language itself provides.
#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "rules/lower/lowering.h"
#include "rules/lower/scoped.h"

namespace leysim::rules {

Value Lowering::builtin_value(Builtin builtin, const Term& term, const Frame& frame) {
  const Situation& at = frame.at;
  switch (builtin) {
    case Builtin::self:
      if (at.actor == nobody)
        throw NeedsActor(term.where, "no one is acting, so there is no `self`", "use `as`");
      return actor_value(at.who());
    case Builtin::actors: return {.kind = Value::Kind::table, .domain = &domains_.actors()};
    case Builtin::encounters: return {.kind = Value::Kind::table, .domain = &domains_.scenes()};
    case Builtin::scene:
      if (at.fights == nullptr) return Value::member(domains_.scenes(), at.scene);
      return {Value::Kind::member, shared_fights_.table(*at.fights, at.fights->scenes),
              &domains_.scenes()};
    case Builtin::has_plan: return Value::truth(setup_.plan.has_value());
    case Builtin::round:
    case Builtin::day: {
      ++reads_.of_play;
      const ClockLoop* loop = builtin == Builtin::round ? at.round : at.day;
      return Value::number(loop != nullptr ? loop->pass : literal(builtin == Builtin::day ? 1 : 0));
    }
    default: break;
  }
  std::vector<Value> chosen;
  for (int actor = 0; actor < std::ssize(setup_.actors); ++actor) {
    if (setup_.actors[actor].is_caster == (builtin == Builtin::casters)) {
      chosen.push_back(Value::member(domains_.actors(), actor));
    }
  }
  return Value::list(std::move(chosen));
}

Value Lowering::builtin_call(Builtin builtin, const Term& term, Frame& frame,
                             const Domain* expected) {
  const std::size_t count = term.operands.size() - 1;
  const bool takes_many = builtin == Builtin::min || builtin == Builtin::max;
  if (count == 0 || (count > 1 && !takes_many)) {
    throw InputError(term.where,
                     fmt::format("`{}` takes one value, not {}", term.operands[0].source, count),
                     "see the built-in functions in docs/language.md");
  }
  const Term& argument = term.operands[1];
  switch (builtin) {
    case Builtin::abs: {
      const Scalar value = number(argument, frame);
      const Scalar size = operate(Op::maximum, value, operate(Op::subtract, literal(0), value));
      return Value::number(operate(Op::maximum, size, literal(0)));
    }
    case Builtin::maximum: {
      const Scoped top_faces(frame.at.top_faces, true);
      return evaluate(argument, frame);
    }
    case Builtin::size: {
      const Value list = evaluate(argument, frame);
      if (list.kind == Value::Kind::list) return Value::number(literal(std::ssize(*list.elements)));
      if (list.kind == Value::Kind::table)
        return Value::number(literal(std::ssize(list.domain->members)));
      Scalar size = literal(0);
      for (const ListEntry& entry : entries(list, argument))
        size = operate(Op::add, size, entry.is_in);
      return Value::number(size);
    }
    case Builtin::rank: {
      const Value value = evaluate(argument, frame);
      if (value.kind == Value::Kind::member || value.is_none()) return Value::number(value.scalar);
      throw InputError(argument.where, fmt::format("`rank` cannot take {}", kind_in_words(value)),
                       "give it a member of one table, as in table.member");
    }
    case Builtin::singled_out: {
      const Value row = evaluate(argument, frame);
      if (row.kind == Value::Kind::member && row.known()) return Value::truth(is_singled_out(row));
      throw InputError(argument.where, "`singled_out` takes a row that is known before play",
                       "give it a member of one table, as in table.member");
    }
    case Builtin::given:
    case Builtin::chosen:
    case Builtin::lines_costing:
    case Builtin::named: return ask_about_item(builtin, argument, frame);
    default: return aggregate(builtin, term, frame, expected);
  }
}

Value Lowering::ask_about_item(Builtin builtin, const Term& subject, Frame& frame) {
  ++reads_.of_actor;
  const auto refuse_subject = [&](std::string_view wanted) {
    throw InputError(subject.where, fmt::format("`{}` is not {}", subject.source, wanted),
                     fmt::format("name {}", wanted));
  };
  if (builtin == Builtin::named) {
    const Value table = evaluate(subject, frame);
    if (table.kind != Value::Kind::table) refuse_subject("a table");
    return tactics_.named(*table.domain, frame.at);
  }
  if (builtin == Builtin::lines_costing) {
    if (subject.kind != Term::Kind::name) refuse_subject("a cost");
    const Item& cost = item_named(Space::cost, subject.path, subject.where, frame);
    return Value::number(literal(tactics_.lines_costing(cost, frame.at)));
  }
  if (builtin == Builtin::chosen) {
    if (subject.kind != Term::Kind::name) refuse_subject("an option");
    const Item& option = item_named(Space::option, subject.path, subject.where, frame);
    ++reads_.of_line;
    return Value::truth(std::ranges::any_of(
        std::array{frame.at.line, frame.at.reaction}, [&](const BoundLine* bound_line) {
          return bound_line != nullptr &&
                 std::ranges::count(bound_line->moves, &option, &BoundMove::item) > 0;
        }));
  }
  bool is_input = false;
  const Scoped asking(cell_asked_about_, &subject);
  Value stated =
      walk(subject, frame, nullptr, [&](const Item& item, const Situation& at, const Keys& keys) {
        is_input = item.kind == Item::Kind::input;
        if (!is_input) return Value{};
        require_actor(item, at, subject.where);
        const auto ask = [&](const Keys& each) {
          const auto is_stated = [&](const Situation& there) {
            return Value::truth(is_given(item, there, each));
          };
          return in_each_scene(item, at, is_stated);
        };
        return keys.empty() ? ask({}) : with_keys(item, at, keys, subject, ask);
      });
  if (!is_input && cell_asked_about_ != nullptr) refuse_subject("an input");
  return stated;
}

Value Lowering::aggregate(Builtin builtin, const Term& term, Frame& frame, const Domain* expected) {
  std::vector<ListEntry> entries;
  const Term& argument = term.operands[1];
  if (term.operands.size() > 2) {
    boost::container::small_vector<Value, 2> listed(term.operands.size() - 1);
    in_order({listed.data(), listed.size()},
             [&](std::size_t i) { return evaluate(term.operands[i + 1], frame, expected); });
    entries.reserve(listed.size());
    for (Value& value : listed) entries.push_back({std::move(value)});
  } else if (argument.kind != Term::Kind::comprehension) {
    entries = this->entries(evaluate(argument, frame, expected), argument);
  } else {
    entries = comprehension(argument, frame, expected, [&](const ListEntry& entry) {
      const bool is_truth = frame.at.pure && entry.value.kind == Value::Kind::truth;
      return entry.is_in.is(1) &&
             (builtin == Builtin::first ||
              (is_truth && builtin == Builtin::any && entry.value.scalar.is(1)) ||
              (is_truth && builtin == Builtin::all && entry.value.scalar.is(0)));
    });
  }
  if (builtin == Builtin::first) return first_of(entries);
  boost::container::small_vector<Value*, 8> values;
  for (ListEntry& entry : entries) values.push_back(&entry.value);
  const bool is_extreme = builtin == Builtin::min || builtin == Builtin::max;
  const Domain* domain =
      is_extreme && !values.empty() ? unify({values.data(), values.size()}).domain : nullptr;
  Scalar result = literal(builtin == Builtin::all ? 1 : 0);
  Scalar any_taken = literal(0);
  for (const auto& [value, taken] : entries) {
    Scalar next;
    if (is_extreme) {
      const Scalar each = domain != nullptr ? value.scalar : number(value, argument);
      const Scalar better =
          operate(builtin == Builtin::min ? Op::minimum : Op::maximum, result, each);
      next = operate(Op::select, any_taken, better, each);
      any_taken = operate(Op::logical_or, any_taken, taken);
    } else if (builtin == Builtin::any || builtin == Builtin::all) {
      const Scalar holds = operate(Op::select, taken, truth(value, argument),
                                   literal(builtin == Builtin::all ? 1 : 0));
      result = operate(builtin == Builtin::any ? Op::logical_or : Op::logical_and, result, holds);
      continue;
    } else {
      const bool counts_once = builtin == Builtin::count && value.kind != Value::Kind::truth;
      result =
          operate(Op::add, result,
                  operate(Op::select, taken, counts_once ? literal(1) : number(value, argument)));
      continue;
    }
    result = operate(Op::select, taken, next, result);
  }
  if (domain != nullptr) return {Value::Kind::member, result, domain};
  return builtin == Builtin::any || builtin == Builtin::all ? Value::truth(result)
                                                            : Value::number(result);
}

}  // namespace leysim::rules
