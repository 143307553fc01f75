// Lines of tactics and of plans.
#include "rules/lang/parser.h"

namespace leysim::rules {

std::vector<Line> Parser::lines(bool is_plan) {
  std::vector<Line> result;
  each_with_recovery([&] {
    result.push_back(is_plan ? plan_line() : line());
    if (!is_plan) expect_line_end();
  });
  return result;
}

std::vector<Move> Parser::options() {
  std::vector<Move> result;
  do {
    result.push_back(move(false));
  } while (accept(",") || accept("and"));
  expect_end();
  return result;
}

bool Parser::at_line_keyword() const {
  return at("if") || at("with") || at("at") || (in_example_ && at("rolling"));
}

Line Parser::line() {
  const std::size_t first = position_;
  Line result{.where = here()};
  result.action = move(true);
  while (true) {
    if (at("at")) {
      Move aim{.name = path_of("at"), .where = here()};
      next();
      aim.arguments.push_back(actor());
      result.options.push_back(std::move(aim));
    } else if (accept("with")) {
      do {
        result.options.push_back(move(false));
      } while (accept(",") || accept("and"));
    } else if (!result.condition && accept("if")) {
      result.condition = term();
    } else {
      result.source = source_since(first);
      return result;
    }
  }
}

Line Parser::plan_line() {
  if (at_keyword("repeat")) {
    Line result{.where = here()};
    next();
    result.times = term();
    accept("times");
    block([&] { result.body.push_back(plan_line()); });
    return result;
  }
  std::size_t name_length = 0;
  while (peek(name_length).kind == TokenKind::word || at_hyphen(name_length)) ++name_length;
  std::optional<Term> who;
  if (name_length > 0 && peek(name_length).spelling == ":") {
    who = actor();
    expect(":");
  }
  Line result = line();
  result.actor = std::move(who);
  expect_line_end();
  return result;
}

Move Parser::move(bool takes_bare_argument) {
  Move result{.where = here()};
  const bool is_dotted = peek(1).spelling == ".";
  result.name = takes_bare_argument || is_dotted ? path("an action") : Path{};
  if (result.name.size() == 0) {
    result.name.append(word("an option"));
    // `with Line Boost`
    while (at(TokenKind::word) && !at_line_keyword() && !at("and")) {
      result.name = path_of(result.name.text + "_" + word("an option"));
    }
  }
  if (accept("(")) {
    while (!at(")")) {
      result.arguments.push_back(maybe_named([&] { return argument(); }));
      if (!accept(",")) break;
    }
    expect(")");
  } else if (takes_bare_argument && !at_line_end() && !at_line_keyword() && !at(";")) {
    do {
      result.arguments.push_back(argument());
    } while (accept(","));
  }
  return result;
}

// Names from the game may be written with spaces: `cast Magic Missile`.
Term Parser::argument() {
  const Token& second = peek(1);
  const bool is_operator = second.spelling == "and" || second.spelling == "or" ||
                           second.spelling == "is" || second.spelling == "in" ||
                           (second.spelling == "not" && peek(2).spelling == "in");
  if (!at(TokenKind::word) || at("if") || at("not") || at("none") || at("true") || at("false") ||
      second.kind != TokenKind::word || is_operator || at_pick()) {
    return term();
  }
  return name_in_words();
}

Term Parser::actor() { return at(TokenKind::word) && at_hyphen(1) ? name_in_words() : argument(); }

Term Parser::name_in_words() {
  const std::size_t first = position_;
  Term result{.kind = Term::Kind::name, .where = here()};
  result.path.append(words("a name"));
  return finish(std::move(result), first);
}

}  // namespace leysim::rules
