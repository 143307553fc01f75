#include "analysis/audit/audited_book.h"

#include <fmt/format.h>

#include <algorithm>

#include "rules/lang/built_in.h"
#include "rules/lang/mentions.h"
#include "rules/lang/names.h"
#include "rules/lang/parse.h"
#include "rules/lang/shelf.h"

namespace leysim::analysis {
namespace {

using BookList = std::vector<const rules::Book*>;

constexpr const char* usual_system = "slots";

std::string entry_of(const rules::Book& book) {
  return book.built_in ? book.name : book.source->name;
}

/// A book is loaded anew beside each set of others, so addresses cannot be compared.
bool is_among(const BookList& books, const rules::Book* book) {
  return std::ranges::any_of(
      books, [&](const rules::Book* each) { return entry_of(*each) == entry_of(*book); });
}

const rules::Book& load_book(const rules::Scenario& library, const Typed& name) {
  return *library.shelf().load({rules::book_request(name.text, name.where)}).front();
}

const rules::Book& load_system(const rules::Scenario& library, const Typed& name) {
  const rules::Book& system = load_book(library, name);
  if (system.is_system) return system;
  std::vector<std::string> systems = rules::built_in_book_names();
  std::erase_if(systems, std::not_fn(rules::is_system_name));
  throw rules::InputError(name.where, fmt::format("`{}` is not a casting system", system.name),
                          rules::suggest(system.name, systems));
}

/// The first built-in system that brings a book which `book` builds on and the usual one lacks.
const rules::Book* system_with_foundations(const rules::Scenario& library, const rules::Book& book,
                                           const rules::Book& usual) {
  for (const std::string& name : rules::built_in_book_names()) {
    if (!rules::is_system_name(name)) continue;
    const rules::Book& system = load_book(library, {name});
    const auto is_wanted = [&](const rules::Book* each) {
      return is_among(book.visible, each) && !is_among(usual.visible, each);
    };
    if (std::ranges::any_of(system.visible, is_wanted)) return &system;
  }
  return nullptr;
}

const rules::Book& choose_system(const rules::Scenario& library, const rules::Book& book,
                                 const std::optional<Typed>& named, AuditedBook& audited) {
  const rules::Book& usual = load_book(library, {usual_system});
  const auto amended = std::ranges::find_if(book.visible, &rules::Book::is_system);
  const bool amends_one = !book.is_system && amended != book.visible.end();
  audited.system_is_fixed = named || amends_one || book.is_system;
  if (named) {
    const rules::Book& system = load_system(library, *named);
    if (!amends_one || is_among(book.visible, &system)) return system;
    throw rules::InputError(named->where,
                            fmt::format("`{}` is written for `{}`", book.name, (*amended)->name),
                            "name no casting system, and it is played under that one");
  }
  if (amends_one) return **amended;
  const rules::Book* fitting =
      book.is_system ? nullptr : system_with_foundations(library, book, usual);
  return fitting != nullptr ? *fitting : usual;
}

void refuse_if_always_there(const rules::Book& book, const rules::Book& system, const Typed& name) {
  if (entry_of(book) == entry_of(system)) {
    throw rules::InputError(name.where,
                            fmt::format("`{}` would be compared with itself", book.name),
                            "name another casting system to compare it with", "same_system");
  }
  if (book.is_library || (!book.is_system && is_among(system.visible, &book))) {
    throw rules::InputError(
        name.where, fmt::format("other books build on `{}`, so it cannot be left out", book.name),
        "audit a house rule that changes it, an add-on or a casting system");
  }
}

BookFamily family_of(const rules::Scenario& library, const rules::Book& book,
                     const rules::Book& system, AuditedBook& audited) {
  const BookList& ordinary = load_book(library, {usual_system}).visible;
  BookFamily family{&book, {&book}, system.visible};
  const bool is_house_rule = !book.built_in && !book.is_system;
  for (const rules::Book* used : is_house_rule ? book.uses : book.visible) {
    if (is_among(family.sources, used) || used->is_library) continue;
    if (is_house_rule && !used->is_system && !is_among(family.without, used)) {
      audited.companions.push_back(entry_of(*used));
      std::ranges::copy(used->visible, std::back_inserter(family.without));
    }
    if (!is_among(ordinary, used) && (is_house_rule || family.is_new(used)))
      family.sources.push_back(used);
  }
  return family;
}

}  // namespace

bool BookFamily::is_new(const rules::Book* book) const {
  return !book->is_library && !is_among(without, book);
}

std::map<std::string, bool> BookFamily::rows_of(std::string_view table) const {
  std::map<std::string, bool> rows;
  for (const rules::Book* book : audited->visible) {
    for (const rules::Item& item : book->items) {
      const rules::Item* declared = item.kind == rules::Item::Kind::extend ? item.subject : &item;
      if (declared == nullptr || declared->name != table) continue;
      for (const rules::Row& row : item.rows) {
        bool& is_new_row = rows.try_emplace(rules::normalise(row.name), true).first->second;
        is_new_row = is_new_row && is_new(book);
      }
    }
  }
  return rows;
}

std::set<std::string> words_in(const rules::Item& item) {
  std::set<std::string> words = rules::words_in_formulas(item);
  for (const rules::Row& row : item.rows) words.insert(rules::normalise(row.name));
  return words;
}

std::set<std::string> words_in(const rules::Book& book) {
  std::set<std::string> words;
  for (const rules::Item& item : book.items) {
    if (item.kind != rules::Item::Kind::example) words.merge(words_in(item));
  }
  return words;
}

std::vector<rules::Item> working_examples(const rules::Book& book) {
  std::vector<rules::Item> examples;
  for (const rules::Item& item : book.items) {
    if (item.kind != rules::Item::Kind::example) continue;
    if (examples.emplace_back(rules::whole_example(item)).expected_error) examples.pop_back();
  }
  return examples;
}

rules::Node keys_of_example(const rules::Item& example) {
  rules::Node keys;
  for (const rules::Snippet& line : example.settings)
    merge(keys, rules::parse_toml(line.text, line.where));
  return keys;
}

AuditedBook read_audited_book(const rules::Scenario& library, const Typed& name,
                              const std::optional<Typed>& named_system) {
  const rules::Book& book = load_book(library, name);
  AuditedBook audited{.name = book.name, .entry = entry_of(book), .is_system = book.is_system};
  const rules::Book& system = choose_system(library, book, named_system, audited);
  refuse_if_always_there(book, system, name);
  audited.system = entry_of(system);

  const BookFamily family = family_of(library, book, system, audited);
  audited.abilities = abilities_of(family);
  audited.provisions = provisions_for(family, audited.abilities);
  const std::set<std::string> words = words_in(book);
  for (const auto& [spell, is_new] : family.rows_of("spells")) {
    if (!book.built_in && !is_new && words.contains(spell)) audited.spells.push_back(spell);
  }
  for (const rules::Item& item : book.items) {
    audited.has_rules = audited.has_rules || item.kind != rules::Item::Kind::example;
    if (item.subject == nullptr || !item.is_attachment() || item.subject->book == &book) continue;
    std::string amended = rules::qualified_name(*item.subject);
    if (std::ranges::count(audited.changes, amended) == 0)
      audited.changes.push_back(std::move(amended));
  }
  return audited;
}

}  // namespace leysim::analysis
