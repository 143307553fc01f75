// What the names in terms were last found to mean. Most terms are lowered many times over.
#pragma once

#include <cstdint>
#include <vector>

#include "rules/lang/book.h"

namespace leysim::rules {

/// One part of a term's path, and what it is sought among.
struct NameQuery {
  NameQuery() = default;
  NameQuery(const Term& term, std::size_t part, const void* among, int rules = 0)
      : term(&term), text(term.source.data()), among(among), part(part), rules(rules) {}
  /// For a path in a book, which outlives the cache.
  NameQuery(const Path& path, Space space, const void* among)
      : term(&path), among(among), part(static_cast<std::uint32_t>(space)) {}

  const void* term = nullptr;
  const char* text = nullptr;  ///< Tells a term from an earlier one at its address.
  const void* among = nullptr;
  std::uint32_t part = 0;
  int rules = 0;

  bool operator==(const NameQuery&) const = default;
};

/// Each query has one place, which holds the latest answer of all that share it.
template <typename Answer, int bits>
class NameCache {
 public:
  Answer get(const NameQuery& query, const auto& find) {
    const std::uint64_t sum = reinterpret_cast<std::uintptr_t>(query.term) + query.part +
                              static_cast<std::uint64_t>(query.rules) * 4;
    Entry& entry = entries_[sum * 0x9E3779B97F4A7C15 >> (64 - bits)];
    if (entry.query != query) entry = {query, find()};
    return entry.answer;
  }

 private:
  struct Entry {
    NameQuery query;
    Answer answer;
  };

  std::vector<Entry> entries_ = std::vector<Entry>(std::size_t{1} << bits);
};

}  // namespace leysim::rules
