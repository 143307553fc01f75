// Leaving a loop, loops over tactics lines, and `repeat` loops, which stay loops.
#include <fmt/format.h>

#include "rules/lang/names.h"
#include "rules/lower/lowering.h"
#include "rules/lower/scoped.h"

namespace leysim::rules {
namespace {

/// Of all nested loops together. One trial of more would never end in practice.
constexpr double most_passes = 1e11;

}  // namespace

void Lowering::leave(Frame& frame) {
  Emitter::Region& region = *frame.loop;
  if (region.depth == emitter_.depth() && frame.left_regions == 0) {
    frame.broke = true;
    return;
  }
  materialise_all(frame);
  if (!region.at_exits && !emitter_.ended()) ++frame.left_regions;
  emitter_.exit(region);
}

void Lowering::iterate(Frame& frame, FunctionRef<void()> passes, const Body* otherwise) {
  Emitter::Region region = emitter_.open();
  try {
    const Scoped loop(frame.loop, &region);
    passes();
  } catch (const Unreachable&) {
    otherwise = nullptr;
  }
  if (!std::exchange(frame.broke, false) && otherwise != nullptr) body(*otherwise, frame);
  if (region.at_exits) --frame.left_regions;
  emitter_.close(region);
}

bool Lowering::goes_on(const Frame& frame) const {
  return !emitter_.ended() && !frame.broke && !frame.returned;
}

void Lowering::each_line(const Clause& clause, Frame& frame) {
  const int actor = roster_.leader(frame.at.actor);
  if (actor == nobody)
    throw NeedsActor(clause.where, "no one is acting, so there are no lines", "use `as`");
  const Item& record = item_named(Space::record, clause.subject, clause.where, frame);
  ++reads_.of_actor;
  tactics_.tactics_of(actor);
  const bool reads_callers_line = std::ranges::any_of(
      frame.locals, [](const Local& local) { return local.formula != nullptr; });
  const auto passes = [&] {
    // NOLINTNEXTLINE(modernize-loop-convert): in an example, a pass may add a play
    for (std::size_t i = 0; i < tactics_.all_lines(actor).size(); ++i) {
      const BoundLine& bound_line = tactics_.all_lines(actor)[i];
      if (!goes_on(frame)) return;
      if (bound_line.action().record != &record) continue;
      const Scoped situation(frame.at, on_line(bound_line, frame.at));
      const std::size_t line_reads = reads_.of_line;
      branch(clause.condition ? truth(*clause.condition, frame) : literal(1),
             [&] { body(clause.bodies[0], frame); });
      // The pass read its own line, so its result is the same on whichever line the loop stands.
      if (!reads_callers_line && frame.at.reaction == nullptr) reads_.of_line = line_reads;
    }
  };
  iterate(frame, passes, nullptr);
}

void Lowering::counted_loop(Loop loop, const Scalar& times, const Location& where, Frame& frame,
                            FunctionRef<void(const Scalar&)> pass) {
  const std::int64_t most = loop.clock == Clock::day ? max_days : max_rounds;
  if (times.range.high <= 0) return;
  if (times.range.high > most) {
    const Location& blame = reads_.last_given != nullptr ? *reads_.last_given : where;
    throw InputError(blame, fmt::format("this could repeat more than {} times", most),
                     times.known() ? "ask for fewer" : "bound it, as in `repeat n up to 100:`");
  }
  loop.limit = static_cast<std::int32_t>(times.range.high);
  const Scoped situation(frame.at, frame.at);
  frame.at.passes *= loop.limit;
  if (frame.at.passes > most_passes) {
    throw InputError(
        where,
        fmt::format("this loop and those around it make more than {:.0f} passes", most_passes),
        "repeat less often");
  }
  if (loop.clock == Clock::repeat) loop.site = ++frame.at.repeats;
  const Scalar count = emitter_.freeze(times);
  const Clock clock = loop.clock;
  const bool is_endless = loop.cut_off_counter != no_id;
  emitter_.locate(where);
  emitter_.loop(std::move(loop), [&](const Scalar& number, Emitter::Region& region) {
    const Scoped innermost(frame.loop, &region);
    const Scoped left_regions(frame.left_regions, frame.left_regions);
    const ClockLoop clock_loop{number, &region};
    if (clock != Clock::repeat)
      (clock == Clock::round ? frame.at.round : frame.at.day) = &clock_loop;
    if (!is_endless) branch(operate(Op::less, count, number), [&] { emitter_.exit(region); });
    pass(number);
  });
}

void Lowering::repeat(const Clause& clause, Frame& frame) {
  Loop loop{};
  if (clause.name == "round" && frame.at.round == nullptr) loop.clock = Clock::round;
  if (clause.name == "day" && frame.at.day == nullptr) loop.clock = Clock::day;
  reads_.last_given = nullptr;
  const std::int64_t limit = clause.limit ? known_number(*clause.limit, frame) : Range{}.high;
  Scalar times = literal(limit);
  if (clause.terms.empty()) {
    if (compiled_.cut_off_counter == no_id)
      compiled_.cut_off_counter = compiled_.program.counters++;
    loop.cut_off_counter = compiled_.cut_off_counter;
  } else {
    const Scalar asked = operate(Op::maximum, number(clause.terms[0], frame), literal(0));
    const Location& blame = reads_.last_given != nullptr ? *reads_.last_given : clause.where;
    times = conform(
                Value::number(asked), {Type::Kind::range, false, {0, limit}}, blame,
                [&] { return fmt::format("`{}`", clause.terms[0].source); }, true)
                .scalar;
  }
  const Clock clock = loop.clock;
  last_place_ = &clause.where;
  if (!times.is(0)) open_locals_for_loop(clause.bodies[0], frame);
  counted_loop(std::move(loop), times, clause.where, frame, [&](const Scalar& pass) {
    const LocalScope scope(frame);
    if (!clause.name.empty()) frame.locals.push_back({clause.name, Value::number(pass)});
    if (clause.condition) {
      branch(operate(Op::logical_not, truth(*clause.condition, frame)),
             [&] { emitter_.exit(*frame.loop); });
    }
    if (clock != Clock::repeat) {
      note(NoteInfo::Kind::heading, frame, clause.where,
           {clock == Clock::round ? "Round " : "Day ", ""}, {Value::number(pass)});
      if (options_.notes) compiled_.notes.back().clock = clock;
    }
    body(clause.bodies[0], frame);
  });
  if (clock != Clock::repeat) note_bound(NoteInfo::Kind::heading, clause.where);
}

}  // namespace leysim::rules
