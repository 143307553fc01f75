// The items of a book.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "rules/lang/names.h"
#include "rules/lang/parser.h"

namespace leysim::rules {
namespace {

using Kind = Item::Kind;

constexpr std::array<std::pair<std::string_view, Kind>, 30> keywords{{
    {"rule", Kind::rule},     {"ruling", Kind::ruling},   {"assumption", Kind::assumption},
    {"input", Kind::input},   {"state", Kind::state},     {"timer", Kind::timer},
    {"table", Kind::table},   {"enum", Kind::table},      {"verb", Kind::verb},
    {"total", Kind::total},   {"tally", Kind::tally},     {"condition", Kind::condition},
    {"metric", Kind::metric}, {"series", Kind::series},   {"tactics", Kind::tactics},
    {"action", Kind::action}, {"step", Kind::step},       {"reaction", Kind::reaction},
    {"option", Kind::option}, {"cost", Kind::cost},       {"event", Kind::event},
    {"record", Kind::record}, {"example", Kind::example}, {"on", Kind::hook},
    {"add", Kind::add},       {"forbid", Kind::forbid},   {"define", Kind::define},
    {"change", Kind::change}, {"extend", Kind::extend},   {"remove", Kind::remove},
}};

std::optional<Kind> kind_of(std::string_view keyword) {
  for (const auto& [word, kind] : keywords) {
    if (word == keyword) return kind;
  }
  return std::nullopt;
}

/// "L1, L2" from a doc comment that opens "L1, L2. …".
std::string rule_ids_in(std::string_view doc) {
  const auto is_id_character = [](unsigned char byte) {
    return std::isupper(byte) != 0 || std::isdigit(byte) != 0 || byte == ',' || byte == ' ';
  };
  const std::string_view ids = doc.substr(0, doc.find_first_of(".:"));
  const bool plausible = !ids.empty() && std::ranges::all_of(ids, is_id_character) &&
                         std::isdigit(static_cast<unsigned char>(ids.back())) != 0;
  return plausible ? std::string(ids) : "";
}

}  // namespace

void Parser::book(Book& book) {
  // Of a book in several files, the first speaks for the whole.
  Book later_file{.source = book.source};
  header(book.name.empty() ? book : later_file);
  each_with_recovery([&] {
    std::size_t doc_lines = 0;
    while (peek(doc_lines).kind == TokenKind::doc) ++doc_lines;
    if (peek(doc_lines).spelling == "use") {
      uses(book);
    } else if (at_entry(doc_lines)) {
      entry(book);
    } else {
      book.items.push_back(item());
    }
  });
}

void Parser::header(Book& book) {
  book.doc = docs();
  book.where = here();
  if (!accept("book")) fail("a book starts with its name", "add a first line: book my_rules");
  book.name = word("the book's name");
  if (accept("(")) {
    book.is_library = book.source->built_in && accept("library");
    book.is_system = !book.is_library;
    if (book.is_system) expect("system");
    expect(")");
  }
  expect_line_end();
}

void Parser::uses(Book& book) {
  docs();
  next();
  do {
    Use use{.is_path = at(TokenKind::text), .where = here()};
    use.name = use.is_path ? std::string(primary().unquoted()) : word("a book's name");
    book.use_lines.push_back(std::move(use));
  } while (accept(","));
  expect_line_end();
}

Item Parser::item() {
  Item result;
  result.doc = docs();
  result.rule_ids = rule_ids_in(result.doc);
  const std::size_t first = position_;
  result.where = here();
  modifiers(result);
  const auto kind = kind_of(peek().spelling);
  if (!kind) {
    if (!at(TokenKind::word)) expected("an item, such as a rule or an action");
    std::vector<std::string> known;
    for (const auto& entry : keywords) known.emplace_back(entry.first);
    fail(fmt::format("no item starts with `{}`", peek().source), suggest(peek().spelling, known));
  }
  result.kind = *kind;
  result.keyword = next().spelling;
  in_example_ = result.kind == Kind::example;
  if (result.is_attachment()) {
    attachment(result);
    result.name = result.subject_name.text;
  } else if (in_example_) {
    example(result);
  } else {
    result.name = path("a name").text;
    declaration(result);
  }
  result.shared |= result.name.starts_with("place.") || result.name.starts_with("encounter.");
  result.uses_old = occurrences_.contains("old");
  result.source = source_since(first);
  return result;
}

bool Parser::starts_item(std::size_t ahead) const {
  constexpr std::array<std::string_view, 6> modifier_words{"shared", "open",     "assumed",
                                                           "gm",     "resource", "hidden"};
  const std::string_view spelling = peek(ahead).spelling;
  return kind_of(spelling) || std::ranges::count(modifier_words, spelling) > 0;
}

void Parser::modifiers(Item& item) {
  while (true) {
    bool* flag = at("shared")     ? &item.shared
                 : at("open")     ? &item.open
                 : at("assumed")  ? &item.assumed
                 : at("gm")       ? &item.gm
                 : at("resource") ? &item.resource
                 : at("hidden")   ? &item.hidden
                                  : nullptr;
    if (flag == nullptr) return;
    *flag = true;
    next();
  }
}

void Parser::declaration(Item& item) {
  switch (item.kind) {
    case Kind::rule:
    case Kind::verb:
    case Kind::step: item.parameters = parameters(); return formula_or_body(item);
    case Kind::action:
    case Kind::reaction:
    case Kind::option:
    case Kind::cost: return action(item);
    case Kind::input:
    case Kind::state:
    case Kind::timer: return stored_value(item);
    case Kind::tally:
    case Kind::metric:
    case Kind::series: return measure(item);
    case Kind::ruling: return members(item);
    case Kind::table:
      if (item.keyword == "enum") return members(item);
      if (accept("as")) item.key = word("a scenario key");
      return table_body(item);
    case Kind::tactics:
      return block([&] {
        docs();
        item.lines.push_back(line());
        expect_line_end();
      });
    default:
      item.parameters = parameters();
      if (item.kind == Kind::event && accept("while")) item.condition = term();
      expect_line_end();
  }
}

void Parser::attachment(Item& item) {
  if (item.kind >= Kind::change) return amendment(item);
  if (item.kind == Kind::add) {
    item.value = term();
    expect("to");
  }
  item.subject_name = path("a name");
  if (item.kind == Kind::add || item.kind == Kind::forbid) {
    if (accept("if")) item.condition = term();
    return end_clause();
  }
  item.parameters = parameters();
  formula_or_body(item);
}

void Parser::amendment(Item& item) {
  if (kind_of(peek().spelling) && peek(1).kind == TokenKind::word) {
    item.subject_keyword = next().spelling;
  }
  item.subject_name = path("the name of what to amend");
  item.parameters = parameters();
  if (accept("(")) {
    item.cost_name = path("a cost, such as standard");
    expect(")");
  }
  // `change anchor_line (move)`, with no block, leaves all else as it is.
  const std::size_t colon = at(":") ? 1 : 0;
  if (item.kind == Kind::change && (item.cost_name.size() > 0 || item.parameters.size() == 1) &&
      peek(colon).kind == TokenKind::newline && peek(colon + 1).kind != TokenKind::indent) {
    item.kind = Kind::extend;
    position_ += colon + 1;
    return;
  }
  if (accept("check")) {
    if (!at(TokenKind::number)) expected("which check, counted from 1");
    item.check_ordinal = static_cast<int>(next().number);
    if (!at("arm")) expected("`arm`");
  }
  if (accept("arm")) item.arm = arm_header();
  if (item.kind == Kind::remove) return expect_line_end();
  if (item.arm) {
    item.arm->body = body();
    return;
  }
  if (item.kind == Kind::change && at("=")) return formula_or_body(item);
  std::size_t ahead = 1;
  while (peek(ahead).spelling.empty() && peek(ahead).kind != TokenKind::end) ++ahead;
  if (peek(ahead).spelling == "|" || peek(ahead).spelling == "column") return table_body(item);
  action_body(item);
}

void Parser::action(Item& item) {
  const bool only_cost = item.kind != Kind::option && peek().spaced && peek(2).spelling == ")" &&
                         peek(3).spelling != "(";
  if (!only_cost) item.parameters = parameters();
  while (!at(":")) {
    if (item.kind != Kind::option && accept("(")) {
      item.cost_name = path("a cost, such as standard");
      expect(")");
    } else if (item.kind == Kind::action && accept("keeps")) {
      item.record_name = path("a record");
    } else if (accept(item.kind == Kind::reaction ? "on" : "for")) {
      item.subject_name = path("a name");
    } else {
      expected("`:`");
    }
  }
  if (item.kind == Kind::reaction && item.subject_name.size() == 0) expected("`on` and an event");
  action_body(item);
}

void Parser::action_body(Item& item) {
  block([&] {
    const std::size_t start = position_;
    docs();
    Clause guard{.kind = Clause::Kind::require, .where = here()};
    if (at("starts") && peek(1).spelling == "if") {
      guard.kind = Clause::Kind::start_if;
      position_ += 2;
    }
    if (guard.kind == Clause::Kind::start_if || accept_keyword("requires")) {
      guard.terms.push_back(term());
      item.guards.push_back(std::move(guard));
      end_clause();
    } else if (at_keyword("on") || at_keyword("add") || at_keyword("forbid") ||
               at_keyword("define")) {
      position_ = start;
      item.line_rules.push_back(this->item());
    } else {
      clause(at_keyword("refuse") && item.body.empty() ? item.guards : item.body);
    }
  });
}

void Parser::formula_or_body(Item& item) {
  if (at(":")) {
    item.body = body();
    return;
  }
  expect("=");
  item.value = term();
  end_clause();
}

void Parser::stored_value(Item& item) {
  item.key = item.name;
  if (accept("as")) item.key = path("a scenario key").text;
  if (accept("[")) {
    do {
      item.keys.push_back(type());
    } while (accept(","));
    expect("]");
  }
  if (accept("as")) item.key = path("a scenario key").text;
  if (!accept(":")) {
    fail(fmt::format("`{}` needs a type", item.name),
         fmt::format("write `{0} {1}: 0..10 = 0` or `{0} {1}: bool = false`", item.keyword,
                     item.name));
  }
  item.type = type();
  if (accept("=")) item.value = term();
  if (item.kind == Kind::timer) {
    expect("by");
    item.subject_name = path("an event");
  }
  expect_line_end();
}

void Parser::measure(Item& item) {
  if (item.kind == Kind::series) {
    expect("by");
    if (!at("round") && !at("day") && !at("fight")) expected("`round`, `day` or `fight`");
    item.key = next().spelling;
  }
  if (accept("(")) {
    Attributes& attributes = item.attributes;
    do {
      if (accept("headline")) {
        attributes.headline = true;
      } else if (accept("share")) {
        attributes.share = true;
      } else if (at("good") || at("bad")) {
        attributes.favour = next().spelling == "good" ? 1 : -1;
      } else if (accept("hidden")) {
        item.hidden = true;
      } else if (at("joint") || at("side")) {
        attributes.joint = true;
        attributes.side_only = next().spelling == "side";
      } else if (accept("unit")) {
        expect("=");
        attributes.unit = term();
      } else if (at("into") || at("from")) {
        attributes.inflow = next().spelling == "into";
        expect("=");
        attributes.ledger = word("a ledger's name");
      } else {
        expected("headline, share, good, bad, hidden, joint, side, unit, into or from");
      }
    } while (accept(","));
    expect(")");
  }
  if (item.kind != Kind::tally) {
    expect("=");
    metric_formula(item);
  }
  expect_line_end();
}

void Parser::metric_formula(Item& item) {
  item.value = term();
  if (item.kind != Kind::metric) return;
  if (accept("per")) item.per = term();
  if (accept("when")) item.condition = term();
}

Item Parser::lone_metric() {
  Item result{.kind = Kind::metric, .source = snippet_.text, .where = here()};
  metric_formula(result);
  expect_end();
  return result;
}

void Parser::example(Item& item) {
  if (!at(TokenKind::text)) expected("the example's title, in quotes");
  item.name = primary().unquoted();
  item.rule_ids = rule_ids_in(item.name);
  if (peek(1).kind == TokenKind::unread) {
    position_ += 2;
    return expect_line_end();
  }
  block([&] {
    docs();
    if (accept("with")) {
      if (!at(TokenKind::setting)) expected("KEY = VALUE");
      const Location where = here();
      item.settings.push_back({next().source, where});
      expect_line_end();
    } else if (at("expect") && peek(1).spelling == "error" && peek(2).kind == TokenKind::text) {
      position_ += 2;
      item.expected_error = primary().unquoted();
      expect_line_end();
    } else {
      clause(item.body);
    }
  });
}

Parameter Parser::parameter() {
  Parameter result{.where = here()};
  result.name = word("a name");
  if (accept(":")) result.type = type();
  if (accept("=")) result.fallback = term();
  return result;
}

std::vector<Parameter> Parser::parameters() {
  std::vector<Parameter> result;
  if (!accept("(")) return result;
  while (!at(")")) {
    result.push_back(parameter());
    if (!accept(",")) break;
  }
  expect(")");
  return result;
}

}  // namespace leysim::rules
