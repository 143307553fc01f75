#include "rules/ir/passes/unroll.h"

#include <unordered_map>
#include <utility>

#include "rules/ir/expressions.h"
#include "rules/ir/walk.h"

namespace leysim::rules {
namespace {

class BookkeepingCopier {
 public:
  explicit BookkeepingCopier(Program& program) : program_(program) {}

  void copy(const Block& from, Block& to) {
    for (const Statement& statement : from) {
      if (const auto* choose = std::get_if<Choose>(&statement.node)) {
        copy(choose->otherwise, to);
      } else if (is_bookkeeping(statement)) {
        to.push_back(copy(statement));
      }
    }
  }

 private:
  Statement copy(const Statement& statement) {
    if (const auto* branch = std::get_if<If>(&statement.node)) {
      If result{branch->condition};
      copy(branch->then_block, result.then_block);
      copy(branch->else_block, result.else_block);
      return {std::move(result), statement.origin};
    }
    if (const auto* scope = std::get_if<Scope>(&statement.node)) {
      Scope result{labels_[scope->label] = program_.labels++};
      copy(scope->body, result.body);
      return {std::move(result), statement.origin};
    }
    const auto* exit = std::get_if<Exit>(&statement.node);
    if (!exit || !labels_.contains(exit->label)) return statement;
    return {Exit{labels_[exit->label]}, statement.origin};
  }

  Program& program_;
  std::unordered_map<Label, Label> labels_;
};

}  // namespace

bool is_bookkeeping(const Statement& statement) {
  const auto& node = statement.node;
  return !std::holds_alternative<Roll>(node) && !std::holds_alternative<Loop>(node) &&
         !std::holds_alternative<AddTally>(node) && !std::holds_alternative<Count>(node) &&
         !std::holds_alternative<Sample>(node);
}

Scope unrolled(Program& program, Loop loop, bool second_pass) {
  Block second;
  if (second_pass) {
    second.push_back({Assign{loop.counter, add_constant(program, 2)}});
    BookkeepingCopier(program).copy(loop.body, second);
  }
  Scope result{loop.label, std::move(loop.body)};
  result.body.insert(result.body.begin(), {Assign{loop.counter, add_constant(program, 1)}});
  for (Statement& statement : second) result.body.push_back(std::move(statement));
  return result;
}

}  // namespace leysim::rules
