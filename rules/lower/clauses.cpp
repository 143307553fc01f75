// Statements.
#include <fmt/format.h>

#include "rules/lang/names.h"
#include "rules/lower/lowering.h"
#include "rules/lower/scoped.h"

namespace leysim::rules {

void Lowering::body(const Body& clauses, Frame& frame) {
  const LocalScope scope(frame);
  for (const Clause& each : clauses) {
    if (!goes_on(frame)) return;
    try {
      if (each.faces) {
        examples_.example_clause(each, frame);
      } else {
        clause(each, frame);
      }
    } catch (const Unreachable&) {
      return;
    }
  }
}

void Lowering::require_impure(const Frame& frame, const Location& where) {
  if (frame.at.pure) throw InputError(where, "a rule cannot change anything", "make it a `verb`");
}

void Lowering::clause(const Clause& clause, Frame& frame) {
  using Kind = Clause::Kind;
  const Step step(*this, clause.where);
  emitter_.locate(clause.where);
  switch (clause.kind) {
    case Kind::let:
    case Kind::var: return declare(clause, frame);
    case Kind::assign: return assign(clause, frame);
    case Kind::call: call(clause.terms[0], frame, nullptr, true); return;
    case Kind::branch: return if_chain(clause, 0, frame);
    case Kind::loop:
    case Kind::search: return for_loop(clause, frame);
    case Kind::each_line: return each_line(clause, frame);
    case Kind::repeat: return repeat(clause, frame);
    case Kind::leave:
      if (frame.loop == nullptr)
        throw InputError(clause.where, "this `break` is in no loop", "use `return`");
      return leave(frame);
    case Kind::give_back:
      return give_back(
          clause.terms.empty() ? Value{} : evaluate(clause.terms[0], frame, frame.expected), frame);
    case Kind::nothing: return;
    case Kind::act_as:
    case Kind::within: return act_as(clause, frame);
    case Kind::assume: {
      const Item& item = item_named(Space::other, clause.subject, clause.where, frame);
      return usage_.rule(item, item, {});
    }
    case Kind::say:
      if (!options_.notes) return;
      return note(NoteInfo::Kind::remark, frame, clause.where, clause.message.pieces,
                  message_values(clause.message, frame));
    case Kind::refuse: return refuse(clause, frame);
    default: require_impure(frame, clause.where); return effect(clause, frame);
  }
}

void Lowering::effect(const Clause& clause, Frame& frame) {
  using Kind = Clause::Kind;
  switch (clause.kind) {
    case Kind::check: return check(clause, frame);
    case Kind::emit: return emit_event(clause, frame);
    case Kind::stop:
      if (frame.at.round == nullptr) return;
      note(NoteInfo::Kind::remark, frame, clause.where, {"ends the encounter"});
      return emitter_.exit(*frame.at.round->region);
    case Kind::reset:
      return reset(item_named(Space::record, clause.subject, clause.where, frame), frame.at,
                   clause.where);
    case Kind::choose: {
      if (frame.at.actor == nobody)
        throw InputError(clause.where, "no one is acting, so no one can `choose`", "use `as`");
      Situation at = frame.at;
      at.site = mix(at.site, clause.salt);
      const auto otherwise = [&] {
        if (!clause.bodies.empty()) body(clause.bodies[0], frame);
      };
      if (at.sole != nullptr && at.sole->owner == at.who()) return offer_sole(at, otherwise);
      return offer(nullptr, at, {}, otherwise);
    }
    case Kind::follow_plan:
      if (setup_.plan) follow_plan(*setup_.plan, frame);
      return;
    case Kind::warn: return warn(clause, frame);
    case Kind::sample: return metrics_.sample(clause, frame);
    case Kind::given: return examples_.given_clause(clause, frame);
    case Kind::perform:
    case Kind::cannot: return examples_.perform(clause, frame);
    case Kind::play: call_core("play", {.site = frame.at.site}); return;
    default: return examples_.expect(clause.terms[0], frame);
  }
}

void Lowering::if_chain(const Clause& clause, std::size_t first, Frame& frame) {
  if (first == clause.bodies.size()) return;
  if (first == clause.terms.size()) return body(clause.bodies[first], frame);
  const auto then = [&] {
    body(clause.bodies[first], frame);
    return Value{};
  };
  branch(
      truth(clause.terms[first], frame), [&] { assuming(clause.terms[first], frame, then); },
      [&] { if_chain(clause, first + 1, frame); });
}

void Lowering::act_as(const Clause& clause, Frame& frame) {
  const bool is_actor = clause.kind == Clause::Kind::act_as;
  const Domain& domain = is_actor ? domains_.actors() : domains_.scenes();
  const Term& term = clause.terms[0];
  const Value chosen = member(evaluate(term, frame, &domain), domain, term.where);
  const auto run = [&](const Situation& at) {
    const Scoped situation(frame.at, at);
    body(clause.bodies[0], frame);
    return Value{};
  };
  const Situation outer = frame.at;
  if (is_actor) {
    as_actor(chosen, term, outer, run);
    return;
  }
  Situation at = outer;
  at.fights = shared_fights_.loop_naming(chosen.scalar);
  if (at.fights != nullptr) {
    at.scene = at.fights->scenes[0];
    run(at);
    return;
  }
  dispatch_member(chosen, term, [&](int scene) {
    at.scene = scene;
    return run(at);
  });
}

void Lowering::warn(const Clause& clause, Frame& frame) {
  branch(clause.condition ? truth(*clause.condition, frame) : literal(1), [&] {
    const Location* blame = frame.at.blame;
    if (blame == nullptr && frame.at.actor != nobody) blame = &setup_.actors[frame.at.actor].where;
    warnings_.add_if_reached(
        {blame != nullptr ? *blame : clause.where, message_text(clause.message, frame),
         fmt::format("change this, or amend the rule at {}", clause.where.brief()),
         Severity::warning, clause.name});
  });
}

void Lowering::refuse(const Clause& clause, Frame& frame) {
  const std::size_t reads = reads_.of_play;
  reads_.last_given = nullptr;
  const Scalar holds = clause.condition ? truth(*clause.condition, frame) : literal(1);
  const bool before_play = holds.is(1) && reads == reads_.of_play &&
                           emitter_.depth() == frame.depth && frame.left_regions == 0 &&
                           !frame.result;
  const auto diagnostic = [&] {
    const Location* blame = frame.at.blame != nullptr ? frame.at.blame : reads_.last_given;
    if (blame == nullptr)
      blame = frame.at.actor != nobody ? &setup_.actors[frame.at.actor].where : &clause.where;
    return Diagnostic{*blame, message_text(clause.message, frame),
                      fmt::format("change this, or amend the rule at {}", clause.where.brief())};
  };
  if (before_play) throw InputError({diagnostic()});
  emitter_.fail_if(holds, diagnostic);
}

}  // namespace leysim::rules
