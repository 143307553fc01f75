// Works out the place, keys and feats that a book needs in order to come into play.
#include <algorithm>
#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/split.hpp>

#include "analysis/audit/audited_book.h"

namespace leysim::analysis {
namespace {

/// A built-in book is taken to need a key that one of its examples in so many sets.
constexpr std::size_t examples_per_setting = 4;
constexpr std::int64_t usual_guess = 3;

bool is_off_by_default(const rules::Item& input) {
  return input.kind == rules::Item::Kind::input && !input.hidden && input.keys.empty() &&
         input.type.kind != rules::Type::Kind::formula && input.value &&
         (input.value->source == "false" || input.value->source == "0");
}

const rules::Node* node_at(const rules::Node& keys, const std::string& key) {
  const rules::Path path = rules::path_of(key);
  const rules::Node* node = &keys;
  for (std::size_t i = 0; node != nullptr && i < path.size(); ++i) node = node->find(path.part(i));
  return node;
}

/// What a book's examples set an input to, other than its default.
class ExampleValues {
 public:
  ExampleValues(const rules::Book& book, const rules::Item& input) {
    for (const rules::Item& example : working_examples(book)) {
      ++examples_;
      const rules::Node keys = keys_of_example(example);
      const rules::Node* value = node_at(keys, input.key);
      if (value != nullptr && value->integer != 0) values_.push_back(value->to_toml());
    }
  }

  bool empty() const { return values_.empty(); }
  bool is_usual() const { return !empty() && values_.size() * examples_per_setting >= examples_; }
  const std::string& commonest() const {
    return *std::ranges::max_element(
        values_, {}, [&](const std::string& value) { return std::ranges::count(values_, value); });
  }

 private:
  std::vector<std::string> values_;
  std::size_t examples_ = 0;
};

std::string value_that_switches_on(const rules::Item& input, const rules::Book& audited) {
  for (const rules::Book* book : {&audited, input.book}) {
    if (const ExampleValues seen(*book, input); !seen.empty()) return seen.commonest();
  }
  if (input.type.kind == rules::Type::Kind::truth) return "true";
  const bool has_top = input.type.kind == rules::Type::Kind::range &&
                       input.type.terms[1].kind == rules::Term::Kind::number;
  return std::to_string(has_top ? std::min(usual_guess, input.type.terms[1].number) : usual_guess);
}

bool relies_on(const rules::Item& item, const rules::Item& input) {
  const rules::Path name = rules::path_of(input.name);
  return item.kind != rules::Item::Kind::example &&
         item.source.find(input.name) != std::string_view::npos &&
         words_in(item).contains(std::string(name.part(name.size() - 1)));
}

bool is_needed(const rules::Item& input, const BookFamily& family,
               const std::vector<const rules::Item*>& offered) {
  const rules::Book& audited = *family.audited;
  if (!input.book->built_in) return true;
  if (!audited.built_in && input.key.starts_with("place.")) {
    const auto wants_it = [&](const rules::Item& item) {
      return relies_on(item, input) &&
             item.source.find("not " + input.name) == std::string_view::npos;
    };
    if (std::ranges::any_of(audited.items, wants_it)) return true;
  }
  if (input.book->is_system || std::ranges::count(family.sources, input.book) == 0) return false;
  const auto is_refused_without = [&](const rules::Item* item) {
    return std::ranges::any_of(item->guards, [&](const rules::Clause& guard) {
      return guard.kind == rules::Clause::Kind::refuse && guard.condition &&
             guard.condition->source == "not " + input.name;
    });
  };
  return (input.shared && ExampleValues(*input.book, input).is_usual()) ||
         std::ranges::any_of(offered, is_refused_without);
}

std::set<std::string> words_that_may_be_feats(const BookFamily& family,
                                              const std::vector<const rules::Item*>& offered,
                                              const std::vector<Ability>& abilities) {
  std::set<std::string> words;
  for (const rules::Book* book : family.sources) {
    // A feat that came with a casting system would be taken for the system's own doing.
    if (book->is_system) continue;
    if (!book->built_in) words.merge(words_in(*book));
    for (const rules::Item& item : book->items) {
      if (item.kind == rules::Item::Kind::extend && !item.rows.empty()) words.merge(words_in(item));
    }
  }
  for (const rules::Item* item : offered) words.merge(words_in(*item));
  for (const Ability& ability : abilities) {
    for (const std::string& form : ability.forms) {
      std::set<std::string> in_form;
      words.merge(boost::split(in_form, form, boost::is_any_of("(), ")));
    }
  }
  return words;
}

}  // namespace

Provisions provisions_for(const BookFamily& family, const std::vector<Ability>& abilities) {
  const std::vector<const rules::Item*> offered = offered_items(family);
  Provisions given;
  for (const rules::Book* book : family.audited->visible) {
    for (const rules::Item& input : book->items) {
      if (!is_off_by_default(input) || !is_needed(input, family, offered)) continue;
      (input.shared ? given.shared_keys : given.caster_keys)[input.key] =
          value_that_switches_on(input, *family.audited);
    }
  }
  const std::set<std::string> words = words_that_may_be_feats(family, offered, abilities);
  for (const auto& [feat, is_new] : family.rows_of("feat_list")) {
    if (!words.contains(feat)) continue;
    given.feats.insert(feat);
    if (is_new) given.new_feats.insert(feat);
  }
  return given;
}

}  // namespace leysim::analysis
