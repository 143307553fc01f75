// Finds, parses, links and checks books, each of them once.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "rules/file_reader.h"
#include "rules/lang/book.h"
#include "rules/lang/built_in.h"
#include "rules/lang/library.h"

namespace leysim::rules {

/// Safe to use from many threads. Its books live as long as it does.
class Shelf {
 public:
  explicit Shelf(FileReader reader) : reader_(std::move(reader)) {}

  /// The book for each request, in order. A user's book can name another that is requested with
  /// it. After them come the library books that they or `wishes` call for. Throws InputError.
  std::vector<const Book*> load(const std::vector<Use>& requests, const Wishes& wishes = {});
  /// What the users' files among `requests` declare, and those that they use. A file with a fault
  /// counts for nothing, as it is reported when it is loaded.
  std::vector<Name> names_in_files(std::vector<Use> requests);
  /// Whether the book is a casting system. It is not loaded, and one with a fault is none.
  bool names_a_system(const Use& request);
  const Book& core();
  std::vector<const Book*> all_built_in();
  /// The words in those items of a book that can act on a row of a table.
  const std::set<std::string>& words_in_rules(const Book& book);

  /// A user's file, read once. A relative path starts from the file that `wanted_by` is in.
  SourcePtr read(const std::string& path, const Location& wanted_by);
  std::vector<SourcePtr> files_read();

 private:
  class Loading;
  /// The books that differ with what they are loaded with.
  struct Set {
    std::map<std::string, const Book*> by_file;
    std::map<std::string, const Book*> libraries;
  };
  /// What can be told of a user's file without loading it.
  struct Outline {
    std::vector<Name> names;
    std::vector<Use> uses;
    bool is_system = false;
  };

  std::vector<const Book*> load_afresh(const std::vector<Use>& requests, const Wishes& wishes);
  /// Throws InputError the first time that a file has a fault, and is empty from then on.
  const Outline& outline_of(const SourcePtr& source);

  FileReader reader_;
  std::recursive_mutex mutex_;
  std::map<std::string, SourcePtr> files_;
  std::map<std::string, Outline> outlines_;  ///< By file.
  std::vector<std::unique_ptr<Book>> books_;
  std::map<std::string, const Book*> built_in_;
  std::map<const Book*, std::set<std::string>> words_;
  std::map<std::pair<std::set<std::string>, Selection>, Set> sets_;  ///< By the files requested.
  /// The latest answers of `load`, by the books requested and the wishes' wording and own names.
  std::map<std::tuple<std::vector<std::string>, std::string, std::vector<Name>>,
           std::vector<const Book*>>
      loads_;
};

/// A request for what a scenario lists in `books`: a path if it looks like one, or else a name.
Use book_request(const std::string& entry, const Location& where);

}  // namespace leysim::rules
