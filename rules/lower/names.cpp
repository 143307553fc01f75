// What a name, a field or an index stands for.
#include <fmt/format.h>

#include <algorithm>

#include "rules/lang/names.h"
#include "rules/lang/released.h"
#include "rules/lower/lowering.h"

namespace leysim::rules {

Visibility::Match Lowering::longest_value(const Term& term, std::size_t first, const Frame& frame,
                                          int actor) {
  return items_found_.get({term, first, frame.book, rules_seen(frame, actor)}, [&] {
    return visibility(frame, actor).find_longest(Space::value, term.path, first, term.where);
  });
}

const Item* Lowering::value_named(const Term& term, const Frame& frame) {
  const Visibility::Match match = longest_value(term, 0, frame, frame.at.actor);
  return match.end == term.path.size() ? match.item : nullptr;
}

const Item& Lowering::item_named(Space space, const Path& path, const Location& where,
                                 const Frame& frame) {
  const auto find = [&] { return &visibility(frame, frame.at.actor).require(space, path, where); };
  return *(frame.sees_loaded ? find() : others_found_.get({path, space, frame.book}, find));
}

Value Lowering::walk(const Term& term, Frame& frame, const Domain* expected, Visit visit) {
  switch (term.kind) {
    case Term::Kind::name: return name(term, frame, expected, visit);
    case Term::Kind::field: return fields(evaluate(term.operands[0], frame), term, 0, frame, visit);
    case Term::Kind::index: return index(term, frame, visit);
    default: return evaluate(term, frame, expected);
  }
}

Value Lowering::name(const Term& term, Frame& frame, const Domain* expected, Visit visit) {
  const Path& path = term.path;
  const std::string_view head = path.part(0);
  Situation at = frame.at;
  at.site = mix(at.site, term.salt);
  const auto then = [&](const Value& value, std::size_t parts = 1) {
    return fields(value, term, parts, frame, visit);
  };

  if (const Local* local = frame.find(head)) return then(read_local(*local, at));
  if (expected != nullptr && path.size() == 1) {
    const auto position =
        positions_found_.get({term, 0, expected}, [&] { return expected->find(head); });
    if (position) return Value::member(*expected, *position);
  }
  if (head == "old" && frame.call != nullptr) return then(run_older(*frame.call, at));
  const auto actors =
      frame.sees_loaded ? actors_found_.get({term, 0, nullptr}, [&] { return actors_named(head); })
                        : std::nullopt;
  if (actors && (path.size() > 1 || expected == &domains_.actors())) return then(*actors);

  if (path.size() > 1 && path.part(1) == "owner") {
    const Item* record = others_found_.get({term, 0, frame.book, rules_seen(frame, at.actor)}, [&] {
      return visibility(frame, at.actor).find(Space::record, path_of(head), term.where);
    });
    if (record != nullptr) return then(actor_value(as_line_owner(record, at).who()), 2);
  }
  const auto match = longest_value(term, 0, frame, at.actor);
  if (match.item != nullptr) return item_fields(match, at, term, frame, visit);
  if (actors) return *actors;
  if (const auto of_side = metrics_.side_field(term, frame)) return *of_side;
  const auto builtin = find_builtin(head);
  if (builtin && !is_function(*builtin)) return then(builtin_value(*builtin, term, frame));
  const auto found = members_found_.get({term, 0, frame.book, frame.sees_loaded ? 1 : 0},
                                        [&] { return member_named(head, frame); });
  if (found) return then(*found);
  unknown_name(term, 0, frame, at.actor, expected);
}

Situation Lowering::as_line_owner(const Item* record, Situation at) {
  if (record == nullptr) return at;
  ++reads_.of_line;
  const bool keeps = at.line != nullptr && at.line->action().record == record;
  return keeps ? acting(at, at.line_owner) : at;
}

Value Lowering::item_fields(const Visibility::Match& match, const Situation& at, const Term& term,
                            Frame& frame, Visit visit) {
  const Item& item = *match.item;
  if (item.kind == Item::Kind::ruling && match.end < term.path.size()) {
    const Value readings{.kind = Value::Kind::table, .domain = &domains_.of(item)};
    return fields(readings, term, match.end, frame, visit);
  }
  const Situation owner = as_line_owner(item.record, at);
  // `skills.spellcraft` is `skills[spellcraft]`.
  Keys keys;
  std::size_t end = match.end;
  for (; keys.size() < item.keys.size() && end < term.path.size(); ++end) {
    keys.push_back({.kind = Value::Kind::symbol, .text = term.path.part(end)});
  }
  if (end == term.path.size()) return visit(item, owner, keys);
  return fields(use(item, owner, keys, term, nullptr), term, end, frame, visit);
}

Value Lowering::fields(const Value& value, const Term& term, std::size_t first, Frame& frame,
                       Visit visit) {
  if (first == term.path.size()) return value;
  const std::string_view part = term.path.part(first);
  Situation at = frame.at;
  at.site = mix(at.site, term.salt);

  if (value.kind == Value::Kind::table) {
    const Value row =
        member({.kind = Value::Kind::symbol, .text = part}, *value.domain, term.where);
    return fields(row, term, first + 1, frame, visit);
  }
  if (value.kind == Value::Kind::list) {
    // A group's tallies are kept as one.
    const auto& all = *value.elements;
    if (all.size() == 1 || (metrics_.is_measuring() && !all.empty()))
      return fields(all[0], term, first, frame, visit);
    return Value::list(in_order(
        all.size(), [&](std::size_t i) { return fields(all[i], term, first, frame, visit); }));
  }
  if (value.kind == Value::Kind::symbol) {
    std::vector<const Domain*> domains = domains_.holding(value.text);
    std::ranges::stable_partition(domains, [&](const Domain* each) {
      return is_built_in(term.where) || !is_newcomer(*each->item);
    });
    for (const Domain* domain : domains) {
      if (domain->column(part) == nullptr) continue;
      return fields(*as_member(value, *domain), term, first, frame, visit);
    }
  }
  if (value.kind != Value::Kind::member && !value.is_none()) {
    throw InputError(term.where, fmt::format("{} has no `{}`", kind_in_words(value), part),
                     "only actors and the rows of a table have names after a dot");
  }
  if (value.is_none() || value.domain == &domains_.actors()) {
    return as_actor(value, term, at, [&](const Situation& theirs) {
      const auto match = longest_value(term, first, frame, theirs.actor);
      if (match.item == nullptr) unknown_name(term, first, frame, theirs.actor, nullptr);
      return item_fields(match, theirs, term, frame, visit);
    });
  }
  const Column* column = columns_found_.get({term, first, value.domain},
                                            [&] { return value.domain->column(part, term.where); });
  if (column == nullptr) {
    std::vector<std::string> known;
    for (const Column& each : value.domain->columns) known.push_back(each.declaration->name);
    throw InputError(term.where, fmt::format("`{}` has no column `{}`", value.domain->name, part),
                     suggest(part, known));
  }
  if (&term == cell_asked_about_ && first + 1 == term.path.size()) {
    cell_asked_about_ = nullptr;
    return dispatch_member(value, term, [&](int row) {
      note_cell(*column, row);
      return Value::truth(column->cells.contains(row));
    });
  }
  return dispatch_member(value, term, [&](int row) {
    note_cell(*column, row);
    return fields(cell(*value.domain, *column, row, at), term, first + 1, frame, visit);
  });
}

Value Lowering::cell(const Domain& table, const Column& column, int row, const Situation& at) {
  const ItemUse::Argument of_column{.value = &column - table.columns.data()};
  return recall(*table.item, at, nullptr, {of_column, {&table, row, Value::Kind::member}},
                [&] { return work_out_cell(table, column, row, at); });
}

Value Lowering::work_out_cell(const Domain& table, const Column& column, int row,
                              const Situation& at) {
  const Parameter& declared = *column.declaration;
  const auto written = column.cells.find(row);
  const Cell found = written != column.cells.end()
                         ? written->second
                         : Cell{declared.fallback ? &*declared.fallback : nullptr, column.owner};
  Situation within = inside(*table.item, at, declared.where);
  within.pure = true;
  Frame frame = frame_in(*column.owner, within);
  const Shape shape = shape_of(declared.type, frame);
  if (found.formula == nullptr) return shape.is_list ? Value::list({}) : Value{};
  frame = found.owner->book != nullptr ? frame_in(*found.owner, within)
                                       : scenario_frame(within, column.owner->book);
  frame.locals.push_back({"row", Value::member(table, row)});
  return conform(
      evaluate(*found.formula, frame, shape.domain), shape, found.formula->where,
      [&] { return fmt::format("`{}.{}`", table.members[row], declared.name); }, true);
}

Value Lowering::index(const Term& term, Frame& frame, Visit visit) {
  const Term& indexed = term.operands[0];
  const auto written = std::span(term.operands).subspan(1);
  bool is_keyed = false;
  const Value value =
      walk(indexed, frame, nullptr, [&](const Item& item, const Situation& at, Keys keys) {
        is_keyed = keys.size() < item.keys.size();
        if (!is_keyed) return use(item, at, keys, indexed, nullptr);
        Frame declaration = frame_in(item, at);
        const std::size_t named = keys.size();
        keys.resize(named + written.size());
        in_order(std::span(keys).subspan(named), [&](std::size_t i) {
          const std::size_t place = std::min(named + i, item.keys.size() - 1);
          return evaluate(written[i], frame, shape_of(item.keys[place], declaration).domain);
        });
        return visit(item, at, keys);
      });
  return is_keyed ? value : element(value, term, frame);
}

Value Lowering::element(const Value& list, const Term& term, Frame& frame) {
  if (term.operands.size() != 2) {
    throw InputError(term.where, "a list or table takes one index", "write list[0]");
  }
  const Term& written = term.operands[1];
  const bool is_table = list.kind == Value::Kind::table;
  const Value key = evaluate(written, frame, is_table ? list.domain : nullptr);
  if (is_table && key.kind != Value::Kind::number) return member(key, *list.domain, written.where);
  const std::vector<Value> all = is_table ? std::vector<Value>{} : elements(list, term.operands[0]);
  return dispatch(number(key, written), written.where, [&](std::int64_t position) {
    if (!is_table && position >= 0 && position < std::ssize(all)) return all[position];
    const auto row = is_table ? list.domain->row_for(position) : std::nullopt;
    if (row) return Value::member(*list.domain, *row);
    fault({term.where, fmt::format("`{}` has no entry {}", term.operands[0].source, position),
           "bound the index with min and max"});
  });
}

std::optional<Value> Lowering::actors_named(std::string_view name) const {
  const Domain& actors = domains_.actors();
  if (const auto position = actors.find(name)) return Value::member(actors, *position);
  std::vector<Value> group;
  for (std::size_t i = 0; i < setup_.actors.size(); ++i) {
    const ActorSetup& actor = setup_.actors[i];
    if (actor.group != actor.name && normalise(actor.group) == name) {
      group.push_back(Value::member(actors, static_cast<std::int64_t>(i)));
    }
  }
  return group.empty() ? std::nullopt : std::optional(Value::list(std::move(group)));
}

std::optional<Value> Lowering::member_named(std::string_view name, const Frame& frame) const {
  std::vector<const Domain*> domains = domains_.holding(name);
  if (!frame.sees_loaded) {
    std::erase_if(domains, [&](const Domain* each) { return !frame.book->sees(each->item->book); });
  }
  if (domains.empty() && domains_.scenes().find(name)) domains.push_back(&domains_.scenes());
  if (domains.empty()) return std::nullopt;
  if (domains.size() > 1) return Value{.kind = Value::Kind::symbol, .text = name};
  return Value::member(*domains[0], *domains[0]->find(name));
}

void Lowering::unknown_name(const Term& term, std::size_t part, const Frame& frame, int actor,
                            const Domain* expected) {
  const std::string_view name = term.path.parts(part, term.path.size());
  if (expected != nullptr && term.is_word()) {
    member({.kind = Value::Kind::symbol, .text = name}, *expected, term.where);
  }
  std::vector<std::string> known = visibility(frame, actor).names(Space::value);
  for (const Local& local : frame.locals) known.emplace_back(local.name);
  known.insert(known.end(), builtin_names.begin(), builtin_names.end());
  for (const std::string& each : domains_.actors().members) {
    known.push_back(term.is_word() ? each
                                   : fmt::format("{}.{}", each, name.substr(name.find('.') + 1)));
  }
  throw InputError(term.where, fmt::format("unknown name `{}`", name),
                   book_hint(Space::value, name, actor).value_or(suggest(name, known)),
                   "unknown_name");
}

std::optional<std::string> Lowering::book_hint(Space space, std::string_view name, int actor) {
  if (!setup_.built_in_books) return std::nullopt;
  for (const Book* book : setup_.built_in_books()) {
    if (rulebook(actor).applies(book) ||
        !book->own[static_cast<std::size_t>(space)].contains(name)) {
      continue;
    }
    return fmt::format("it is in the book `{}`; add that to `books`{}", book->name,
                       book->is_system ? " as the caster's system" : "");
  }
  return std::nullopt;
}

}  // namespace leysim::rules
