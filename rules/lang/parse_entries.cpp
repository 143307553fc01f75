// Entries: one row of a table as an item, `spell haste:`, with the rules that belong to it.
#include <algorithm>
#include <iterator>
#include <utility>

#include "rules/lang/parser.h"

namespace leysim::rules {

bool Parser::at_entry(std::size_t ahead) const {
  if (peek(ahead).kind != TokenKind::word || starts_item(ahead)) return false;
  const std::size_t first = ahead;
  while (peek(ahead).kind == TokenKind::word) ++ahead;
  if (ahead - first < 2) return false;
  if (peek(ahead).spelling != ":") return false;
  for (++ahead; peek(ahead).spelling.empty() && peek(ahead).kind != TokenKind::end;) ++ahead;
  return peek(ahead + 1).spelling == "=" || peek(ahead).spelling == "nothing" || starts_item(ahead);
}

void Parser::entry(Book& book) {
  Item extension{.kind = Item::Kind::extend, .keyword = "extend", .doc = docs(), .where = here()};
  const std::size_t first = position_;
  extension.subject_keyword = next().spelling;
  Row row{.where = here()};
  for (row.name = next().spelling; at(TokenKind::word);)
    row.name.append("_").append(next().spelling);
  extension.name = row.name;
  std::vector<Item> held;
  const auto cell_or_item = [&] {
    const std::size_t start = position_;
    docs();
    if (accept("nothing")) return end_clause();
    if (peek(1).spelling != "=") {
      position_ = start;
      auto of_cells = std::exchange(occurrences_, {});
      held.push_back(item());
      occurrences_ = std::move(of_cells);
      in_example_ = false;
      return;
    }
    const std::string column = word("a column's name");
    if (std::ranges::count(row.cells, column, &std::pair<std::string, Term>::first) > 0) {
      fail("`" + column + "` is given twice", "remove one");
    }
    next();
    row.cells.emplace_back(column, argument());
    end_clause();
  };
  in_example_ = false;
  block(cell_or_item);
  extension.source = source_since(first);
  extension.rows.push_back(std::move(row));
  book.entries.push_back({book.items.size(), book.items.size() + 1 + held.size()});
  book.items.push_back(std::move(extension));
  std::ranges::move(held, std::back_inserter(book.items));
}

}  // namespace leysim::rules
