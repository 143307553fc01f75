// The syntax tree of the rules language.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rules/diagnostic.h"
#include "rules/ir/program.h"
#include "rules/lang/lexer.h"

namespace leysim::rules {

struct Book;

/// A dotted name, such as `cast.spell.level`. Which parts name an item and which its fields is
/// settled when it is looked up.
struct Path {
  std::string text;
  std::vector<std::size_t> dots;  ///< Where one part of `text` ends and another follows.
  std::size_t part_count = 0;

  std::size_t size() const { return part_count; }
  /// Parts `first` up to but not including `last`, with their dots.
  std::string_view parts(std::size_t first, std::size_t last) const {
    const std::size_t start = first == 0 ? 0 : dots[first - 1] + 1;
    const std::size_t end = last > dots.size() ? text.size() : dots[last - 1];
    return std::string_view(text).substr(start, end - start);
  }
  std::string_view part(std::size_t index) const { return parts(index, index + 1); }
  void append(std::string_view part) {
    if (part_count++ > 0) {
      dots.push_back(text.size());
      text += '.';
    }
    text += part;
  }
};

/// An expression as written.
struct Term {
  enum class Kind : std::uint8_t {
    number,
    truth,
    none,
    text,
    name,           ///< `path`
    field,          ///< operand.`path`
    index,          ///< operand[the others]
    call,           ///< operand(the others)
    operation,      ///< `op` on the operands, taken in reverse if `swapped`
    contains,       ///< first in second
    conditional,    ///< if first then second else third
    range,          ///< first..second
    list,           ///< [operands]
    comprehension,  ///< first for `path` in second [if third]
    pick,           ///< pick `path` in first where second, in the way `by`, measured by third
    named,          ///< the argument `path` = operand
    dice,           ///< count, then the sides if `dice` has none
    parameter,      ///< the one of `CompileOptions::parameters` that `number` names
  };

  enum class By : std::uint8_t { first, least, most, chance, weight };

  Kind kind = Kind::none;
  By by = By::first;
  Op op = Op::constant;
  bool swapped = false;
  std::int64_t number = 0;  ///< Also a truth value, and DiceNotation::drop for dice.
  Path path;
  Dice dice;
  std::vector<Term> operands;
  std::string_view source;
  Location where;
  std::uint64_t salt = 0;  ///< Its part of a dice address: what it is, and which such in its item.
  int height = 1;

  bool is_word() const { return kind == Kind::name && path.size() == 1; }
  /// Whether `path` is a local name within its operands.
  bool declares_name() const { return kind == Kind::comprehension || kind == Kind::pick; }
  std::string_view unquoted() const { return source.substr(1, source.size() - 2); }
};

struct Type {
  enum class Kind : std::uint8_t { any, range, number, truth, text, formula, member };

  Kind kind = Kind::any;
  bool is_list = false;
  std::vector<Term> terms;  ///< A range's ends, or the name of a member's table.
  std::string_view source;
};

/// Also a table's column.
struct Parameter {
  std::string name;
  Type type;
  std::optional<Term> fallback;
  std::string doc;
  Location where;
};

/// An action, option or step with its arguments, in a tactics or plan line.
struct Move {
  Path name;
  std::vector<Term> arguments;
  Location where;
};

struct Line {
  Move action;
  std::vector<Move> options;
  std::optional<Term> condition;
  std::string_view source;
  Location where;
  std::optional<Term> actor;  ///< In a plan: who takes it.
  std::optional<Term> times;  ///< In a plan: `repeat times:` and `body`, in place of an action.
  std::vector<Line> body;
};

/// Text with values set into it: `pieces[0]`, `values[0]`, `pieces[1]`, and so on.
struct Message {
  std::vector<std::string> pieces;
  std::vector<Term> values;
};

struct Clause;
using Body = std::vector<Clause>;

struct Arm {
  enum class Kind : std::uint8_t { natural, pass, fail };

