// Whether what a user wrote in the row of a table comes to anything in play.
#include <fmt/format.h>

#include <algorithm>

#include "rules/lang/mentions.h"
#include "rules/lang/released.h"
#include "rules/lower/lowering.h"

namespace leysim::rules {
namespace {

/// The cell, if the row has one that a user wrote.
const Term* users_cell(const Column& column, int row) {
  const auto found = column.cells.find(row);
  if (found == column.cells.end()) return nullptr;
  const Item& owner = *found->second.owner;
  const bool is_users = owner.book == nullptr || !owner.book->built_in;
  return is_users && !is_built_in(owner.where) ? found->second.formula : nullptr;
}

}  // namespace

void Lowering::note_cell(const Column& column, int row) {
  if (const Term* formula = users_cell(column, row)) usage_.cell(*formula);
}

bool Lowering::is_singled_out(const Value& row) {
  const auto position = static_cast<int>(row.scalar.value());
  const auto is_users_own = [&](const Column& column) {
    return !is_built_in(column.declaration->where) && column.cells.contains(position);
  };
  if (std::ranges::any_of(row.domain->columns, is_users_own)) return true;
  const std::string& name = row.domain->members[position];
  const auto names_it = [&](const Book* book) {
    return setup_.words_in_book(*book).contains(name);
  };
  return std::ranges::any_of(setup_.loaded, names_it) ||
         std::ranges::any_of(setup_.changes, [&](const Item* change) {
           return words_in_formulas(*change).contains(name);
         });
}

void Lowering::warn_of_unread_cells(std::span<const std::int32_t> reached) {
  std::vector<SetupWarning> found;
  for (const auto& [table, position] : tactics_.rows_named()) {
    const auto row = static_cast<int>(position);
    for (const Column& column : table->columns) {
      const Term* formula = users_cell(column, row);
      if (formula == nullptr || !is_built_in(column.declaration->where)) continue;
      found.push_back({{formula->where,
                        fmt::format("`{}` of `{}` is given, but never read in play",
                                    column.declaration->name, table->members[row]),
                        "remove it, or check that the other columns give it something to do",
                        Severity::warning, "unread_column"},
                       !usage_.is_reached(*formula, reached)});
    }
  }
  std::ranges::sort(found, {}, [](const SetupWarning& each) { return each.warning.message; });
  compiled_.setup_warnings.insert(compiled_.setup_warnings.end(), found.begin(), found.end());
}

}  // namespace leysim::rules
