#include "rules/lang/mentions.h"

#include <algorithm>

#include "rules/lang/builtins.h"

namespace leysim::rules {
namespace {

std::string last_part(const Path& path) {
  return path.size() == 0 ? "" : std::string(path.part(path.size() - 1));
}

/// What a term ends in: `spell` for `cast.spell`, and `held` for `held[fireball]`.
std::string taker_in(const Term& term) {
  const bool is_indexed = term.kind == Term::Kind::index || term.kind == Term::Kind::call;
  return last_part(is_indexed ? term.operands[0].path : term.path);
}

}  // namespace

void Vocabulary::add_tables(std::span<const Item> items) {
  for (const Item& item : items) {
    if (item.kind != Item::Kind::table) continue;
    tables_.emplace(item.name, item.name);
    if (!item.key.empty()) tables_.emplace(item.key, item.name);
  }
}

std::string Vocabulary::table_called(const std::string& word) const {
  const auto found = tables_.find(word);
  return found == tables_.end() ? "" : found->second;
}

std::string Vocabulary::table_of(const Item& item) const {
  if (item.kind == Item::Kind::table) return item.name;
  if (item.kind != Item::Kind::extend) return {};
  return table_called(item.subject_name.size() == 0 ? item.subject_keyword
                                                    : last_part(item.subject_name));
}

void Vocabulary::add_type(const std::string& taker, const Type& type) {
  if (type.kind == Type::Kind::member) takers_.emplace(taker, last_part(type.terms[0].path));
}

void Vocabulary::add(std::span<const Item> items, const Vocabulary& tables) {
  using enum Name::Kind;
  for (const Item& item : items) {
    if (item.kind == Item::Kind::example) continue;
    const std::string table = tables.table_of(item);
    for (const Row& each : item.rows) {
      add({word, each.name});
      if (!table.empty()) add({row, each.name, table});
    }
    const Path path = path_of(item.name);
    for (const Parameter& parameter : item.parameters) {
      add_type(table.empty() ? last_part(path) : parameter.name, parameter.type);
      if (table.empty()) {
        parameters_.emplace(last_part(path), parameter.name);
        continue;
      }
      add({column, parameter.name, table});
      add({word, parameter.name});
    }
    if (item.is_attachment()) continue;
    const Space space = space_of(item.kind);
    if (space == Space::action || space == Space::option) {
      add({space == Space::action ? action : option, last_part(path)});
    }
    for (std::size_t part = 0; part < path.size(); ++part)
      add({word, std::string(path.part(part))});
    const bool is_input = item.kind == Item::Kind::input;
    if (is_input || (item.kind == Item::Kind::table && !item.key.empty())) {
      add({is_input && !item.shared ? key : shared_key, item.key});
    }
    for (const std::string& taker : {last_part(path), item.key}) {
      add_type(taker, item.type);
      for (const Type& type : item.keys) add_type(taker, type);
    }
  }
}

std::vector<std::string> Vocabulary::tables_taken_by(const std::string& name) const {
  std::vector<std::string> tables;
  for (auto each = takers_.lower_bound({name, ""}); each != takers_.end() && each->first == name;
       ++each) {
    if (tables_.contains(each->second)) tables.push_back(each->second);
  }
  return tables;
}

bool Vocabulary::has_key_under(const Name& key) const {
  const auto next = names_.lower_bound({key.kind, key.text + "."});
  return next != names_.end() && next->kind == key.kind && next->text.starts_with(key.text + ".");
}

std::vector<std::string> Vocabulary::parameters_of(const std::string& name) const {
  std::vector<std::string> parameters;
  const auto [first, end] = parameters_.equal_range(name);
  for (auto each = first; each != end; ++each) parameters.push_back(each->second);
  return parameters;
}

void Mentions::add_row(const std::string& taker, const std::string& word) {
  for (std::string& table : known_.tables_taken_by(taker)) {
    add({Name::Kind::row, word, std::move(table)});
  }
}

void Mentions::add(const Path& path, std::size_t first) {
  for (std::size_t part = first; part < path.size(); ++part) {
    const std::string word(path.part(part));
    if (locals_.contains(word) || find_builtin(word) || word == "old" || word == "row" ||
        word == "key" || word == "owner" || word == "default") {
      continue;
    }
    add({Name::Kind::word, word});
    if (part == 0) continue;
    const std::string before(path.part(part - 1));
    if (known_.table_called(before) == before) add({Name::Kind::row, word, before});
  }
}

void Mentions::add(const Term& term, const std::string& taker) {
  using enum Term::Kind;
  if (term.declares_name()) locals_.insert(term.path.text);
  if (term.kind == name || term.kind == field) add(term.path);
  if (term.is_word() && !locals_.contains(term.path.text)) add_row(taker, term.path.text);
  const bool applies = term.kind == call || term.kind == index;
  for (const Term& operand : term.operands) {
    const bool is_argument = applies && &operand != term.operands.data();
    const bool is_value = term.kind == list || term.kind == conditional || term.kind == named;
    add(operand, is_argument ? taker_in(term) : is_value ? taker : "");
  }
}

void Mentions::add(const Move& move, Name::Kind kind) {
  add({kind, last_part(move.name)});
  for (const Term& argument : move.arguments) add(argument, last_part(move.name));
}

void Mentions::add(const Line& line) {
  if (line.action.name.size() > 0) add(line.action, Name::Kind::action);
  for (const Move& option : line.options) add(option, Name::Kind::option);
  for (const auto* term : {&line.condition, &line.actor, &line.times}) {
    if (*term) add(**term);
  }
  for (const Line& inner : line.body) add(inner);
}

void Mentions::add(const Arm& arm) {
  for (const auto* term : {&arm.low, &arm.high}) {
    if (*term) add(**term);
  }
  add(arm.body);
}

void Mentions::add(const Body& body) {
  for (const Clause& clause : body) {
    if (!clause.name.empty()) locals_.insert(clause.name);
    add(clause.subject);
    const bool sets = clause.kind == Clause::Kind::given || clause.kind == Clause::Kind::assign;
    for (const Term& term : clause.terms) {
      add(term, sets ? taker_in(clause.terms[0]) : last_part(clause.subject));
    }
    for (const Term& term : clause.message.values) add(term);
    for (const auto* term : {&clause.condition, &clause.limit}) {
      if (*term) add(**term);
    }
    for (const Line& line : clause.line) add(line);
    for (const Body& inner : clause.bodies) add(inner);
    for (const Arm& arm : clause.arms) add(arm);
  }
}

void Mentions::add(const Item& item) {
  const auto outer = locals_;
  const bool has_columns = item.kind == Item::Kind::table || item.kind == Item::Kind::extend;
  for (const Parameter& parameter : item.parameters) {
    if (!has_columns) locals_.insert(parameter.name);
    if (parameter.fallback) add(*parameter.fallback, parameter.name);
    for (const Term& term : parameter.type.terms) add(term);
  }
  // An attachment sees the parameters of its subject, which only linking finds.
  for (const std::string& parameter : known_.parameters_of(last_part(item.subject_name))) {
    locals_.insert(parameter);
  }
  add(item.subject_name);
  for (const Term& term : item.type.terms) add(term);
  for (const Type& key : item.keys) {
    for (const Term& term : key.terms) add(term);
  }
  for (const auto* term : {&item.value, &item.condition, &item.per}) {
    if (*term) add(**term, last_part(path_of(item.name)));
  }
  const std::string table = known_.table_of(item);
  if (item.kind == Item::Kind::extend && item.subject_name.size() == 0 && table.empty()) {
    add({Name::Kind::shared_key, item.subject_keyword});
  }
  for (const Row& row : item.rows) {
    for (const auto& [column, formula] : row.cells) {
      add({Name::Kind::column, column, table});
      add(formula, column);
    }
  }
  for (const Line& line : item.lines) add(line);
  add(item.guards);
  add(item.body);
  if (item.arm) add(*item.arm);
  for (const Item& line_rule : item.line_rules) add(line_rule);
  locals_ = outer;
}

std::set<std::string> words_in_formulas(const Item& item) {
  const Vocabulary nothing;
  Mentions mentions(nothing);
  mentions.add(item);
  std::set<std::string> words;
  for (const Name& name : mentions.names()) words.insert(name.text);
  return words;
}

}  // namespace leysim::rules