  Kind kind = Kind::pass;
  std::optional<Term> low;   ///< The natural roll, or the least margin.
  std::optional<Term> high;  ///< Absent for an open end.
  std::string label;         ///< "fail by 1..4", by which a house rule names it.
  Body body;
  Location where;
};

/// A statement as written.
struct Clause {
  enum class Kind : std::uint8_t {
    let,          ///< `name` = terms[0]
    var,          ///< `name`: `type` = terms[0]
    assign,       ///< terms[0] `op`= terms[1]; `op` is `constant` for a plain =
    call,         ///< terms[0]
    branch,       ///< if terms[i]: bodies[i], and one body more for an else
    check,        ///< terms[0] vs terms[1] [as terms[2]], `arms`
    loop,         ///< for `name` in terms[0] [where `condition`]
    search,       ///< for first …, with bodies[1] for an else
    each_line,    ///< for each `subject`
    repeat,       ///< terms[0] times, or endlessly, up to `limit`, as `name`, while `condition`
    leave,        ///< break
    give_back,    ///< return [terms[0]]
    stop,         ///<
    nothing,      ///<
    act_as,       ///< as terms[0]
    emit,         ///< `subject`(terms)
    assume,       ///< `subject`
    say,          ///< `message`
    refuse,       ///< `message` [if `condition`]
    warn,         ///< `name` `message` [if `condition`]
    reset,        ///< `subject`
    choose,       ///< with bodies[0] for an else
    follow_plan,  ///<
    within,       ///< terms[0]
    sample,       ///< `name`
    require,      ///< requires terms[0]
    start_if,     ///< starts if terms[0]
    given,        ///< terms[0] = terms[1]
    perform,      ///< do `line`
    cannot,       ///< `line`
    play,         ///<
    expect,       ///< terms[0]
  };

  Kind kind = Kind::nothing;
  Op op = Op::constant;
  std::string name;
  Path subject;
  Type type;
  std::vector<Term> terms;
  std::optional<Term> condition;
  std::optional<Term> limit;
  std::vector<Body> bodies;
  std::vector<Arm> arms;
  int ordinal = 0;  ///< Which check of its item this is, from 1.
  Message message;
  std::vector<Line> line;                 ///< None or one.
  std::optional<std::vector<int>> faces;  ///< After `rolling`.
  bool repeats_last_face = false;
  Location where;
  std::uint64_t salt = 0;
};

struct Row {
  std::string name;
  std::vector<std::pair<std::string, Term>> cells;  ///< By column name; blank cells are left out.
  Location where;
  std::optional<Range> rolls;  ///< Of a row that is named by a number or by a range of numbers.
};

/// How a tally, metric or series is shown.
struct Attributes {
  bool headline = false;
  bool share = false;
  int favour = 0;
  std::optional<Term> unit;
  std::string ledger;
  bool inflow = false;
  bool joint = false;      ///< A side's figure is the greatest of its members', not their sum.
  bool side_only = false;  ///< Only a side has it as a metric.
};

struct Item {
  enum class Kind : std::uint8_t {
    // Declarations
    rule,
    ruling,
    assumption,
    input,
    state,
    timer,
    table,
    verb,
    total,
    condition,
    tally,
    metric,
    series,
    tactics,
    action,
    reaction,
    step,
    option,
    cost,
    event,
    record,
    example,
    // Attachments to the declaration that `subject_name` names
    hook,
    add,
    forbid,
    define,
    change,
    extend,
    remove,
  };

  Kind kind = Kind::rule;
  std::string keyword;  ///< The word that declares it.
  std::string name;
  std::string doc;
  std::string rule_ids;
  std::string_view source;
  Location where;
  bool shared = false, open = false, assumed = false, gm = false, resource = false, hidden = false;

  std::vector<Parameter> parameters;  ///< A table's columns, too.
  std::vector<Type> keys;
  Type type;
  std::string key;  ///< An input's or table's scenario key; a series' axis.
  std::optional<Term> value;
  std::optional<Term> condition;  ///< After `if`, `while` or `when`.
  std::optional<Term> per;
  Attributes attributes;
  Body guards;  ///< `requires`, `starts if` and leading `refuse`.
  Body body;
  std::vector<Item> line_rules;  ///< The attachments inside an action or option.
  std::vector<Row> rows;         ///< A ruling's readings, too.
  std::vector<Line> lines;
  std::vector<Snippet> settings;  ///< An example's `with` lines.
  std::optional<std::string> expected_error;

  /// What an attachment is for; a timer's or reaction's event; what an option is `for`.
  Path subject_name;
  std::string subject_keyword;  ///< In `change option x`.
  Path cost_name;
  Path record_name;
  std::optional<Arm> arm;  ///< In a change or removal of one arm.
  int check_ordinal = 0;   ///< 0 when the item has only one check.
  bool uses_old = false;

  // Set when its book is linked.
  const Book* book = nullptr;
  const Item* subject = nullptr;
  const Book* subject_book = nullptr;  ///< The book that an amendment names.
  const Item* cost = nullptr;
  const Item* record = nullptr;  ///< The record that it keeps, or that its name falls under.
  std::uint64_t salt = 0;

  bool is_attachment() const { return kind >= Kind::hook; }
};

}  // namespace leysim::rules
