// Expressions and types, by precedence climbing.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "rules/lang/names.h"
#include "rules/lang/parse.h"
#include "rules/lang/parser.h"

namespace leysim::rules {
namespace {

constexpr int negation_power = 3;
constexpr int comparison_power = 4;
constexpr int range_power = 5;
constexpr int sum_power = 6;
constexpr int sign_power = 8;
constexpr int tallest_term = 300;

struct Infix {
  std::string_view spelling;
  int power;
  Term::Kind kind;
  Op op = Op::constant;
  bool swapped = false;
};

constexpr std::array<Infix, 15> infixes{{
    {"or", 1, Term::Kind::operation, Op::logical_or},
    {"and", 2, Term::Kind::operation, Op::logical_and},
    {"==", comparison_power, Term::Kind::operation, Op::equal},
    {"is", comparison_power, Term::Kind::operation, Op::equal},
    {"!=", comparison_power, Term::Kind::operation, Op::not_equal},
    {"<", comparison_power, Term::Kind::operation, Op::less},
    {"<=", comparison_power, Term::Kind::operation, Op::less_equal},
    {">", comparison_power, Term::Kind::operation, Op::less, true},
    {">=", comparison_power, Term::Kind::operation, Op::less_equal, true},
    {"in", comparison_power, Term::Kind::contains},
    {"..", range_power, Term::Kind::range},
    {"+", sum_power, Term::Kind::operation, Op::add},
    {"-", sum_power, Term::Kind::operation, Op::subtract},
    {"*", 7, Term::Kind::operation, Op::multiply},
    {"/", 7, Term::Kind::operation, Op::divide},
}};

template <typename... Operands>
Term term_of(Term::Kind kind, Op op, const Location& where, Operands... operands) {
  Term term{.kind = kind, .op = op, .where = where};
  term.operands.reserve(sizeof...(operands));
  (term.operands.push_back(std::move(operands)), ...);
  return term;
}

Term number_term(std::int64_t value, const Location& where) {
  return {.kind = Term::Kind::number, .number = value, .where = where};
}

/// Puts the number of dice into a DiceNotation's formula, and makes its parts speak of what was
/// written.
void fit_dice_formula(Term& part, const Term& count, const Term& whole, std::string_view die) {
  if (part.is_word() && part.path.text == dice_count_name) {
    part = count;
    return;
  }
  part.source = part.kind == Term::Kind::dice ? die : whole.source;
  part.where = whole.where;
  part.salt = mix(whole.salt, part.salt);
  for (Term& operand : part.operands) {
    fit_dice_formula(operand, count, whole, die);
    part.height = std::max(part.height, operand.height + 1);
  }
}

}  // namespace

Term Parser::formula() {
  Term result = term();
  expect_end();
  return result;
}

Term Parser::finish(Term term, std::size_t first_token) {
  term.source = source_since(first_token);
  for (const Term& operand : term.operands) term.height = std::max(term.height, operand.height + 1);
  if (term.height > tallest_term) {
    fail(fmt::format("this formula has more than {} steps", tallest_term), "split it into rules");
  }
  return term;
}

Term Parser::sum() { return term(sum_power); }

Term Parser::term(int least_power) {
  // An infix operator raises the power, so it cannot nest far by itself.
  const Nesting nesting(
      *this, Nesting::Of::terms,
      least_power == 0 || least_power == negation_power || at("-") || at("+") || at("not"));
  const std::size_t first = position_;
  Term left = prefix();
  while (true) {
    bool negated = at("not") && peek(1).spelling == "in";
    const std::string_view spelling = peek(negated ? 1 : 0).spelling;
    const auto* infix = std::ranges::find(infixes, spelling, &Infix::spelling);
    if (infix == infixes.end() || infix->power < least_power) return left;
    const Location where = here();
    position_ += negated ? 2 : 1;
    negated = negated || (infix->spelling == "is" && accept("not"));
    Term right = term(infix->power + 1);
    left = finish(term_of(infix->kind, infix->op, where, std::move(left), std::move(right)), first);
    left.swapped = infix->swapped;
    if (negated) left = finish(term_of(Term::Kind::operation, Op::logical_not, where, left), first);
  }
}

Term Parser::prefix() {
  const std::size_t first = position_;
  const Location where = here();
  if (accept("not")) {
    return finish(term_of(Term::Kind::operation, Op::logical_not, where, term(negation_power)),
                  first);
  }
  if (accept("+")) return term(sign_power);
  if (accept("-")) {
    Term operand = term(sign_power);
    if (operand.kind == Term::Kind::number)
      return finish(number_term(-operand.number, where), first);
    return finish(term_of(Term::Kind::operation, Op::subtract, where, number_term(0, where),
                          std::move(operand)),
                  first);
  }
  if (at_pick()) return pick();
  if (!at("if")) return postfix();
  // A chain of `else if` is read in a loop, so that its length is no nesting.
  std::vector<Term> links;
  while (accept("if")) {
    links.push_back(term_of(Term::Kind::conditional, Op::constant, where, term()));
    expect("then");
    links.back().operands.push_back(term());
    expect("else");
  }
  Term result = term();
  for (; !links.empty(); links.pop_back()) {
    links.back().operands.push_back(std::move(result));
    result = finish(std::move(links.back()), first);
  }
  return result;
}

bool Parser::at_pick() const {
  return at("pick") && peek(1).kind == TokenKind::word && peek(2).spelling == "in" &&
         peek(1).spelling != "not";
}

Term Parser::pick() {
  using By = Term::By;
  const std::size_t first = position_;
  Term result{.kind = Term::Kind::pick, .where = here(), .salt = salt("pick")};
  next();
  result.path.append(word("a name"));
  expect("in");
  result.operands.push_back(term(range_power));
  result.operands.push_back(
      accept("where") ? term() : Term{.kind = Term::Kind::truth, .number = 1, .where = here()});
  if (at("at") && peek(1).spelling == "random") {
    position_ += 2;
    result.by = By::chance;
  } else if (accept("by")) {
    if (!at("least") && !at("most") && !at("weight")) {
      fail("this is no way to pick", "write `by least`, `by most` or `by weight` and a formula");
    }
    result.by = at("least") ? By::least : at("most") ? By::most : By::weight;
    next();
    result.operands.push_back(term());
  }
  return finish(std::move(result), first);
}

Term Parser::maybe_named(const std::function<Term()>& value) {
  if (!at(TokenKind::word) || peek(1).spelling != "=") return value();
  const std::size_t first = position_;
  Term result{.kind = Term::Kind::named, .where = here()};
  result.path.append(word("a name"));
  next();
  result.operands.push_back(value());
  return finish(std::move(result), first);
}

Term Parser::postfix() {
  const std::size_t first = position_;
  Term result = primary();
  while (true) {
    const Location where = result.where;
    const bool is_name = result.kind == Term::Kind::name || result.kind == Term::Kind::field;
    if (at(TokenKind::dice) && (!peek().spaced || result.kind == Term::Kind::number)) {
      result = dice(std::move(result), first);
    } else if (accept(".")) {
      result = term_of(Term::Kind::field, Op::constant, where, std::move(result));
      result.path = path("a name after the dot");
      result.salt = salt(result.path.text);
    } else if ((at("(") && is_name) || (at("[") && !peek().spaced)) {
      const bool is_call = next().spelling == "(";
      result = term_of(is_call ? Term::Kind::call : Term::Kind::index, Op::constant, where,
                       std::move(result));
      std::ranges::move(elements(is_call ? ")" : "]"), std::back_inserter(result.operands));
    } else {
      return result;
    }
    result = finish(std::move(result), first);
  }
}

Term Parser::primary() {
  const std::size_t first = position_;
  Term result{.where = here()};
  if (at(TokenKind::dice)) return dice(number_term(1, here()), first);
  if (at(TokenKind::number)) {
    result = number_term(next().number, result.where);
  } else if (accept(TokenKind::text)) {
    result.kind = Term::Kind::text;
  } else if (at("true") || at("false")) {
    result.kind = Term::Kind::truth;
    result.number = next().spelling == "true" ? 1 : 0;
  } else if (accept("none")) {
    result.kind = Term::Kind::none;
  } else if (accept("(")) {
    result = element();
    expect(")");
    return result;
  } else if (accept("[")) {
    result.kind = Term::Kind::list;
    result.operands = elements("]");
    if (result.operands.size() == 1 && result.operands[0].kind == Term::Kind::comprehension) {
      return std::move(result.operands[0]);
    }
  } else {
    result.kind = Term::Kind::name;
    result.path = path("a value");
    result.salt = salt(result.path.text);
  }
  return finish(std::move(result), first);
}

Term Parser::dice(Term count, std::size_t first_token) {
  const Location where = count.where;
  const Token& token = next();
  if (!token.dice->formula.empty()) {
    Term pool = parse_formula({token.dice->formula, where});
    const Term whole{.source = source_since(first_token), .where = where, .salt = salt("dice")};
    const std::string_view die =
        token.source.substr(0, token.source.find_first_not_of("0123456789%fF", 1));
    fit_dice_formula(pool, count, whole, die);
    return finish(std::move(pool), first_token);
  }
  Term result = term_of(Term::Kind::dice, Op::constant, where, std::move(count));
  result.dice = token.dice->dice;
  result.number = token.dice->drop;
  result.salt = salt("dice");
  if (result.dice.sides == 0) {
    expect("(");
    result.operands.push_back(term());
    expect(")");
  }
  return finish(std::move(result), first_token);
}

Term Parser::element() {
  const std::size_t first = position_;
  Term value = term();
  if (!at("for")) return value;
  Term result = term_of(Term::Kind::comprehension, Op::constant, here(), std::move(value));
  next();
  result.path.append(word("a name"));
  expect("in");
  result.operands.push_back(term());
  if (accept("if") || accept("where")) result.operands.push_back(term());
  return finish(std::move(result), first);
}

std::vector<Term> Parser::elements(std::string_view close) {
  std::vector<Term> result;
  while (!at(close)) {
    result.push_back(close == ")" ? maybe_named([&] { return element(); }) : element());
    if (!accept(",")) break;
  }
  expect(close);
  return result;
}

Type Parser::type() {
  const std::size_t first = position_;
  Type result;
  if (at("list") && peek(1).spelling == "of") {
    position_ += 2;
    result.is_list = true;
  }
  Term written = term(range_power);
  result.source = source_since(first);
  if (written.kind == Term::Kind::range) {
    result.kind = Type::Kind::range;
    result.terms = std::move(written.operands);
  } else if (written.kind != Term::Kind::name) {
    throw InputError(written.where, "this is not a type",
                     "write a range such as 0..10, or bool, number, text or a table's name");
  } else if (written.path.text == "bool") {
    result.kind = Type::Kind::truth;
  } else if (written.path.text == "number") {
    result.kind = Type::Kind::number;
  } else if (written.path.text == "text") {
    result.kind = Type::Kind::text;
  } else if (written.path.text == "formula") {
    result.kind = Type::Kind::formula;
  } else {
    result.kind = Type::Kind::member;
    result.terms.push_back(std::move(written));
  }
  return result;
}

Message Parser::message() {
  if (!at(TokenKind::text)) expected("text in quotes");
  const Location where = here();
  const std::string_view quoted = next().source;
  const std::string_view text = quoted.substr(0, quoted.size() - 1);
  Message result;
  std::size_t start = 1;
  for (auto open = text.find('{'); open != std::string_view::npos; open = text.find('{', start)) {
    const Location inside{where.source, where.line, where.column + static_cast<int>(open) + 1};
    const auto close = text.find('}', open);
    if (close == std::string_view::npos)
      throw InputError(inside, "this { is never closed", "add }");
    result.pieces.emplace_back(text.substr(start, open - start));
    result.values.push_back(parse_formula({text.substr(open + 1, close - open - 1), inside}));
    start = close + 1;
  }
  result.pieces.emplace_back(text.substr(start));
  return result;
}

}  // namespace leysim::rules
