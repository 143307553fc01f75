#include <algorithm>
#include <optional>
#include <utility>

#include "rules/ir/expressions.h"
#include "rules/ir/passes/drift.h"
#include "rules/ir/passes/evaluator.h"
#include "rules/ir/passes/join.h"
#include "rules/ir/passes/list_facts.h"
#include "rules/ir/passes/loop_head.h"
#include "rules/ir/passes/passes.h"
#include "rules/ir/passes/threading.h"
#include "rules/ir/passes/unroll.h"
#include "rules/ir/walk.h"

namespace leysim::rules {
namespace {

/// Each If that is threaded into the one before it nests one deeper, and every pass recurses.
constexpr int longest_thread = 16;

/// Whether it changes no variable and always runs on to its end.
bool only_observes(const If& branch) {
  const auto observes = [](const Statement& statement) {
    if (const auto* inner = std::get_if<If>(&statement.node)) return only_observes(*inner);
    return std::holds_alternative<AddTally>(statement.node) ||
           std::holds_alternative<Count>(statement.node) ||
           std::holds_alternative<Mark>(statement.node);
  };
  return std::ranges::all_of(branch.then_block, observes) &&
         std::ranges::all_of(branch.else_block, observes);
}

struct LoopSummary {
  LoopHead head;
  bool must_stay = false;                   ///< A Sample or a cut-off refers to it.
  std::optional<bool> second_pass_is_last;  ///< Not set until a pass is seen to end.
  /// The loop around it, if this one is most of that. The two are then walked again together.
  Label fills = no_id;
  bool is_inner_weakened = false;
};

/// One walk through the Program. To analyse, it walks each loop until what its head claims is true.
/// A head is never made stronger again, so the walks of nested loops add up and do not multiply.
class Propagator {
 public:
  enum class Mode { analyse, try_second_pass, rewrite };

  Propagator(Program& program, std::vector<LoopSummary>& loops, Mode mode, Pace pace,
             const std::stop_token& stop)
      : program_(program),
        loops_(loops),
        mode_(mode),
        pace_(pace),
        stop_(stop),
        facts_(program),
        evaluator_(program, facts_),
        lists_(program, facts_),
        drift_(program, facts_),
        targets_(program.labels),
        assigned_(program.variables.size(), exactly(0)) {}

  /// Returns whether statements were moved.
  bool run(const VariableSet& live_at_start) {
    for (VariableId id = 0; id < std::ssize(assigned_); ++id) {
      const bool is_state = !program_.variables[id].name.empty();
      if (is_state || live_at_start[id]) facts_.hold(id, facts_.constant(0));
    }
    walk(program_.body);
    for (VariableId id = 0; rewriting() && id < std::ssize(assigned_); ++id) {
      program_.variables[id].range = assigned_[id];
    }
    return changed_;
  }

 private:
  struct ExitTarget {
    Junction junction;
    Mode opened_in = Mode::analyse;
    std::size_t outer_loops = 0;
    std::size_t opening = 0;  ///< How many were opened before it.
  };
  struct Arrival {
    Label label;
    std::size_t opening;
  };
  using Forks = std::vector<std::pair<std::size_t, Outlook>>;

  bool rewriting() const { return mode_ == Mode::rewrite; }

  ValueId evaluate(ExprId& expr) {
    const ValueId value = evaluator_.evaluate(expr);
    if (rewriting()) expr = evaluator_.rewrite(expr);
    return value;
  }

  ValueId evaluate_index(ExprId& expr) {
    const ValueId written = evaluate(expr);
    const ValueId index = lists_.without_floor(written);
    if (rewriting() && index != written) {
      const ExprId shorter = evaluator_.short_form(index);
      if (shorter == no_id) return written;
      expr = shorter;
    }
    return index;
  }

  ExprId test_at(const Block& block, std::size_t index, ExprId test_after_block) const {
    if (!rewriting()) return no_id;
    if (index == block.size()) return test_after_block;
    const auto* branch = std::get_if<If>(&block[index].node);
    return branch ? branch->condition : ExprId(no_id);
  }

