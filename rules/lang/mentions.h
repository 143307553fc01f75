// What a scenario or a book names, set against what some books declare. It works on text that is
// not linked yet, and so goes by spelling alone.
#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "rules/lang/book.h"

namespace leysim::rules {

struct Name {
  enum class Kind : std::uint8_t { word, action, option, key, shared_key, column, row };

  Kind kind = Kind::word;
  std::string text;
  std::string table;  ///< Of a column or a row.

  auto operator<=>(const Name&) const = default;
};

/// The names that some items declare.
class Vocabulary {
 public:
  /// `tables` knows the table that an entry among the items is for.
  void add(std::span<const Item> items, const Vocabulary& tables);
  void add_tables(std::span<const Item> items);
  void add(Name name) { names_.insert(std::move(name)); }

  bool has(const Name& name) const { return names_.contains(name); }
  /// Whether some key goes on from this one, as `saves.will` does from `saves`.
  bool has_key_under(const Name& key) const;
  const std::set<Name>& names() const { return names_; }
  /// The table with this name or scenario key; empty if there is none.
  std::string table_called(const std::string& word) const;
  /// The table that an item declares or extends; empty for any other item.
  std::string table_of(const Item& item) const;
  /// The tables whose rows an action, rule, key or column of this name takes.
  std::vector<std::string> tables_taken_by(const std::string& name) const;
  std::vector<std::string> parameters_of(const std::string& name) const;

 private:
  void add_type(const std::string& taker, const Type& type);

  std::set<Name> names_;
  std::map<std::string, std::string> tables_;
  std::set<std::pair<std::string, std::string>> takers_;
  std::multimap<std::string, std::string> parameters_;
};

/// Collects the names in a user's text.
class Mentions {
 public:
  explicit Mentions(const Vocabulary& known) : known_(known) {}

  const Vocabulary& known() const { return known_; }
  const std::set<Name>& names() const { return names_; }

  void add(Name name) { names_.insert(std::move(name)); }
  /// A word that stands where `taker` wants a value.
  void add_row(const std::string& taker, const std::string& word);
  void add(const Term& term, const std::string& taker = {});
  void add(const Line& line);
  void add(const Item& item);

 private:
  void add(const Body& body);
  void add(const Path& path, std::size_t first = 0);
  void add(const Move& move, Name::Kind kind);
  void add(const Arm& arm);

  const Vocabulary& known_;
  std::set<Name> names_;
  std::set<std::string, std::less<>> locals_;
};

/// Every word in the item's formulas.
std::set<std::string> words_in_formulas(const Item& item);

}  // namespace leysim::rules
