#include <algorithm>
#include <boost/container/flat_map.hpp>
#include <boost/container/small_vector.hpp>
#include <ranges>
#include <utility>

#include "rules/ir/expressions.h"
#include "rules/ir/passes/passes.h"
#include "rules/ir/walk.h"

namespace leysim::rules {
namespace {

/// How many statements a value may be moved past on the way to its one use.
constexpr std::size_t farthest_move = 16;
/// Each move goes through the whole of the user's expression, so one of more operations takes no
/// more.
constexpr std::size_t largest_user = 100;

using Replacements = boost::container::small_flat_map<ExprId, ExprId, 16>;

/// Walks each block from its end, collecting what it keeps in reverse order.
class DeadCodeRemover {
 public:
  DeadCodeRemover(Program& program, const Liveness& liveness)
      : program_(program), liveness_(liveness), finder_(program) {}

  void sweep(Block& block, VariableSet& live) {
    Run run{.live = live};
    run.kept.reserve(block.size());
    for (Statement& statement : std::views::reverse(block)) {
      if (!survives(statement, run)) continue;
      run.kept.push_back(std::move(statement));
      for_each_expr(run.kept.back(),
                    [&](ExprId expr) { note_reads(expr, run.kept.size() - 1, run); });
    }
    std::ranges::reverse(run.kept);
    block = std::move(run.kept);
  }

 private:
  /// The only read of the value that a variable has here.
  struct OnlyUse {
    VariableId variable;
    std::size_t user;  ///< In `Run::kept`.
  };
  struct Run {
    VariableSet& live;
    Block kept;
    boost::container::small_vector<OnlyUse, 8>
        only_uses;  ///< Among the plain statements that follow.
  };

  static void forget_uses(Run& run, const auto& is_over) {
    auto& uses = run.only_uses;
    uses.erase(std::remove_if(uses.begin(), uses.end(), is_over), uses.end());
  }

  bool survives(Statement& statement, Run& run) {
    if (std::holds_alternative<Assign>(statement.node) ||
        std::holds_alternative<Roll>(statement.node)) {
      return store_survives(statement, run);
    }
    if (list_of(statement)) return list_survives(statement, run);
    bool is_plain = false;
    std::visit(Overloaded{[&](If& s) { sweep_if(s, run.live); },
                          [&](Choose&) { sweep_arms(statement, run.live); },
                          [&](Scope& s) { sweep(s.body, run.live); },
                          [&](Loop& s) { sweep_loop(s, run.live); },
                          [&](Exit& s) { run.live = liveness_.after(s.label); },
                          [&](Fail&) { run.live.reset(); }, [&](auto&) { is_plain = true; }},
               statement.node);
    if (!is_plain) run.only_uses.clear();
    const auto* branch = std::get_if<If>(&statement.node);
    return !branch || !branch->then_block.empty() || !branch->else_block.empty();
  }

  bool list_survives(Statement& statement, Run& run) {
    const std::vector<VariableId>& list = *list_of(statement);
    if (std::holds_alternative<Load>(statement.node)) {
      if (!store_survives(statement, run)) return false;
      for (const VariableId variable : list) run.live.set(variable);
    } else if (!any_is_live(list, run.live)) {
      return false;
    }
    forget_uses(run, [&](const OnlyUse& use) {
      return std::ranges::find(list, use.variable) != list.end();
    });
    return true;
  }

  void sweep_if(If& branch, VariableSet& live) {
    const SpareSets::Copy before_else(spares_, live);
    sweep(branch.then_block, live);
    sweep(branch.else_block, *before_else);
    live |= *before_else;
  }

  void sweep_arms(Statement& statement, VariableSet& live) {
    const VariableSet after = live;
    VariableSet before_arm;
    live.reset();
    for_each_block(statement, [&](Block& arm) {
      before_arm = after;
      sweep(arm, before_arm);
      live |= before_arm;
    });
  }

  void sweep_loop(Loop& loop, VariableSet& live) {
    live |= liveness_.at_head(loop.label);
    sweep(loop.body, live);
    live.reset(loop.counter);
  }

  bool store_survives(Statement& statement, Run& run) {
    VariableId& target = *target_of(statement);
    if (!run.live.test_set(target, false)) return false;
    const auto found = std::ranges::find(run.only_uses, target, &OnlyUse::variable);
    const bool is_used_once = found != run.only_uses.end();
    if (is_used_once) {
      const std::size_t user = found->user;
      run.only_uses.erase(found);
      const auto* assign = std::get_if<Assign>(&statement.node);
      if (assign && move_to_use(*assign, user, run)) return false;
    }
    store_directly(target, is_used_once, run);
    return true;
  }

  /// Turns `t = …; x = t` into `x = …`, followed by `t = x` if more reads `t`.
  void store_directly(VariableId& target, bool is_used_once, Run& run) {
    auto* copy = run.kept.empty() ? nullptr : std::get_if<Assign>(&run.kept.back().node);
    if (!copy || !is_read_of(program_, copy->value, target)) return;
    const auto is_named = [&](VariableId id) { return !program_.variables[id].name.empty(); };
    if (!is_used_once && (is_named(target) || !is_named(copy->target))) return;
    std::swap(target, copy->target);
    copy->value = add_read(program_, target);
    if (is_used_once) run.kept.pop_back();
  }

  bool move_to_use(const Assign& assign, std::size_t user, Run& run) {
    if (run.kept.size() - user > farthest_move) return false;
    const auto inputs = finder_.reads(assign.value);
    for (std::size_t between = user + 1; between < run.kept.size(); ++between) {
      const auto written = written_by(run.kept[between]);
      if (std::ranges::find_first_of(inputs, written) != inputs.end()) return false;
    }
    Replacements replaced;
    for_each_expr(run.kept[user], [&](ExprId& expr) { expr = substitute(expr, assign, replaced); });
    note_reads(assign.value, user, run);
    if (replaced.size() > largest_user)
      forget_uses(run, [&](const OnlyUse& use) { return use.user == user; });
    return true;
  }

  ExprId substitute(ExprId expr, const Assign& assign, Replacements& done) {
    if (is_read_of(program_, expr, assign.target)) return assign.value;
    Expr node = program_.exprs[expr];
    if (node.operands[0] == no_id) return expr;
    if (const auto found = done.find(expr); found != done.end()) return found->second;
    for (ExprId& operand : node.operands) {
      if (operand != no_id) operand = substitute(operand, assign, done);
    }
    if (node.operands == program_.exprs[expr].operands) return done[expr] = expr;
    return done[expr] = add_expr(program_, node);
  }

  void note_reads(ExprId expr, std::size_t user, Run& run) {
    forget_uses(run,
                [&](const OnlyUse& use) { return run.kept.size() - use.user > farthest_move; });
    for (const VariableId variable : finder_.reads(expr)) {
      if (run.live.test_set(variable)) {
        forget_uses(run, [&](const OnlyUse& use) { return use.variable == variable; });
      } else {
        run.only_uses.push_back({variable, user});
      }
    }
  }

  Program& program_;
  const Liveness& liveness_;
  ReadFinder finder_;
  SpareSets spares_;
};

}  // namespace

void remove_dead_code(Program& program, const Liveness& liveness) {
  VariableSet live(program.variables.size());
  DeadCodeRemover(program, liveness).sweep(program.body, live);
}

}  // namespace leysim::rules