  /// `next_test` is the condition of an If that directly follows the block, if there is one.
  Outlook walk(Block& block, ExprId next_test = no_id) {
    Forks forks;
    std::size_t index = 0;
    for (; index < block.size() && facts_.reachable(); ++index) {
      auto* branch = std::get_if<If>(&block[index].node);
      if (!branch) {
        if (!std::holds_alternative<Mark>(block[index].node)) step(block[index]);
        continue;
      }
      if (mode_ == Mode::analyse && only_observes(*branch)) continue;
      const ExprId test = test_at(block, index + 1, next_test);
      Outlook outlook = fork(*branch, test);
      if (test != no_id && facts_.reachable()) forks.emplace_back(index, std::move(outlook));
    }
    if (!rewriting()) return {};
    block.erase(block.begin() + static_cast<std::ptrdiff_t>(index), block.end());
    return thread(block, std::move(forks), next_test);
  }

  Outlook thread(Block& block, Forks forks, ExprId next_test) {
    Outlook outlook;
    const std::size_t last = block.size() - 1;
    if (!forks.empty() && forks.back().first == last) {
      outlook = std::move(forks.back().second);
      forks.pop_back();
    } else if (next_test != no_id && facts_.reachable()) {
      const Range test = facts_.range(evaluator_.evaluate(next_test));
      outlook = {test != is_false, test.contains(0)};
    }
    int run = 0;
    for (; !forks.empty(); forks.pop_back()) {
      const auto& [index, after] = forks.back();
      const auto next = block.begin() + static_cast<std::ptrdiff_t>(index) + 1;
      const bool moved =
          run < longest_thread && thread_into(std::get<If>(next[-1].node), after, *next);
      run = moved ? run + 1 : 0;
      if (!moved) continue;
      block.erase(next);
      if (index + 1 == last) outlook.arms.clear();
      changed_ = true;
    }
    return outlook;
  }

  Outlook fork(If& branch, ExprId next_test) {
    if (stop_.stop_requested()) throw Cancelled();
    const ValueId condition = evaluate(branch.condition);
    if (!facts_.reachable()) return skip(branch);
    Junction junction(facts_);
    facts_.assume(condition, is_true);
    const bool can_hold = facts_.reachable();
    Outlook after_then = walk(branch.then_block, next_test);
    junction.arrive_and_return(facts_);
    facts_.assume(condition, is_false);
    const bool can_fail = facts_.reachable();
    Outlook after_else = walk(branch.else_block, next_test);
    junction.join(facts_, condition, pace_);
    if (rewriting() && !(can_hold && can_fail)) {
      branch.condition = add_constant(program_, can_hold ? 1 : 0);
    }
    if (next_test == no_id) return {};
    Outlook outlook{after_then.can_hold || after_else.can_hold,
                    after_then.can_fail || after_else.can_fail};
    outlook.arms.push_back(std::move(after_then));
    outlook.arms.push_back(std::move(after_else));
    return outlook;
  }

  /// Working out a condition can show that no trial gets this far.
  Outlook skip(If& branch) {
    walk(branch.then_block);
    walk(branch.else_block);
    return {};
  }

  void step(Statement& statement) {
    if (mode_ == Mode::try_second_pass && !is_bookkeeping(statement)) return give_up();
    const auto observe = [&](auto&) {
      if (rewriting()) for_each_expr(statement, [&](ExprId& expr) { evaluate(expr); });
    };
    std::visit(Overloaded{[&](Assign& s) { assign(s); }, [&](Roll& s) { roll(s); },
                          [&](Load&) { load(statement); }, [&](Store&) { store(statement); },
                          [&](Scope& s) { scope(s); }, [&](Loop&) { loop(statement); },
                          [&](Exit& s) { leave(s.label); }, [&](Choose& s) { choose(s); },
                          [&](Fail&) { facts_.end_path(); }, observe},
               statement.node);
  }

  void give_up() {
    second_pass_acts_ = true;
    facts_.end_path();
  }

