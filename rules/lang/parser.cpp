#include "rules/lang/parser.h"

#include <fmt/format.h>

#include <algorithm>

#include "rules/error_codes.h"
#include "rules/lang/names.h"
#include "rules/lang/parse.h"

namespace leysim::rules {
namespace {

constexpr int deepest_nesting = 60;
constexpr std::size_t most_errors = 20;

std::string describe(const Token& token) {
  switch (token.kind) {
    case TokenKind::newline: return "the end of the line";
    case TokenKind::indent: return "an indented line";
    case TokenKind::dedent: return "the end of the block";
    case TokenKind::end: return "the end of the text";
    default: return fmt::format("`{}`", token.source.substr(0, 40));
  }
}

/// Items are large, and so costly to move. Each starts a line, at the margin.
std::size_t likely_items(std::span<const SourcePtr> files) {
  constexpr std::size_t most_reserved = 10'000;
  std::size_t count = 0;
  for (const SourcePtr& file : files) {
    const std::string& text = file->text;
    for (auto end = text.find('\n'); end != std::string::npos; end = text.find('\n', end + 1))
      count += is_name_character(text[end + 1]) ? 1 : 0;
  }
  return std::min(count, most_reserved);
}

}  // namespace

Parser::Parser(const Snippet& snippet, Layout layout)
    : snippet_(snippet),
      tokens_(with_error_code("syntax", [&] { return lex(snippet, layout, parts_); })) {}

// An item's own block and a whole formula are nested in nothing.
Parser::Nesting::Nesting(Parser& parser, Of what, bool counts)
    : depth_(what == Of::blocks ? parser.block_depth_ : parser.term_depth_), step_(counts ? 1 : 0) {
  if (depth_ + step_ > deepest_nesting + 1) {
    parser.fail(fmt::format("this is nested more than {} deep", deepest_nesting),
                "move part of it into a rule or verb of its own");
  }
  depth_ += step_;
}

const Token& Parser::next() {
  const Token& token = peek();
  if (token.kind != TokenKind::end) ++position_;
  return token;
}

bool Parser::at_line_end() const { return at(TokenKind::newline) || at(TokenKind::end); }

bool Parser::accept(TokenKind kind) {
  if (!at(kind)) return false;
  next();
  return true;
}

void Parser::expect(std::string_view spelling) {
  if (!accept(spelling)) expected(fmt::format("`{}`", spelling));
}

void Parser::expect_line_end() {
  if (!at_line_end()) expected("the end of the line");
  next();
}

void Parser::expect_end() {
  expect_line_end();
  if (!at(TokenKind::end)) expected("nothing more");
}

std::string Parser::word(std::string_view what) {
  if (!at(TokenKind::word)) expected(what);
  return std::string(next().spelling);
}

bool Parser::at_hyphen(std::size_t ahead) const {
  const Token& after = peek(ahead + 1);
  return peek(ahead).spelling == "-" && !peek(ahead).spaced && after.kind == TokenKind::word &&
         !after.spaced;
}

std::string Parser::words(std::string_view what) {
  std::string joined = word(what);
  while ((at(TokenKind::word) && !at_line_keyword()) || (at_hyphen(0) && accept("-")))
    joined.append("_").append(next().spelling);
  return joined;
}

Path Parser::path(std::string_view what) {
  Path result;
  do {
    if (result.size() >= deepest_nesting) fail("this name has too many parts", "shorten it");
    result.append(word(what));
  } while (accept("."));
  return result;
}

std::string Parser::docs() {
  std::string text;
  while (at(TokenKind::doc)) {
    std::string_view line = next().source;
    line.remove_prefix(std::min(line.find_first_not_of("# \t"), line.size()));
    line = line.substr(0, line.find_last_not_of(" \t") + 1);
    if (!text.empty() && !line.empty()) text += ' ';
    text += line;
  }
  return text;
}

Location Parser::here() const { return {snippet_.where.source, peek().line, peek().column}; }

std::string_view Parser::source_since(std::size_t first_token) const {
  std::size_t last = position_ - 1;
  while (last > first_token && tokens_[last].source.empty()) --last;
  return {tokens_[first_token].source.begin(), tokens_[last].source.end()};
}

std::uint64_t Parser::salt(std::string_view what) {
  auto found = occurrences_.find(what);
  if (found == occurrences_.end()) found = occurrences_.emplace(what, 0).first;
  return mix(hash_name(what), found->second++);
}

void Parser::fail(const std::string& message, const std::string& fix) const {
  throw InputError(here(), message, fix, "syntax");
}

void Parser::expected(std::string_view what) const {
  std::string fix = "compare the line with docs/language.md";
  if (at("=")) fix = "to compare two values, write ==";
  if (at(TokenKind::indent)) fix = "line it up with the line above, or end that line with `:`";
  if (at(",") && peek(1).kind == TokenKind::number && !peek(1).spaced) {
    fix = "numbers are whole, with no decimal comma or separator";
  }
  if (what.starts_with('`') && at_line_end()) fix = fmt::format("add {}", what);
  fail(fmt::format("expected {}, found {}", what, describe(peek())), fix);
}

void Parser::block(const std::function<void()>& entry) {
  const Nesting nesting(*this, Nesting::Of::blocks);
  expect(":");
  if (!accept(TokenKind::newline)) {
    do {
      entry();
    } while (tokens_[position_ - 1].spelling == ";");
    return;
  }
  if (!accept(TokenKind::indent)) {
    fail("this block is empty", "indent the lines that belong to it, or write `nothing`");
  }
  while (!accept(TokenKind::dedent)) entry();
}

void Parser::each_with_recovery(const std::function<void()>& entry) {
  std::vector<Diagnostic> errors;
  while (!at(TokenKind::end) && errors.size() < most_errors) {
    const std::size_t start = position_;
    try {
      occurrences_.clear();
      entry();
    } catch (const InputError& error) {
      errors.push_back(error.diagnostics().front());
      // Skip the entry's first line and whatever is indented under it.
      position_ = start;
      for (int level = 0; !at(TokenKind::end);) {
        const TokenKind kind = next().kind;
        level += static_cast<int>(kind == TokenKind::indent) - (kind == TokenKind::dedent ? 1 : 0);
        const bool line_ended = kind == TokenKind::newline || kind == TokenKind::dedent;
        if (level <= 0 && line_ended && !at(TokenKind::indent)) break;
      }
    }
  }
  if (!errors.empty()) throw InputError(std::move(errors));
}

std::unique_ptr<Book> parse_book(const SourcePtr& source) { return parse_book({&source, 1}); }

std::unique_ptr<Book> parse_book(std::span<const SourcePtr> files) {
  auto book = std::make_unique<Book>();
  book->source = files.front();
  book->items.reserve(likely_items(files));
  for (const SourcePtr& file : files) {
    if (!file->built_in) refuse_binary(file);
    const Layout layout = file->built_in ? Layout::built_in_book : Layout::book;
    Parser({file->text, {file, 1, 1}}, layout).book(*book);
  }
  return book;
}

Item whole_example(const Item& example) {
  if (!is_built_in(example.where)) return example;
  Item parsed = Parser({example.source, example.where}, Layout::book).item();
  Item whole = example;
  whole.settings = std::move(parsed.settings);
  whole.expected_error = std::move(parsed.expected_error);
  whole.body = std::move(parsed.body);
  return whole;
}

std::vector<Line> parse_tactics(const Snippet& snippet) {
  return Parser(snippet, Layout::lines).lines(false);
}

std::vector<Line> parse_plan(const Snippet& snippet) {
  return Parser(snippet, Layout::plan).lines(true);
}

std::vector<Move> parse_options(const Snippet& snippet) {
  return Parser(snippet, Layout::lines).options();
}

Term parse_formula(const Snippet& snippet) { return Parser(snippet, Layout::lines).formula(); }

Item parse_metric(const Snippet& snippet) { return Parser(snippet, Layout::lines).lone_metric(); }

}  // namespace leysim::rules
