// The recursive-descent parser behind parse.h. Its parts are in the parse_*.cpp files.
#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "rules/lang/book.h"

namespace leysim::rules {

class Parser {
 public:
  Parser(const Snippet& snippet, Layout layout);

  void book(Book& book);
  std::vector<Line> lines(bool is_plan);
  std::vector<Move> options();
  Term formula();
  Item lone_metric();
  Item item();

 private:
  // Tokens: parser.cpp
  const Token& peek(std::size_t ahead = 0) const {
    return tokens_[std::min(position_ + ahead, tokens_.size() - 1)];
  }
  const Token& next();
  bool at(TokenKind kind) const { return peek().kind == kind; }
  bool at(std::string_view spelling) const { return peek().spelling == spelling; }
  bool at_line_end() const;
  bool accept(TokenKind kind);
  bool accept(std::string_view spelling) {
    if (!at(spelling)) return false;
    ++position_;
    return true;
  }
  void expect(std::string_view spelling);
  void expect_line_end();
  void expect_end();
  std::string word(std::string_view what);
  /// Whether a hyphen joins two words there, as in `hill-giant`.
  bool at_hyphen(std::size_t ahead) const;
  std::string words(std::string_view what);
  Path path(std::string_view what);
  std::string docs();
  Location here() const;
  std::string_view source_since(std::size_t first_token) const;
  std::uint64_t salt(std::string_view what);
  [[noreturn]] void fail(const std::string& message, const std::string& fix) const;
  [[noreturn]] void expected(std::string_view what) const;
  /// Parses `:` and then entries, either indented or on the same line.
  void block(const std::function<void()>& entry);
  /// Parses entries up to the end, going on to the next after a fault.
  void each_with_recovery(const std::function<void()>& entry);

  /// Counts one level of nesting for as long as it lives.
  class Nesting {
   public:
    enum class Of : std::uint8_t { blocks, terms };

    Nesting(Parser& parser, Of what, bool counts = true);
    Nesting(const Nesting&) = delete;
    ~Nesting() { depth_ -= step_; }

   private:
    int& depth_;
    int step_;
  };

  // Expressions: parse_terms.cpp
  Term term(int least_power = 0);
  Term sum();
  Term prefix();
  Term postfix();
  Term primary();
  Term dice(Term count, std::size_t first_token);
  bool at_pick() const;
  Term pick();
  /// Reads `NAME =` if it comes next, and then the value.
  Term maybe_named(const std::function<Term()>& value);
  Term element();
  std::vector<Term> elements(std::string_view close);
  Term finish(Term term, std::size_t first_token);
  Type type();
  Message message();

  // Statements: parse_clauses.cpp
  Body body();
  void clause(Body& into);
  bool compound_clause(Clause& clause);
  void simple_clause(Clause& clause);
  bool example_clause(Clause& clause);
  bool at_keyword(std::string_view keyword) const;
  bool accept_keyword(std::string_view keyword);
  void branch(Clause& clause);
  void check(Clause& clause);
  void loop(Clause& clause);
  void repeat(Clause& clause);
  void rolling(Clause& clause);
  Arm arm_header();
  void end_clause();

  // Tactics and plans: parse_lines.cpp
  Line line();
  Line plan_line();
  Move move(bool takes_bare_argument);
  Term argument();
  /// An actor, whose name may have hyphens, since actors are never subtracted.
  Term actor();
  Term name_in_words();
  bool at_line_keyword() const;

  // Items: parse_items.cpp and parse_tables.cpp
  void header(Book& book);
  void uses(Book& book);
  void modifiers(Item& item);
  void declaration(Item& item);
  void attachment(Item& item);
  void amendment(Item& item);
  void action(Item& item);
  void action_body(Item& item);
  void formula_or_body(Item& item);
  void stored_value(Item& item);
  void measure(Item& item);
  void metric_formula(Item& item);
  void members(Item& item);
  void table_body(Item& item);
  Row row_name();
  void table_row(Item& item, std::vector<std::string>& columns);
  void example(Item& item);
  Parameter parameter();
  std::vector<Parameter> parameters();
  bool starts_item(std::size_t ahead) const;

  // Entries: parse_entries.cpp
  bool at_entry(std::size_t ahead) const;
  void entry(Book& book);

  Snippet snippet_;
  TokenParts parts_;
  std::vector<Token> tokens_;
  std::size_t position_ = 0;
  int block_depth_ = 0;
  int term_depth_ = 0;
  // These describe the item being parsed.
  std::map<std::string, int, std::less<>> occurrences_;
  bool in_example_ = false;
};

}  // namespace leysim::rules
