// Statements.
#include <fmt/format.h>

#include "rules/lang/parser.h"

namespace leysim::rules {
namespace {

constexpr std::size_t most_branches = 200;

}  // namespace

// No word is reserved: `check = 3` assigns to a state of that name.
bool Parser::at_keyword(std::string_view keyword) const {
  const Token& after = peek(1);
  const std::string_view symbol = after.spelling;
  if (!at(keyword) || symbol == "=" || symbol == "+=" || symbol == "-=") return false;
  if (symbol == "(" && peek(2).spelling == ")") return false;
  return after.spaced || (symbol != "." && symbol != "[");
}

bool Parser::accept_keyword(std::string_view keyword) {
  if (!at_keyword(keyword)) return false;
  next();
  return true;
}

void Parser::end_clause() {
  if (!accept(";")) expect_line_end();
  accept(TokenKind::newline);
}

Body Parser::body() {
  Body result;
  block([&] { clause(result); });
  return result;
}

void Parser::clause(Body& into) {
  docs();
  Clause result{.where = here()};
  if (!compound_clause(result)) {
    if (!in_example_ || !example_clause(result)) simple_clause(result);
    if (in_example_ && accept("rolling")) rolling(result);
    end_clause();
  }
  into.push_back(std::move(result));
}

bool Parser::compound_clause(Clause& clause) {
  if (at_keyword("if")) {
    branch(clause);
  } else if (accept_keyword("check")) {
    check(clause);
  } else if (accept_keyword("for")) {
    loop(clause);
  } else if (accept_keyword("repeat")) {
    repeat(clause);
  } else if (at_keyword("as") || at_keyword("within")) {
    clause.kind = next().spelling == "as" ? Clause::Kind::act_as : Clause::Kind::within;
    clause.terms.push_back(term());
    clause.bodies.push_back(body());
  } else if (accept_keyword("choose")) {
    clause.kind = Clause::Kind::choose;
    clause.salt = salt("choose");
    if (accept("else")) {
      clause.bodies.push_back(body());
    } else {
      end_clause();
    }
  } else {
    return false;
  }
  return true;
}

void Parser::simple_clause(Clause& clause) {
  const auto opens = [&](std::string_view keyword, Clause::Kind kind) {
    if (!accept_keyword(keyword)) return false;
    clause.kind = kind;
    return true;
  };
  if (opens("let", Clause::Kind::let) || opens("var", Clause::Kind::var)) {
    clause.name = word("a name");
    if (accept(":")) clause.type = type();
    expect("=");
    clause.terms.push_back(term());
  } else if (opens("return", Clause::Kind::give_back)) {
    if (!at_line_end() && !at(";")) clause.terms.push_back(term());
  } else if (opens("emit", Clause::Kind::emit)) {
    clause.subject = path("an event");
    clause.salt = salt(clause.subject.text);
    if (accept("(")) clause.terms = elements(")");
  } else if (opens("assume", Clause::Kind::assume) || opens("reset", Clause::Kind::reset)) {
    clause.subject = path("a name");
  } else if (opens("say", Clause::Kind::say)) {
    clause.message = message();
  } else if (opens("refuse", Clause::Kind::refuse) || opens("warn", Clause::Kind::warn)) {
    if (clause.kind == Clause::Kind::warn) clause.name = word("the warning's topic");
    clause.message = message();
    if (accept("if")) clause.condition = term();
  } else if (opens("follow", Clause::Kind::follow_plan)) {
    expect("plan");
  } else if (opens("sample", Clause::Kind::sample)) {
    clause.name = word("`round` or `day`");
  } else if (opens("break", Clause::Kind::leave) || opens("stop", Clause::Kind::stop) ||
             opens("nothing", Clause::Kind::nothing)) {
    return;
  } else if (at_keyword("else") || at_keyword("elif")) {
    fail(fmt::format("this `{}` follows no `if`", peek().spelling),
         "line `else:` or `else if` up with its `if`");
  } else if (at_keyword("requires")) {
    fail("`requires` cannot stand here", "put it at the top of an action, option or cost");
  } else {
    if (!at(TokenKind::word)) expected("a statement");
    clause.terms.push_back(postfix());
    clause.kind = at("=") || at("+=") || at("-=") ? Clause::Kind::assign : Clause::Kind::call;
    if (clause.kind == Clause::Kind::call) return;
    clause.op = at("=") ? Op::constant : at("+=") ? Op::add : Op::subtract;
    next();
    clause.terms.push_back(term());
  }
}

bool Parser::example_clause(Clause& clause) {
  if (accept_keyword("given")) {
    clause.kind = Clause::Kind::given;
    clause.terms.push_back(postfix());
    expect("=");
    clause.terms.push_back(term());
  } else if (at_keyword("do") || at_keyword("cannot")) {
    clause.kind = next().spelling == "do" ? Clause::Kind::perform : Clause::Kind::cannot;
    clause.line.push_back(line());
  } else if (accept_keyword("play")) {
    clause.kind = Clause::Kind::play;
  } else if (accept_keyword("expect")) {
    clause.kind = Clause::Kind::expect;
    clause.terms.push_back(term());
  } else {
    return false;
  }
  return true;
}

void Parser::rolling(Clause& clause) {
  clause.faces.emplace();
  do {
    if (!at(TokenKind::number)) expected("the face of a die");
    clause.faces->push_back(static_cast<int>(next().number));
  } while (accept(","));
  clause.repeats_last_face = accept("...");
}

void Parser::branch(Clause& clause) {
  clause.kind = Clause::Kind::branch;
  while (accept("if")) {
    if (clause.terms.size() >= most_branches) {
      fail(fmt::format("this `if` has more than {} branches", most_branches), "use a table");
    }
    clause.terms.push_back(term());
    clause.bodies.push_back(body());
    if (!accept("else")) return;
  }
  clause.bodies.push_back(body());
}

void Parser::check(Clause& clause) {
  clause.kind = Clause::Kind::check;
  clause.salt = salt("check");
  clause.ordinal = occurrences_.find("check")->second;
  clause.terms.push_back(term());
  expect("vs");
  clause.terms.push_back(term());
  if (accept("as")) clause.terms.push_back(term());
  block([&] {
    docs();
    if (clause.arms.size() >= most_branches) fail("this check has too many arms", "use a table");
    Arm arm = arm_header();
    arm.body = body();
    clause.arms.push_back(std::move(arm));
  });
}

Arm Parser::arm_header() {
  Arm arm{.where = here()};
  if (accept("natural")) {
    arm.kind = Arm::Kind::natural;
    arm.label = "natural ";
  } else if (at("pass") || at("fail")) {
    arm.kind = at("pass") ? Arm::Kind::pass : Arm::Kind::fail;
    arm.label = next().spelling;
    if (!accept("by")) return arm;
    arm.label += " by ";
  } else {
    fail("a check is followed by its arms",
         "start this line with `natural N:`, `fail:` or `pass:`");
  }
  const std::size_t first = position_;
  arm.low = sum();
  if (!accept("..")) {
    arm.high = arm.low;
  } else if (!at(":") && !at_line_end()) {
    arm.high = sum();
  }
  for (std::size_t i = first; i < position_; ++i) {
    arm.label += tokens_[i].spelling.empty() ? tokens_[i].source : tokens_[i].spelling;
  }
  return arm;
}

void Parser::loop(Clause& clause) {
  const bool has_qualifier = peek(1).spelling != "in";
  if (has_qualifier && accept("each") && peek(1).spelling != "in") {
    clause.kind = Clause::Kind::each_line;
    clause.subject = path("a record");
  } else {
    clause.kind = has_qualifier && accept("first") ? Clause::Kind::search : Clause::Kind::loop;
    clause.name = word("a name");
    expect("in");
    clause.terms.push_back(term());
  }
  if (accept("where") || accept("if")) clause.condition = term();
  clause.bodies.push_back(body());
  if (clause.kind == Clause::Kind::search && accept("else")) clause.bodies.push_back(body());
}

void Parser::repeat(Clause& clause) {
  clause.kind = Clause::Kind::repeat;
  const bool endless = accept("endlessly");
  if (!endless) clause.terms.push_back(term());
  if (endless || at("up")) {
    expect("up");
    expect("to");
    clause.limit = term();
  }
  if (accept("as")) clause.name = word("a name");
  if (accept("while")) clause.condition = term();
  clause.bodies.push_back(body());
}

}  // namespace leysim::rules
