#include "rules/ir/print.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstdlib>
#include <utility>

#include "rules/ir/walk.h"

namespace leysim::rules {
namespace {

std::string dice_notation(const Dice& dice) {
  std::string text = fmt::format("d{}", dice.sides);
  if (dice.reroll_below > 0) {
    text += fmt::format("{}<{}", dice.reroll_always ? "r" : "ro", dice.reroll_below);
  }
  if (dice.explodes) text += '!';
  if (dice.keep != 0) text += fmt::format("k{}{}", dice.keep > 0 ? 'h' : 'l', std::abs(dice.keep));
  return text;
}

class ProgramPrinter {
 public:
  explicit ProgramPrinter(const Program& program) : program_(program) {}

  std::string print() {
    for (const Statement& statement : program_.body) std::visit(*this, statement.node);
    for (const Metric& metric : program_.metrics) {
      line(fmt::format("metric {} = {} {} {}", metric.name, expr(metric.value),
                       metric.is_ratio ? "per" : "when", expr(metric.weight)));
    }
    return std::move(text_);
  }

  void operator()(const Assign& s) { line(variable(s.target) + " = " + expr(s.value)); }
  void operator()(const Roll& s) {
    const std::string dice = s.sides == no_id ? dice_notation(s.dice) : "d(" + expr(s.sides) + ")";
    line(fmt::format("{} = {}{}", variable(s.target), operand(s.count), dice));
  }
  void operator()(const Load& s) {
    line(variable(s.target) + " = " + element(s.variables, s.index));
  }
  void operator()(const Store& s) { line(element(s.variables, s.index) + " = " + expr(s.value)); }
  void operator()(const AddTally& s) {
    line(fmt::format("tally {} += {}", program_.tallies[s.tally].name, expr(s.amount)));
  }
  void operator()(const Count& s) { line(fmt::format("count {}", s.counter)); }
  void operator()(const Sample& s) {
    line(fmt::format("sample {} by L{} = {}", program_.series[s.series], s.loop.number,
                     expr(s.value)));
  }
  void operator()(const If& s) {
    nested("if " + expr(s.condition), s.then_block);
    if (!s.else_block.empty()) nested("else", s.else_block);
  }
  void operator()(const Scope& s) { nested(fmt::format("scope L{}", s.label.number), s.body); }
  void operator()(const Loop& s) {
    const char* clock = s.clock == Clock::day     ? "day"
                        : s.clock == Clock::round ? "round"
                                                  : "repeat";
    nested(fmt::format("{} L{} {} in 1..{}{}", clock, s.label.number, variable(s.counter), s.limit,
                       s.cut_off_counter == no_id ? "" : " endless"),
           s.body);
  }
  void operator()(const Exit& s) { line(fmt::format("exit L{}", s.label.number)); }
  void operator()(const Choose& s) {
    for (const Choice& choice : s.choices) {
      nested(fmt::format("choice {} possible {} wanted {}", choice.line, expr(choice.possible),
                         expr(choice.wanted)),
             choice.body);
    }
    nested("otherwise", s.otherwise);
  }
  void operator()(const Fail& s) { line("fail " + program_.failures[s.failure].message); }
  void operator()(const Mark& s) { line(fmt::format("mark {}", fmt::join(s.marks(), ", "))); }
  void operator()(const Note& s) {
    std::string text = fmt::format("note {}", s.note);
    for (const ExprId value : s.values) text += ", " + expr(value);
    line(text);
  }

 private:
  void line(const std::string& text) { text_.append(indent_, ' ').append(text) += '\n'; }

  void nested(const std::string& head, const Block& block) {
    line(head + ":");
    indent_ += 2;
    for (const Statement& statement : block) std::visit(*this, statement.node);
    indent_ -= 2;
  }

  std::string variable(VariableId id) const {
    const std::string& name = program_.variables[id].name;
    return name.empty() ? fmt::format("t{}", id.number) : name;
  }

  std::string element(const std::vector<VariableId>& list, ExprId index) const {
    std::string names;
    for (const VariableId id : list) names += (names.empty() ? "" : ", ") + variable(id);
    return fmt::format("({})[{}]", names, expr(index));
  }

  std::string operand(ExprId id) const {
    return program_.exprs[id].operands[1] == no_id ? expr(id) : "(" + expr(id) + ")";
  }

  std::string expr(ExprId id) const {
    const Expr& node = program_.exprs[id];
    const auto infix = [&](const char* sign) {
      return fmt::format("{} {} {}", operand(node.operands[0]), sign, operand(node.operands[1]));
    };
    switch (node.op) {
      case Op::constant: return std::to_string(node.value);
      case Op::variable: return variable(node.value);
      case Op::tally: return program_.tallies[node.value].name;
      case Op::add: return infix("+");
      case Op::subtract: return infix("-");
      case Op::multiply: return infix("*");
      case Op::divide: return infix("/");
      case Op::minimum: return infix("min");
      case Op::maximum: return infix("max");
      case Op::equal: return infix("==");
      case Op::not_equal: return infix("!=");
      case Op::less: return infix("<");
      case Op::less_equal: return infix("<=");
      case Op::logical_and: return infix("and");
      case Op::logical_or: return infix("or");
      case Op::logical_not: return "not " + operand(node.operands[0]);
      case Op::select: return infix("?") + " : " + operand(node.operands[2]);
      case Op::lookup: return fmt::format("table{}[{}]", node.value, expr(node.operands[0]));
    }
    return {};
  }

  const Program& program_;
  std::string text_;
  std::size_t indent_ = 0;
};

}  // namespace

std::string print(const Program& program) { return ProgramPrinter(program).print(); }

}  // namespace leysim::rules
