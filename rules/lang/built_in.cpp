#include "rules/lang/built_in.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <set>

#include "rules/embedded_file.h"
#include "rules/lang/parse.h"

namespace leysim {
std::span<const rules::EmbeddedFile> embedded_books();
}

namespace leysim::rules {
namespace {

/// A built-in book is one file, NAME.rules, or all the files in the folder NAME.
std::string_view book_of(const EmbeddedFile& file) {
  return file.name.substr(0, file.name.find_first_of("/."));
}

/// In a folder, NAME.rules comes first and speaks for the book.
std::vector<EmbeddedFile> files_of(const std::string& name) {
  std::vector<EmbeddedFile> files;
  std::ranges::copy_if(embedded_books(), std::back_inserter(files),
                       [&](const EmbeddedFile& file) { return book_of(file) == name; });
  const std::string opening = fmt::format("{0}/{0}.rules", name);
  std::ranges::stable_partition(files, [&](const auto& file) { return file.name == opening; });
  return files;
}

bool is_marked(const std::string& name, std::string_view mark) {
  const std::vector<EmbeddedFile> files = files_of(name);
  return !files.empty() &&
         files[0].text.find(fmt::format("book {} ({})", name, mark)) != std::string_view::npos;
}

}  // namespace

std::vector<std::string> built_in_book_names() {
  std::set<std::string> names;
  for (const EmbeddedFile& file : embedded_books()) names.emplace(book_of(file));
  return {names.begin(), names.end()};
}

std::unique_ptr<Book> parse_built_in(const std::string& name) {
  std::vector<SourcePtr> files;
  for (const EmbeddedFile& file : files_of(name)) {
    files.push_back(std::make_shared<const Source>(
        Source{std::string(file.name), std::string(file.text), true}));
  }
  if (files.empty()) return nullptr;
  std::unique_ptr<Book> book = parse_book(files);
  book->built_in = true;
  return book;
}

std::string book_with_part(const Source& file) {
  for (const EmbeddedFile& part : embedded_books()) {
    if (part.name.find('/') != std::string_view::npos &&
        (file.text == part.text || file.name.ends_with(fmt::format("rules/books/{}", part.name)))) {
      return std::string(book_of(part));
    }
  }
  return {};
}

bool is_library_name(const std::string& name) { return is_marked(name, "library"); }

bool is_system_name(const std::string& name) { return is_marked(name, "system"); }

bool library_spells_out(const std::string& name, std::string_view ending) {
  static const std::vector<std::string> texts = [] {
    std::vector<std::string> all;
    for (const std::string& book : built_in_book_names()) {
      if (!is_library_name(book)) continue;
      for (const EmbeddedFile& file : files_of(book)) {
        std::string& text = all.emplace_back(file.text);
        std::ranges::transform(text, text.begin(),
                               [](char byte) { return byte == ' ' ? '_' : byte; });
        if (text.find('\'') != std::string::npos) std::erase(text, '\'');
      }
    }
    return all;
  }();
  const std::string sought = name + std::string(ending);
  return std::ranges::any_of(
      texts, [&](const std::string& text) { return text.find(sought) != std::string::npos; });
}

}  // namespace leysim::rules
