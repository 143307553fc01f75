// What the lowering needs to know of one variant: who plays, by which books, with what inputs.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "rules/compiled.h"
#include "rules/lang/book.h"

namespace leysim::rules {

/// An input's value as the scenario states it.
struct Given {
  std::string key;   ///< In full: "caster.aramil.level".
  std::string text;  ///< As written.
  Location key_where;
  Term value;
  /// It was typed for this scenario's sake, and is no mere part of a character's description.
  bool should_matter = false;
};

/// By file and place, since an order by address would differ from one build to another.
struct InWrittenOrder {
  static auto place_of(const Item* item) {
    const Location& where = item->where;
    return std::tie(where.source->built_in, where.source->name, where.line, where.column);
  }
  bool operator()(const Item* a, const Item* b) const { return place_of(a) < place_of(b); }
};

/// By input, and then by the name of its key; that is empty for an input with no keys.
using Givens = std::map<const Item*, std::map<std::string, Given>, InWrittenOrder>;

struct ActorSetup {
  std::string name;   ///< As it is shown.
  std::string group;  ///< The name of its table in the scenario, which a group of foes shares.
  bool is_caster = true;
  Location where;
  std::vector<const Book*> books;      ///< All that apply to it, by name.
  std::vector<const Book*> own_books;  ///< Those that it lists itself.
  std::vector<const Item*> changes;    ///< From its own `rules`.
  Givens inputs;
  const std::vector<Line>* tactics = nullptr;
  /// Lines that come ahead of its own, or of those that the books give it.
  const std::vector<Line>* added_tactics = nullptr;
  std::vector<Move> always_with;  ///< Options for each line of its tactics that can have them.

  /// "caster.aramil"
  std::string key() const { return (is_caster ? "caster." : "foe.") + group; }
};

struct SceneSetup {
  std::string name;
  Givens inputs;
};

/// Items with no book are written in the scenario. A Setup cannot be copied, as it points into
/// itself.
struct Setup {
  Setup() = default;
  Setup(Setup&&) = default;
  Setup& operator=(Setup&&) = default;

  std::string variant;
  const Book* core = nullptr;
  std::vector<const Book*> loaded;        ///< Every book that anything can name, by name.
  std::vector<const Book*> common_books;  ///< Those that apply when no one is acting.
  std::vector<ActorSetup> actors;         ///< Casters first.
  std::vector<SceneSetup> scenes;         ///< The first holds the shared inputs.
  std::vector<const Item*> changes;       ///< From `[rules]`.
  std::vector<const Item*> rows;          ///< Extensions of tables.
  std::vector<const Item*> metrics;
  std::optional<std::vector<Line>> plan;
  std::vector<std::string> intended;
  std::vector<SetupWarning> setup_warnings;  ///< About the keys themselves.
  std::vector<RuleInfo> left_out;            ///< What monsters can do that is not played.
  /// For hints on which book to load.
  std::function<std::vector<const Book*>()> built_in_books;
  std::function<const std::set<std::string>&(const Book&)> words_in_book;  ///< Those of its rules.

  // What the fields above point into.
  std::unique_ptr<Book> own_names;  ///< It has no items, only the scenario's actors and rows.
  std::deque<std::string> texts;
  std::deque<Item> items;
  std::deque<std::vector<Line>> tactics;
};

}  // namespace leysim::rules
