#include "rules/lang/shelf.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "rules/lang/checker.h"
#include "rules/lang/linker.h"
#include "rules/lang/names.h"
#include "rules/lang/parse.h"

namespace leysim::rules {
namespace {

constexpr std::size_t most_books = 200;
constexpr std::size_t most_loads_kept = 500;

/// The others only describe, list or test.
bool can_act_on_a_row(const Item& item) {
  using enum Item::Kind;
  const bool holds_rows = item.kind == table || !item.rows.empty();
  return !holds_rows && item.kind != example && item.kind != tactics && item.kind != input;
}

}  // namespace

/// One try at `load`, with one selection from the library. The Shelf takes its books only when all
/// of them are sound.
class Shelf::Loading {
 public:
  Loading(Shelf& shelf, Set set, const Selection& selection)
      : shelf_(shelf), built_in_(shelf.built_in_), set_(std::move(set)), selection_(selection) {}

  const Book* get(const Use& use, bool may_be_users) {
    if (use.is_path) return from_file(use);
    if (const Book* book = may_be_users ? users_book(use.name) : nullptr) return book;
    if (const Book* book = built_in(use.name)) return book;
    throw InputError(use.where, fmt::format("unknown book `{}`", use.name),
                     suggest(use.name, built_in_book_names()) +
                         " (a book of your own is a path, such as \"./mine.rules\")",
                     "unknown_book");
  }

  /// `books` and all that they use, parsed but perhaps not linked.
  std::vector<const Book*> with_uses(std::vector<const Book*> books) {
    books.push_back(built_in("core"));
    // Finding a book's uses parses more books, so the list grows as it is walked.
    for (std::size_t done = 0; done < fresh_.size();) find_uses(*fresh_[done++]);
    std::vector<const Book*> all;
    for (std::size_t done = 0; done < books.size(); ++done) {
      if (std::ranges::count(all, books[done]) > 0) continue;
      all.push_back(books[done]);
      books.insert(books.end(), all.back()->uses.begin(), all.back()->uses.end());
    }
    return all;
  }

  /// The ordinary built-in books are the same under every selection.
  void keep_ordinary_books() {
    const auto ordinary = std::ranges::stable_partition(
        fresh_, [](const auto& book) { return !book->built_in || book->is_library; });
    keep({ordinary.begin(), ordinary.end()}, {});
    fresh_.erase(ordinary.begin(), ordinary.end());
    shelf_.built_in_ = built_in_;
  }

  Set finish() {
    std::vector<std::string> library_rows;
    for (const auto* rows : {&selection_.entries, &selection_.hidden_rows}) {
      std::ranges::transform(*rows, std::back_inserter(library_rows), &Name::text);
    }
    keep(fresh_, library_rows);
    return set_;
  }

 private:
  void keep(std::span<std::unique_ptr<Book>> books, std::span<const std::string> library_rows) {
    link(books, *built_in("core"));
    std::vector<Diagnostic> errors;
    for (const auto& book : books) {
      // An ordinary built-in book is the same in every scenario, and is checked with its examples.
      if (!book->built_in || book->is_library) check_book(*book, library_rows, errors);
    }
    if (!errors.empty()) throw InputError(std::move(errors));
    std::ranges::move(books, std::back_inserter(shelf_.books_));
  }

  const Book* from_file(const Use& use) {
    const SourcePtr source = shelf_.read(use.name, use.where);
    if (set_.by_file.contains(source->name)) return set_.by_file[source->name];
    if (set_.by_file.size() >= most_books) {
      throw InputError(use.where, fmt::format("more than {} books", most_books), "merge some");
    }
    fresh_.push_back(parse_book(source));
    return set_.by_file[source->name] = fresh_.back().get();
  }

  const Book* users_book(const std::string& name) const {
    for (const auto& [file, book] : set_.by_file) {
      if (book->name == name) return book;
    }
    return nullptr;
  }

  const Book* built_in(const std::string& name) {
    if (built_in_.contains(name)) return built_in_[name];
    if (set_.libraries.contains(name)) return set_.libraries[name];
    const bool is_library = is_library_name(name);
    auto book = is_library ? take_from_library(name, selection_) : parse_built_in(name);
    if (book == nullptr) return nullptr;
    fresh_.push_back(std::move(book));
    return (is_library ? set_.libraries : built_in_)[name] = fresh_.back().get();
  }

  void find_uses(Book& book) {
    for (const Use& use : book.use_lines) {
      const Book* used = get(use, !book.built_in);
      book.uses.push_back(used == &book ? get(use, false) : used);
    }
    for (const auto& [file, lender] : selection_.borrowings) {
      if (!book.built_in && file == book.source->name) book.uses.push_back(built_in(lender));
    }
    // A house rule uses each book that it amends, without having to say so.
    for (const Item& item : book.items) {
      if (item.kind < Item::Kind::change || item.subject_name.size() < 2) continue;
      const std::string name(item.subject_name.part(0));
      const Book* amended = book.built_in ? nullptr : users_book(name);
      if (amended == nullptr || amended == &book) amended = built_in(name);
      if (amended != nullptr) book.uses.push_back(amended);
    }
    if (book.built_in && !book.is_library && std::ranges::any_of(book.uses, &Book::is_library)) {
      throw InputError(book.where, "a built-in book that uses a library must be one itself",
                       "give the library an `open` rule or an event");
    }
  }

