// Ties parsed books together: what each one sees, and what each attachment is for.
#pragma once

#include <memory>
#include <span>

#include "rules/lang/book.h"

namespace leysim::rules {

/// Fills in the linked fields of `books` and their items. Every book that they use is either among
/// them or linked already. Throws InputError.
void link(std::span<const std::unique_ptr<Book>> books, const Book& core);

/// Every check in an item's own text, in order.
std::vector<const Clause*> checks_in(const Item& item);

}  // namespace leysim::rules