  void set(VariableId target, ValueId value) {
    facts_.narrow(value, program_.variables[target].range);
    facts_.hold(target, value);
    if (facts_.reachable()) assigned_[target] = hull(assigned_[target], facts_.range(value));
  }

  /// `old` is what the variable held; a copy of another of its family moves nothing either.
  void note_move(VariableId target, ExprId source, ValueId value, ValueId old) {
    if (mode_ != Mode::analyse || !drift_.follows(target)) return;
    const Expr& expr = program_.exprs[source];
    const bool is_copy = expr.op == Op::variable && drift_.are_family(target, expr.value) &&
                         facts_.held(expr.value) != no_id;
    if (!is_copy) drift_.note(target, value, old);
  }

  void assign(Assign& statement) {
    const ValueId value = evaluate(statement.value);
    ValueId old = facts_.held(statement.target);
    if (old != no_id) old = facts_.settle(old);
    if (old != value) {
      note_move(statement.target, statement.value, value, old);
      return set(statement.target, value);
    }
    if (rewriting()) statement.value = add_read(program_, statement.target);
  }

  void roll(Roll& statement) {
    const Range count = facts_.range(evaluate(statement.count));
    Range total = range_of_roll(statement.dice, count);
    if (statement.sides != no_id) {
      const Range sides = facts_.range(evaluate(statement.sides));
      const auto most =
          static_cast<int>(std::clamp<std::int64_t>(sides.high, 0, statement.dice.sides));
      total = {sides.low > 0 ? total.low : 0, range_of_roll({.sides = 1}, count).high * most};
      if (rewriting()) statement.dice.sides = std::max(most, 1);
    }
    const ValueId value = facts_.unknown(total);
    if (mode_ == Mode::analyse) drift_.note(statement.target, value, no_id);
    set(statement.target, value);
  }

  void load(Statement& statement) {
    Load& load = std::get<Load>(statement.node);
    const VariableId target = load.target;
    const ValueId index = evaluate_index(load.index);
    const ValueId value = lists_.load(load.variables, index);
    if (mode_ == Mode::analyse && !lists_.are_followed(load.variables))
      drift_.note(target, value, no_id);
    if (rewriting()) {
      const ExprId simpler = without_list(load, index, value);
      if (simpler != no_id) statement.node = Assign{target, simpler};
    }
    set(target, value);
  }

  /// An expression for what the Load gives. If there is none, the Load stops naming the variables
  /// that it cannot reach.
  ExprId without_list(Load& load, ValueId index, ValueId value) {
    if (const ExprId known = evaluator_.short_form(value); known != no_id) return known;
    const auto sources = lists_.named(load.variables, index);
    if (sources.size() == 1) return add_read(program_, sources.front());
    const std::ptrdiff_t skipped = sources.data() - load.variables.data();
    std::fill_n(load.variables.begin(), skipped, sources.front());
    load.variables.resize(skipped + sources.size());
    std::vector<std::int32_t> table;
    for (const VariableId variable : load.variables) {
      const ValueId held = facts_.held(variable);
      if (held == no_id || !is_single(facts_.range(held))) return no_id;
      table.push_back(static_cast<std::int32_t>(facts_.range(held).low));
    }
    const auto number = std::ranges::find(program_.tables, table) - program_.tables.begin();
    if (number == std::ssize(program_.tables)) program_.tables.push_back(std::move(table));
    const ExprId lookup = add_lookup(program_, static_cast<std::int32_t>(number), load.index);
    program_.exprs[lookup].range = facts_.range(value);
    return lookup;
  }