  Shelf& shelf_;
  std::map<std::string, const Book*> built_in_;
  Set set_;
  const Selection& selection_;
  std::vector<std::unique_ptr<Book>> fresh_;
};

std::vector<const Book*> Shelf::load(const std::vector<Use>& requests, const Wishes& wishes) {
  const std::scoped_lock lock(mutex_);
  if (wishes.wording.empty()) return load_afresh(requests, wishes);
  std::vector<std::string> names;
  names.reserve(requests.size());
  for (const Use& use : requests)
    names.push_back(use.is_path ? "/" + read(use.name, use.where)->name : use.name);
  auto key = std::tuple(std::move(names), wishes.wording, wishes.own);
  if (const auto found = loads_.find(key); found != loads_.end()) return found->second;
  if (loads_.size() >= most_loads_kept) loads_.clear();
  return loads_.emplace(std::move(key), load_afresh(requests, wishes)).first->second;
}

std::vector<const Book*> Shelf::load_afresh(const std::vector<Use>& requests,
                                            const Wishes& wishes) {
  std::pair<std::set<std::string>, Selection> key;
  for (const Use& use : requests) {
    if (use.is_path) key.first.insert(read(use.name, use.where)->name);
  }
  while (true) {
    Loading loading(*this, sets_[key], key.second);
    std::vector<const Book*> books(requests.size());
    for (const bool paths : {true, false}) {
      for (std::size_t i = 0; i < requests.size(); ++i) {
        if (requests[i].is_path == paths) books[i] = loading.get(requests[i], true);
      }
    }
    for (const std::string& name : key.second.books) books.push_back(loading.get({name}, false));
    const std::vector<const Book*> all = loading.with_uses(books);
    loading.keep_ordinary_books();
    if (widen(key.second, all, wishes)) continue;
    sets_[key] = loading.finish();
    return books;
  }
}

const Shelf::Outline& Shelf::outline_of(const SourcePtr& source) {
  const std::scoped_lock lock(mutex_);
  const auto [outline, is_new] = outlines_.try_emplace(source->name);
  if (is_new) {
    const auto book = parse_book(source);
    Vocabulary declared;
    declared.add(book->items, declared);
    outline->second = {
        {declared.names().begin(), declared.names().end()}, book->use_lines, book->is_system};
  }
  return outline->second;
}

std::vector<Name> Shelf::names_in_files(std::vector<Use> requests) {
  const std::scoped_lock lock(mutex_);
  std::vector<Name> names;
  std::set<std::string> seen;
  for (std::size_t done = 0; done < requests.size() && seen.size() < most_books; ++done) {
    if (!requests[done].is_path) continue;
    try {
      const SourcePtr source = read(requests[done].name, requests[done].where);
      if (!seen.insert(source->name).second) continue;
      const Outline& outline = outline_of(source);
      std::ranges::copy(outline.names, std::back_inserter(names));
      std::ranges::copy(outline.uses, std::back_inserter(requests));
    } catch (const InputError&) {
      continue;
    }
  }
  return names;
}

bool Shelf::names_a_system(const Use& request) {
  if (!request.is_path) return is_system_name(request.name);
  try {
    return outline_of(read(request.name, request.where)).is_system;
  } catch (const InputError&) {
    return false;
  }
}

const Book& Shelf::core() { return *load({{"core"}}).front(); }

std::vector<const Book*> Shelf::all_built_in() {
  std::vector<Use> requests;
  for (std::string& name : built_in_book_names()) requests.push_back({std::move(name)});
  std::vector<const Book*> books = load(requests, {.wants_everything = true});
  books.resize(requests.size());
  return books;
}

const std::set<std::string>& Shelf::words_in_rules(const Book& book) {
  const std::scoped_lock lock(mutex_);
  const auto [entry, is_new] = words_.try_emplace(&book);
  if (!is_new) return entry->second;
  for (const Item& item : book.items) {
    if (can_act_on_a_row(item)) entry->second.merge(words_in_formulas(item));
  }
  return entry->second;
}

SourcePtr Shelf::read(const std::string& path, const Location& wanted_by) {
  const std::scoped_lock lock(mutex_);
  const std::filesystem::path from = wanted_by.source ? wanted_by.source->name : "";
  const std::string full = (from.parent_path() / path).lexically_normal().string();
  try {
    if (!files_.contains(full)) files_.emplace(full, reader_(full, wanted_by));
  } catch (const InputError&) {
    // TOML has made a control character of the backslash in ".\new.rules".
    if (path.find_first_of("\\\b\t\n\f\r") == std::string::npos) throw;
    throw InputError(wanted_by, "this path is written with backslashes",
                     "write / in place of each \\");
  }
  return files_.at(full);
}

std::vector<SourcePtr> Shelf::files_read() {
  const std::scoped_lock lock(mutex_);
  std::vector<SourcePtr> sources;
  sources.reserve(files_.size());
  for (const auto& [path, source] : files_) sources.push_back(source);
  return sources;
}

Use book_request(const std::string& entry, const Location& where) {
  const bool is_path = entry.find_first_of("./") != std::string::npos;
  return {is_path ? entry : normalise(entry), is_path, where};
}

}  // namespace leysim::rules
