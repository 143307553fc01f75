// Tables, enums and the readings of a ruling.
#include <fmt/format.h>

#include "rules/lang/parser.h"

namespace leysim::rules {

void Parser::members(Item& item) {
  block([&] {
    docs();
    do {
      const Location where = here();
      item.rows.push_back({.name = word("a name"), .where = where});
    } while (accept(","));
    expect_line_end();
  });
}

void Parser::table_body(Item& item) {
  std::vector<std::string> columns;
  block([&] {
    std::string doc = docs();
    if (accept("column")) {
      item.parameters.push_back(parameter());
      item.parameters.back().doc = std::move(doc);
    } else if (accept("|")) {
      table_row(item, columns);
    } else {
      expected("`column`, or a row that starts with |");
    }
    expect_line_end();
  });
}

void Parser::table_row(Item& item, std::vector<std::string>& columns) {
  const auto end_cell = [&] {
    if (!at_line_end()) expect("|");
  };
  if (at("-") && peek(1).spelling == "-") {  // The rule under a Markdown header.
    while (!at_line_end()) next();
    return;
  }
  Row row{.where = here()};
  row.name = at(TokenKind::number) ? std::to_string(next().number) : words("the row's name");
  end_cell();
  if (row.name == "name") {
    for (columns.clear(); !at_line_end(); end_cell()) columns.push_back(words("a column's name"));
    return;
  }
  for (std::size_t cell = 0; !at_line_end(); ++cell, end_cell()) {
    if (cell >= columns.size()) {
      fail("this row has more cells than its header", "put a `| name | … |` row above it");
    }
    if (at("-") && peek(1).spelling == "|") next();
    if (!at("|")) row.cells.emplace_back(columns[cell], argument());
  }
  item.rows.push_back(std::move(row));
}

}  // namespace leysim::rules