  void store(Statement& statement) {
    Store& store = std::get<Store>(statement.node);
    const ValueId index = evaluate_index(store.index);
    const auto targets = lists_.named(store.variables, index);
    if (targets.size() == 1) {
      Assign only{targets.front(), store.value};
      assign(only);
      if (rewriting()) statement.node = only;
      return;
    }
    const ValueId value = evaluate(store.value);
    if (mode_ == Mode::analyse && drift_.follows(targets.front())) {
      const bool is_known = lists_.are_followed(store.variables);
      note_move(targets.front(), store.value, value,
                is_known ? lists_.load(store.variables, index) : ValueId(no_id));
    }
    if (!lists_.store(store.variables, index, value)) {
      if (rewriting()) statement.node = If{add_constant(program_, 0)};
      return;
    }
    for (const VariableId target : targets) {
      const Range stored = overlap(facts_.range(value), program_.variables[target].range);
      if (!is_empty(stored)) assigned_[target] = hull(assigned_[target], stored);
    }
    if (rewriting())
      store.variables.resize(targets.data() - store.variables.data() + targets.size());
  }

  void open(Label label) {
    targets_[label] = {Junction(facts_), mode_, counters_.size(), openings_++};
  }

  void close(Label label) { std::exchange(targets_[label].junction, {}).join(facts_); }

  void scope(Scope& statement) {
    open(statement.label);
    walk(statement.body);
    close(statement.label);
  }

  void leave(Label label) {
    ExitTarget& target = targets_[label];
    drop_counters(target.outer_loops);
    if (target.opened_in == mode_ && facts_.reachable()) {
      target.junction.arrive(facts_);
      if (mode_ == Mode::analyse) arrivals_.push_back({label, target.opening});
    }
    facts_.end_path();
  }

  /// Only a loop's body may read its counter, so it must stand in for no other variable outside.
  void drop_counters(std::size_t loops_kept) {
    for (std::size_t i = loops_kept; i < counters_.size(); ++i) facts_.hold(counters_[i], no_id);
  }

  void choose(Choose& statement) {
    Junction junction(facts_);
    for (Choice& choice : statement.choices) {
      evaluate(choice.wanted);
      facts_.assume(evaluate(choice.possible), is_true);
      if (!facts_.reachable() && rewriting()) choice.possible = add_constant(program_, 0);
      if (facts_.reachable() && mode_ == Mode::try_second_pass) give_up();
      walk(choice.body);
      junction.arrive_and_return(facts_);
    }
    walk(statement.otherwise);
    junction.join(facts_);
  }

  void loop(Statement& statement) {
    Loop& loop = std::get<Loop>(statement.node);
    LoopSummary& summary = loops_[loop.label];
    open(loop.label);
    counters_.push_back(loop.counter);
    if (rewriting()) {
      summary.head.enter_as_proven(facts_);
      walk_pass(loop);
    } else {
      analyse(loop, summary);
    }
    const bool repeats = facts_.reachable() && loop.limit > 1;
    drop_counters(counters_.size() - 1);
    counters_.pop_back();
    close(loop.label);
    if (rewriting() && !summary.must_stay &&
        (!repeats || summary.second_pass_is_last.value_or(false))) {
      statement.node = unrolled(program_, std::move(loop), repeats);
      changed_ = true;
    }
  }

  /// Returns the value of the counter.
  ValueId walk_pass(Loop& loop) {
    const ValueId pass = facts_.unknown({1, loop.limit});
    if (mode_ == Mode::analyse) drift_.note(loop.counter, pass, no_id);
    facts_.hold(loop.counter, pass);
    assigned_[loop.counter] = hull(assigned_[loop.counter], {1, loop.limit});
    walk(loop.body);
    return pass;
  }

