#include "rules/lower/lower.h"

#include <fmt/format.h>

#include <algorithm>

#include "rules/ir/expressions.h"
#include "rules/ir/optimise.h"
#include "rules/ir/walk.h"
#include "rules/lang/names.h"
#include "rules/lower/lowering.h"
#include "rules/lower/scoped.h"

namespace leysim::rules {
namespace {

constexpr std::size_t most_steps = 1'000'000;
/// More are allowed for each actor after the first.
constexpr std::size_t steps_per_actor = 100'000;
/// Keeps the C++ stack well inside a worker thread's.
constexpr int deepest_steps = 600;

class TooManySteps : public InputError {
  using InputError::InputError;
};

void drop_impossible_checks(Compiled& compiled) {
  std::vector<bool> is_counted(compiled.program.counters);
  for_each_statement(compiled.program.body, [&](const Statement& statement) {
    if (const auto* count = std::get_if<Count>(&statement.node)) is_counted[count->counter] = true;
  });
  std::erase_if(compiled.checks, [&](const CheckInfo& check) { return !is_counted[check.tried]; });
}

}  // namespace

void Lowering::count_steps(std::size_t steps, const Location& where) {
  if (options_.stop.stop_requested()) throw Cancelled();
  steps_ += steps;
  if (steps_ > most_steps_) {
    throw TooManySteps(where,
                       fmt::format("the rules take more than {} steps to expand", most_steps_),
                       "use fewer actors or tactics lines, or shorter `for` loops");
  }
}

Lowering::Step::Step(Lowering& lowering, const Location& where) : nesting_(lowering.nesting_) {
  lowering.count_steps(1, where);
  if (nesting_ >= deepest_steps) {
    throw InputError(where, "the rules are nested too deeply here",
                     "make sure that no rule depends on itself; a change reads the rule that it "
                     "replaces as `old`");
  }
  ++nesting_;
  lowering.last_place_ = &where;
}

Lowering::Lowering(const Setup& setup, const CompileOptions& options, const Shares& shares)
    : setup_(setup), options_(options), shares_(shares) {
  most_steps_ = most_steps + steps_per_actor * (std::max<std::size_t>(setup.actors.size(), 1) - 1);
  rulebooks_.emplace_back(setup, nullptr);
  for (const Group& group : roster_.groups()) {
    if (group.rules == std::ssize(rulebooks_))
      rulebooks_.emplace_back(setup, &setup.actors[group.first]);
  }
  for (const ActorSetup& actor : setup.actors) {
    if (actor.is_caster) compiled_.casters.push_back(actor.name);
  }
  compiled_.variant = setup.variant;
  compiled_.intended = setup.intended;
}

Visibility Lowering::visibility(const Frame& frame, int actor) {
  return {frame.book, frame.sees_loaded ? rulebook(actor).books() : std::span<const Book* const>{}};
}

Frame Lowering::frame_in(const Item& item, const Situation& at, const Item* owner) const {
  return {.at = at,
          .book = item.book,
          .item = &item,
          .owner = owner != nullptr ? owner : &item,
          .depth = emitter_.depth()};
}

Frame Lowering::scenario_frame(const Situation& at, const Book* book) const {
  return {.at = at, .book = book, .sees_loaded = true, .depth = emitter_.depth()};
}

std::string Lowering::actor_name(int actor) const { return setup_.actors[actor].name; }

const Item& Lowering::core_item(std::string_view name) {
  if (const auto found = core_items_.find(name); found != core_items_.end()) return *found->second;
  const Item& item =
      Visibility{setup_.core}.require(Space::value, path_of(name), setup_.core->where);
  core_items_.emplace(item.name, &item);
  return item;
}

Value Lowering::call_core(std::string_view name, const Situation& at) {
  const Item& item = core_item(name);
  return use(item, at, {}, {.where = item.where}, nullptr);
}

void Lowering::try_lowering(FunctionRef<void()> lower, std::vector<Diagnostic>& errors) {
  try {
    emitter_.capture(lower);
  } catch (const TooManySteps&) {
    throw;
  } catch (const InputError& error) {
    std::ranges::copy(error.diagnostics(), std::back_inserter(errors));
  }
}

void Lowering::validate() {
  std::vector<Diagnostic> errors;
  for (const Group& group : roster_.groups())
    try_lowering([&] { tactics_.tactics_of(group.first); }, errors);
  if (setup_.plan) prepare_plan(*setup_.plan, errors);
  for (int scene = 0; scene < std::ssize(setup_.scenes); ++scene) {
    // A place's formula, such as who may anchor there, is about whoever meets it.
    validate_inputs(setup_.scenes[scene].inputs, acting({.scene = scene}, 0), errors);
  }
  for (const Group& group : roster_.groups()) {
    const int actor = group.first;
    validate_inputs(setup_.actors[actor].inputs, acting({}, actor), errors);
    for (const BoundLine& line : tactics_.all_lines(actor))
      try_lowering([&] { tactics_.validate_line(line, actor); }, errors);
  }
  for (const Item* rows : setup_.rows) {
    const Domain& table = domains_.of(*rows->subject);
    for (const auto& [column, formula] : rows->rows[0].cells) {
      if (table.column(column)->declaration->type.kind == Type::Kind::formula) continue;
      try_lowering(
          [&, &column = column] {
            cell(table, *table.column(column), *table.find(rows->rows[0].name), acting({}, 0));
          },
          errors);
    }
  }
  std::ranges::stable_sort(errors, {}, [](const Diagnostic& each) { return each.where.line; });
  if (!errors.empty()) throw InputError(std::move(errors));
}

Compiled Lowering::finish() {
  emitter_.finish();
  const auto reached =
      optimise(compiled_.program, {.keep_choices = options_.choices, .stop = options_.stop});
  usage_.report(reached, compiled_);
  warnings_.check_unread(usage_, reached);
  warn_of_unread_cells(reached);
  drop_impossible_checks(compiled_);
  return std::move(compiled_);
}

Compiled Lowering::trial() {
  open_parameters();
  validate();
  Emitter::Branch play = emitter_.capture([&] {
    const Scoped strict(strict_depth_, emitter_.depth());
    call_core("play", {});
  });
  play.ended = false;  // The metrics are wanted even if every trial is to fail.
  emitter_.append(std::move(play));
  metrics_.add_metrics();
  return finish();
}

Compiled Lowering::formula(const Term& formula) {
  Frame frame = scenario_frame({.pure = true});
  Program& program = compiled_.program;
  program.tallies.push_back({"total"});
  emitter_.emit(AddTally{0, expr_of(program, number(formula, frame))});
  program.metrics.push_back({"total", false, add_tally_read(program, 0), add_constant(program, 1)});
  compiled_.metrics.push_back({.name = "total", .key = "total", .headline = true});
  return finish();
}

Compiled Lowering::whole(FunctionRef<Compiled(Lowering&)> lower) try {
  return lower(*this);
} catch (const Unreachable&) {
  throw InputError(std::vector{emitter_.last_failure()});
}

// A rule may need to know before play which fight or which member of a group it is about. Each of
// them then gets code of its own.
Compiled lower_trial(const Setup& setup, const CompileOptions& options) {
  using enum CompileOptions::Sharing;
  const bool has_groups = Roster(setup, true).groups().size() < setup.actors.size();
  Shares shares{.groups = has_groups && options.sharing != never,
                .fights = options.sharing != never};
  std::exception_ptr earlier_error;
  while (true) {
    Lowering lowering(setup, options, shares);
    const auto shares_less = [&] {
      if (options.sharing != where_possible) return false;
      return std::exchange(lowering.has_shared_fights() ? shares.fights : shares.groups, false);
    };
    try {
      return lowering.whole([](Lowering& it) { return it.trial(); });
    } catch (const TooManySteps&) {
      if (earlier_error) std::rethrow_exception(earlier_error);
      throw;
    } catch (const InputError&) {
      if (!shares_less()) throw;
      earlier_error = std::current_exception();
    } catch (const CannotShare&) {
      if (!shares_less()) throw;
    }
  }
}

Compiled lower_example(const Setup& setup, const Item& example) {
  return Lowering(setup, {.notes = true}).whole([&](Lowering& it) { return it.example(example); });
}

Compiled lower_formula(const Term& formula) {
  const Setup setup;
  return Lowering(setup, {}).whole([&](Lowering& it) { return it.formula(formula); });
}

}  // namespace leysim::rules
