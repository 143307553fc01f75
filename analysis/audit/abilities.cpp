// Finds what a book offers players, and from its examples, how a line of tactics would use it.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "analysis/audit/audited_book.h"
#include "rules/lang/line_words.h"
#include "rules/lang/parse.h"

namespace leysim::analysis {
namespace {

using ItemKind = rules::Item::Kind;

constexpr std::size_t most_forms = 3;

bool is_offer(const rules::Item& item) {
  return !item.hidden && (item.kind == ItemKind::action || item.kind == ItemKind::option ||
                          item.kind == ItemKind::reaction);
}

bool names_table(const rules::Parameter& parameter, std::string_view table) {
  return parameter.type.kind == rules::Type::Kind::member &&
         parameter.type.terms[0].path.text == table;
}

Ability::Kind kind_of(const rules::Item& item) {
  if (item.kind == ItemKind::option) return Ability::Kind::option;
  if (item.kind == ItemKind::reaction) return Ability::Kind::reaction;
  return item.parameters.size() == 1 && names_table(item.parameters[0], "spells")
             ? Ability::Kind::spell_action
             : Ability::Kind::action;
}

void add_form(Ability& ability, const std::string& arguments) {
  std::string form =
      arguments.empty() ? ability.name : fmt::format("{}({})", ability.name, arguments);
  if (ability.forms.size() < most_forms && std::ranges::count(ability.forms, form) == 0)
    ability.forms.push_back(std::move(form));
}

void learn_from(const rules::Line& line, Ability& ability) {
  const auto learn = [&](const rules::Move& move) {
    if (move.name.text != ability.name) return false;
    // Someone whom the example names is not in the audit's games, and fails there.
    if (ability.forms.empty() || ability.forms.front() != ability.name)
      add_form(ability, rules::arguments_in_words(move));
    return true;
  };
  if (ability.kind == Ability::Kind::option) {
    std::ranges::for_each(line.options, learn);
  } else if (learn(line.action) && line.condition && ability.condition.empty() &&
             ability.kind == Ability::Kind::action &&
             !line.condition->source.starts_with("round")) {
    ability.condition = line.condition->source;
  }
}

void learn_from(const rules::Item& example, Ability& ability) {
  for (const rules::Clause& clause : example.body) {
    if (clause.kind == rules::Clause::Kind::perform) learn_from(clause.line.front(), ability);
  }
  const rules::Node keys = keys_of_example(example);
  if (const rules::Node* tactics = keys.find("tactics")) {
    for (const rules::Line& line : rules::parse_tactics({tactics->text, tactics->where}))
      learn_from(line, ability);
  }
}

/// For values that no example shows: small numbers, the caster, or a table's first rows.
void guess_forms(const rules::Item& item, const BookFamily& family, Ability& ability) {
  for (std::size_t guess = 0; guess < most_forms; ++guess) {
    std::vector<std::string> values;
    for (const rules::Parameter& parameter : item.parameters) {
      if (parameter.fallback) break;
      if (parameter.type.kind == rules::Type::Kind::truth) {
        values.emplace_back(guess == 0 ? "true" : "false");
      } else if (parameter.type.kind != rules::Type::Kind::member) {
        values.push_back(std::to_string(1 + 2 * guess));
      } else if (const auto rows = family.rows_of(parameter.type.terms[0].path.text);
                 guess < rows.size()) {
        values.push_back(std::next(rows.begin(), static_cast<std::ptrdiff_t>(guess))->first);
      } else if (names_table(parameter, "actors")) {
        values.emplace_back("self");
      } else {
        return;
      }
    }
    add_form(ability, fmt::format("{}", fmt::join(values, ", ")));
  }
}

Ability ability_from(const rules::Item& item, const BookFamily& family) {
  Ability ability{.kind = kind_of(item), .name = item.name, .is_new = family.is_new(item.book)};
  std::vector<std::string_view> needs;
  for (const rules::Clause& guard : item.guards) {
    if (guard.kind != rules::Clause::Kind::refuse) needs.push_back(guard.terms[0].source);
  }
  ability.needs = fmt::format("{}", fmt::join(needs, " and "));
  if (ability.kind == Ability::Kind::spell_action || item.parameters.empty() ||
      item.parameters.front().fallback) {
    ability.forms = {ability.name};
  }
  for (const rules::Book* book : {family.audited, item.book}) {
    for (const rules::Item& example : working_examples(*book)) learn_from(example, ability);
  }
  if (ability.forms.empty()) guess_forms(item, family, ability);
  return ability;
}

}  // namespace

std::vector<const rules::Item*> offered_items(const BookFamily& family) {
  std::vector<const rules::Item*> items;
  const auto add = [&](const rules::Item& item) {
    if (is_offer(item) && std::ranges::count(items, &item) == 0) items.push_back(&item);
  };
  for (const rules::Book* book : family.sources) std::ranges::for_each(book->items, add);
  if (family.audited->built_in) return items;

  // A house rule may also change an ordinary option, itself or through the feat that it takes.
  std::set<std::string> feats = words_in(*family.audited);
  const auto known_feats = family.rows_of("feat_list");
  std::erase_if(feats, [&](const std::string& word) { return !known_feats.contains(word); });
  for (const rules::Book* book : family.audited->visible) {
    for (const rules::Item& item : book->items) {
      if (item.kind != ItemKind::option || book->name == "casting") continue;
      const std::set<std::string> words = words_in(item);
      const auto is_named = [&](const std::string& feat) { return words.contains(feat); };
      if (std::ranges::any_of(feats, is_named) ||
          std::ranges::count(family.audited->items, &item, &rules::Item::subject) > 0) {
        add(item);
      }
    }
  }
  return items;
}

std::vector<Ability> abilities_of(const BookFamily& family) {
  std::vector<Ability> abilities;
  for (const rules::Item* item : offered_items(family))
    abilities.push_back(ability_from(*item, family));
  // The rows of a built-in book only give prices or bans to spells that the library has.
  if (family.audited->built_in) return abilities;
  for (const auto& [spell, is_new] : family.rows_of("spells")) {
    if (is_new) abilities.push_back({Ability::Kind::spell, spell, {spell}});
  }
  return abilities;
}

}  // namespace leysim::analysis
