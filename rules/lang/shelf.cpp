#include "rules/lang/shelf.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "rules/embedded_file.h"
#include "rules/lang/checker.h"
#include "rules/lang/linker.h"
#include "rules/lang/names.h"
#include "rules/lang/parse.h"

namespace leysim {
std::span<const rules::EmbeddedFile> embedded_books();
}

namespace leysim::rules {
namespace {

constexpr std::size_t most_books = 200;

/// A built-in book is one file, NAME.rules, or all the files in the folder NAME.
std::string_view book_of(const EmbeddedFile& file) {
  return file.name.substr(0, file.name.find_first_of("/."));
}

/// Null if there is no such book. In a folder, NAME.rules comes first and speaks for the book.
std::unique_ptr<Book> parse_built_in(const std::string& name) {
  std::vector<EmbeddedFile> files;
  std::ranges::copy_if(embedded_books(), std::back_inserter(files),
                       [&](const EmbeddedFile& file) { return book_of(file) == name; });
  const std::string opening = fmt::format("{0}/{0}.rules", name);
  std::ranges::stable_partition(files, [&](const auto& file) { return file.name == opening; });
  std::unique_ptr<Book> book;
  for (const EmbeddedFile& file : files) {
    auto part = parse_book(std::make_shared<const Source>(
        Source{std::string(file.name), std::string(file.text), true}));
    if (book == nullptr) {
      book = std::move(part);
      continue;
    }
    std::ranges::move(part->use_lines, std::back_inserter(book->use_lines));
    std::ranges::move(part->items, std::back_inserter(book->items));
  }
  return book;
}

}  // namespace

/// One call of `load`. The Shelf takes its books only when all of them are sound.
class Shelf::Loading {
 public:
  Loading(Shelf& shelf, std::map<std::string, const Book*> by_file)
      : shelf_(shelf), built_in_(shelf.built_in_), by_file_(std::move(by_file)) {}

  const Book* get(const Use& use, bool may_be_users) {
    if (use.is_path) return from_file(use);
    if (const Book* book = may_be_users ? users_book(use.name) : nullptr) return book;
    if (const Book* book = built_in(use.name)) return book;
    throw InputError(use.where, fmt::format("unknown book `{}`", use.name),
                     suggest(use.name, built_in_book_names()) +
                         " (a book of your own is a path, such as \"./mine.rules\")");
  }

  void finish(const std::string& set_key) {
    const Book* core = built_in("core");
    // Finding a book's uses parses more books, so the list grows as it is walked.
    for (std::size_t done = 0; done < fresh_.size();) find_uses(*fresh_[done++]);
    link(fresh_, *core);
    std::vector<Diagnostic> errors;
    for (const auto& book : fresh_) check_book(*book, errors);
    if (!errors.empty()) throw InputError(std::move(errors));
    std::ranges::move(fresh_, std::back_inserter(shelf_.books_));
    shelf_.built_in_ = built_in_;
    shelf_.user_books_[set_key] = by_file_;
  }

 private:
  const Book* from_file(const Use& use) {
    const SourcePtr source = shelf_.read(use.name, use.where);
    if (by_file_.contains(source->name)) return by_file_[source->name];
    if (by_file_.size() >= most_books) {
      throw InputError(use.where, fmt::format("more than {} books", most_books), "merge some");
    }
    fresh_.push_back(parse_book(source));
    return by_file_[source->name] = fresh_.back().get();
  }

  const Book* users_book(const std::string& name) const {
    for (const auto& [file, book] : by_file_) {
      if (book->name == name) return book;
    }
    return nullptr;
  }

  const Book* built_in(const std::string& name) {
    if (built_in_.contains(name)) return built_in_[name];
    auto book = parse_built_in(name);
    if (book == nullptr) return nullptr;
    fresh_.push_back(std::move(book));
    fresh_.back()->built_in = true;
    return built_in_[name] = fresh_.back().get();
  }

  void find_uses(Book& book) {
    for (const Use& use : book.use_lines) {
      const Book* used = get(use, !book.built_in);
      book.uses.push_back(used == &book ? get(use, false) : used);
    }
    // A house rule uses each book that it amends, without having to say so.
    for (const Item& item : book.items) {
      if (item.kind < Item::Kind::change || item.subject_name.size() < 2) continue;
      const std::string name(item.subject_name.part(0));
      const Book* amended = book.built_in ? nullptr : users_book(name);
      if (amended == nullptr || amended == &book) amended = built_in(name);
      if (amended != nullptr) book.uses.push_back(amended);
    }
  }

  Shelf& shelf_;
  std::map<std::string, const Book*> built_in_;
  std::map<std::string, const Book*> by_file_;
  std::vector<std::unique_ptr<Book>> fresh_;
};

std::vector<const Book*> Shelf::load(const std::vector<Use>& requests) {
  const std::scoped_lock lock(mutex_);
  std::set<std::string> files;
  for (const Use& use : requests) {
    if (use.is_path) files.insert(read(use.name, use.where)->name);
  }
  const std::string set_key = fmt::format("{}", fmt::join(files, "\n"));
  Loading loading(*this, user_books_[set_key]);
  std::vector<const Book*> books(requests.size());
  for (const bool paths : {true, false}) {
    for (std::size_t i = 0; i < requests.size(); ++i) {
      if (requests[i].is_path == paths) books[i] = loading.get(requests[i], true);
    }
  }
  loading.finish(set_key);
  return books;
}

const Book& Shelf::core() { return *load({{"core"}}).front(); }

std::vector<const Book*> Shelf::all_built_in() {
  std::vector<Use> requests;
  for (std::string& name : built_in_book_names()) requests.push_back({std::move(name)});
  return load(requests);
}

SourcePtr Shelf::read(const std::string& path, const Location& wanted_by) {
  const std::scoped_lock lock(mutex_);
  const std::filesystem::path from = wanted_by.source ? wanted_by.source->name : "";
  const std::string full = (from.parent_path() / path).lexically_normal().string();
  if (!files_.contains(full)) files_.emplace(full, reader_(full, wanted_by));
  return files_.at(full);
}

std::vector<SourcePtr> Shelf::files_read() {
  const std::scoped_lock lock(mutex_);
  std::vector<SourcePtr> sources;
  sources.reserve(files_.size());
  for (const auto& [path, source] : files_) sources.push_back(source);
  return sources;
}

std::vector<std::string> built_in_book_names() {
  std::set<std::string> names;
  for (const EmbeddedFile& file : embedded_books()) names.emplace(book_of(file));
  return {names.begin(), names.end()};
}

Use book_request(const std::string& entry, const Location& where) {
  const bool is_path = entry.find_first_of("./") != std::string::npos;
  return {is_path ? entry : normalise(entry), is_path, where};
}

}  // namespace leysim::rules
