// What an audit works out from a book's text: what must be beside it, and what it offers players.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "analysis/studies/axis.h"
#include "rules/lang/book.h"
#include "rules/scenario/scenario.h"

namespace leysim::analysis {

/// Something that a line of tactics can name, and that no template knows.
struct Ability {
  enum class Kind : std::uint8_t { action, spell_action, reaction, option, spell };

  Kind kind = Kind::action;
  std::string name;
  /// As tactics would write it, with values: "fuel(maximize_spell)". Empty if none are known.
  std::vector<std::string> forms;
  std::string condition;  ///< The `if` that the book's examples give it.
  std::string needs;      ///< What it `requires`, as written.
  bool is_new = true;     ///< Otherwise it is there without the audited book too.
};

/// What the audit gives every game so that the book can come into play. Values are TOML.
struct Provisions {
  std::map<std::string, std::string> shared_keys, caster_keys;
  std::set<std::string> feats;
  std::set<std::string> new_feats;  ///< Those of `feats` that exist only with the book.
};

struct AuditedBook {
  std::string name;
  std::string entry;  ///< As `books` lists it.
  bool is_system = false;
  /// The casting system of the games without the book, unless a scenario has its own.
  std::string system;
  bool system_is_fixed = false;         ///< No scenario's own will do.
  std::vector<std::string> companions;  ///< The add-ons that it builds on, as `books` lists them.
  Provisions provisions;
  std::vector<Ability> abilities;
  std::vector<std::string> spells;   ///< Existing spells that a house rule names.
  std::vector<std::string> changes;  ///< The items that it amends.
  bool has_rules = false;            ///< Anything but examples.
};

/// `system` is the one that the user chose. Throws InputError.
AuditedBook read_audited_book(const rules::Scenario& library, const Typed& book,
                              const std::optional<Typed>& system);

/// The audited book among the others that it can see.
struct BookFamily {
  const rules::Book* audited = nullptr;
  /// It, and the books under it that an ordinary game would not have.
  std::vector<const rules::Book*> sources;
  std::vector<const rules::Book*> without;  ///< Those that the games without it load.

  bool is_new(const rules::Book* book) const;
  /// The rows of a table in the books that it can see, each with whether it is new.
  std::map<std::string, bool> rows_of(std::string_view table) const;
};

/// Every word in the item's formulas, and the names of the rows that it writes.
std::set<std::string> words_in(const rules::Item& item);
/// The same for a whole book, without its examples.
std::set<std::string> words_in(const rules::Book& book);

/// Those of a book's examples that expect no error.
std::vector<rules::Item> working_examples(const rules::Book& book);
/// An example's `with` lines.
rules::Node keys_of_example(const rules::Item& example);

/// The actions, options and reactions that the family offers.
std::vector<const rules::Item*> offered_items(const BookFamily& family);
std::vector<Ability> abilities_of(const BookFamily& family);
Provisions provisions_for(const BookFamily& family, const std::vector<Ability>& abilities);

}  // namespace leysim::analysis
