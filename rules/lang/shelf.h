// Finds, parses, links and checks books, each of them once.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "rules/file_reader.h"
#include "rules/lang/book.h"

namespace leysim::rules {

/// Safe to use from many threads. Its books live as long as it does.
class Shelf {
 public:
  explicit Shelf(FileReader reader) : reader_(std::move(reader)) {}

  /// The book for each request, in order. A user's book can name another that is requested with
  /// it. Throws InputError.
  std::vector<const Book*> load(const std::vector<Use>& requests);
  const Book& core();
  std::vector<const Book*> all_built_in();

  /// A user's file, read once. A relative path starts from the file that `wanted_by` is in.
  SourcePtr read(const std::string& path, const Location& wanted_by);
  std::vector<SourcePtr> files_read();

 private:
  class Loading;

  FileReader reader_;
  std::recursive_mutex mutex_;
  std::map<std::string, SourcePtr> files_;
  std::vector<std::unique_ptr<Book>> books_;
  std::map<std::string, const Book*> built_in_;
  /// Users' books by file, for each set of files requested together.
  std::map<std::string, std::map<std::string, const Book*>> user_books_;
};

std::vector<std::string> built_in_book_names();

/// A request for what a scenario lists in `books`: a path if it looks like one, or else a name.
Use book_request(const std::string& entry, const Location& where);

}  // namespace leysim::rules
