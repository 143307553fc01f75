// Text to syntax trees. Each function throws InputError with every fault that it finds.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "rules/lang/book.h"

namespace leysim::rules {

/// Of a built-in book's examples it keeps only the title and the text, since play needs none.
std::unique_ptr<Book> parse_book(const SourcePtr& source);
/// The same for a book in several files.
std::unique_ptr<Book> parse_book(std::span<const SourcePtr> files);
/// One of a book's examples, with its settings and statements.
Item whole_example(const Item& example);
std::vector<Line> parse_tactics(const Snippet& snippet);
std::vector<Line> parse_plan(const Snippet& snippet);
/// What follows `with` on a line.
std::vector<Move> parse_options(const Snippet& snippet);
Term parse_formula(const Snippet& snippet);
/// `EXPR`, `EXPR when COND` or `EXPR per EXPR`, as an unnamed metric.
Item parse_metric(const Snippet& snippet);

}  // namespace leysim::rules