  void analyse(Loop& loop, LoopSummary& summary) {
    const Facts::Checkpoint before = facts_.checkpoint();
    const ValueId old_values = facts_.value_count();
    const std::size_t old_arrivals = arrivals_.size();
    const std::size_t opening = targets_[loop.label].opening;
    drift_.open_loop(loop, summary.head.carried());
    while (true) {
      drift_.start_pass();
      summary.head.enter(facts_);
      const ValueId pass = walk_pass(loop);
      const bool repeats = facts_.reachable() && loop.limit > 1;
      const bool is_weakened = repeats && summary.head.weaken(facts_, program_, drift_);
      if (!std::exchange(summary.is_inner_weakened, false) && !is_weakened) {
        if (!repeats) break;
        summary.second_pass_is_last = summary.second_pass_is_last.value_or(true) &&
                                      !summary.must_stay && loop.clock == Clock::repeat &&
                                      ends_on_second_pass(loop, pass);
        break;
      }
      if (summary.fills != no_id) {
        loops_[summary.fills].is_inner_weakened = true;
        break;
      }
      for (; arrivals_.size() > old_arrivals; arrivals_.pop_back()) {
        const Arrival& arrival = arrivals_.back();
        if (arrival.opening <= opening) targets_[arrival.label].junction.forget_last_path();
      }
      facts_.undo(before);
      lists_.forget_values(old_values);
      facts_.forget_values(old_values);
    }
    drift_.close_loop();
  }

  bool ends_on_second_pass(Loop& loop, ValueId pass) {
    const Facts::Checkpoint end_of_pass = facts_.checkpoint();
    facts_.assume(pass, exactly(1));
    facts_.hold(loop.counter, facts_.constant(2));
    mode_ = Mode::try_second_pass;
    second_pass_acts_ = false;
    walk(loop.body);
    const bool ends = !second_pass_acts_ && !facts_.reachable();
    mode_ = Mode::analyse;
    facts_.undo(end_of_pass);
    return ends;
  }

  Program& program_;
  std::vector<LoopSummary>& loops_;
  Mode mode_;
  Pace pace_;
  const std::stop_token& stop_;
  Facts facts_;
  Evaluator evaluator_;
  ListFacts lists_;
  Drift drift_;
  std::size_t openings_ = 0;
  std::vector<Arrival> arrivals_;  ///< Of each Exit that was reached, for a walk that is given up.
  std::vector<ExitTarget> targets_;   ///< By label.
  std::vector<Range> assigned_;       ///< By variable.
  std::vector<VariableId> counters_;  ///< Of the enclosing loops.
  bool changed_ = false;
  bool second_pass_acts_ = false;
};

struct BlockSize {
  std::size_t statements = 0;
  /// Of the loops in it that no other loop in it encloses.
  std::size_t largest_loop = 0;
  Label largest_label = no_id;
};

void find_filling_loops(const Block& block, std::vector<LoopSummary>& loops, BlockSize& size) {
  size.statements += block.size();
  for (const Statement& statement : block) {
    const auto* loop = std::get_if<Loop>(&statement.node);
    if (!loop) {
      for_each_block(statement,
                     [&](const Block& inner) { find_filling_loops(inner, loops, size); });
      continue;
    }
    BlockSize body;
    find_filling_loops(loop->body, loops, body);
    if (2 * body.largest_loop > body.statements) loops[body.largest_label].fills = loop->label;
    size.statements += body.statements;
    if (body.statements > size.largest_loop) size = {size.statements, body.statements, loop->label};
  }
}

std::vector<LoopSummary> summarise_loops(const Program& program, const Liveness& liveness,
                                         Pace pace) {
  std::vector<LoopSummary> loops(program.labels);
  for_each_statement(program.body, [&](const Statement& statement) {
    if (const auto* loop = std::get_if<Loop>(&statement.node)) {
      loops[loop->label] = {{*loop, liveness.at_head(loop->label), pace},
                            loop->cut_off_counter != no_id};
    } else if (const auto* sample = std::get_if<Sample>(&statement.node)) {
      loops[sample->loop].must_stay = true;
    }
  });
  BlockSize whole;
  find_filling_loops(program.body, loops, whole);
  return loops;
}

}  // namespace

bool propagate(Program& program, const Liveness& liveness, Pace pace, const std::stop_token& stop) {
  std::vector<LoopSummary> loops = summarise_loops(program, liveness, pace);
  const auto walk = [&](Propagator::Mode mode) {
    return Propagator(program, loops, mode, pace, stop).run(liveness.at_start());
  };
  walk(Propagator::Mode::analyse);
  return walk(Propagator::Mode::rewrite);
}

}  // namespace leysim::rules
