// An event: its timers, then its hooks, then its reactions.
#include "rules/lang/names.h"
#include "rules/lower/lowering.h"
#include "rules/lower/scoped.h"

namespace leysim::rules {

void Lowering::emit_event(const Clause& clause, Frame& frame) {
  const Item& event = item_named(Space::event, clause.subject, clause.where, frame);
  Situation at = inside(event, frame.at, clause.where);
  at.site = mix(at.site, clause.salt);
  const Arguments arguments = bind(event, clause.terms, frame, at, clause.where);
  const auto while_it_holds = [&](FunctionRef<void()> lower) {
    if (emitter_.ended()) return;
    Frame declaration = layer_frame({&event, &event}, at, arguments);
    declaration.at.pure = true;
    branch(event.condition ? truth(*event.condition, declaration) : literal(1), lower);
  };

  run_timers(event, at, arguments, clause.where);
  for (const Layer& hook : addends(event, at)) {
    if (is_running(*hook.item, at.who())) {
      warnings_.add_hook_loop(*hook.item, clause);
      continue;
    }
    const Pushed entry(running_, std::pair(hook.item, at.who()));
    while_it_holds([&] { run_hook(hook, at, arguments); });
  }
  const auto reacts = [&](const BoundLine* bound_line) {
    return bound_line->action().subject == &event;
  };
  if (at.actor != nobody && std::ranges::any_of(tactics_.tactics_of(at.actor), reacts)) {
    while_it_holds([&] { offer(&event, at, arguments, {}); });
  }
}

void Lowering::run_timers(const Item& event, const Situation& at, const Arguments& arguments,
                          const Location& where) {
  const bool has_amount = !arguments.empty() && arguments[0].value.kind == Value::Kind::number;
  const Scalar amount = has_amount ? arguments[0].value.scalar : literal(1);
  for (const Item* timer : rulebook(at.actor).of(event).timers) {
    // A shared timer would otherwise fall once for each actor.
    if (timer->shared ? at.actor != nobody && !event.shared : at.actor == nobody) continue;
    for (const Keys& keys : all_keys(*timer, at)) {
      const Scalar left = operate(Op::subtract, read_state(*timer, at, keys).scalar, amount);
      store(*timer, at, keys, Value::number(operate(Op::maximum, left, literal(0))), where,
            nullptr);
    }
  }
}

void Lowering::run_hook(const Layer& hook, const Situation& at, const Arguments& arguments) {
  const bool is_option = hook.bound != nullptr && hook.bound->item->kind == Item::Kind::option;
  branch(is_option ? guards_hold(*hook.bound->item, hook, at, {}, false) : literal(1), [&] {
    Frame frame = layer_frame(hook, at, arguments);
    frame.at.site = mix(at.site, hook.item->salt);
    if (hook.item->value) evaluate(*hook.item->value, frame);
    run_body(hook.item->body, frame);
  });
}

}  // namespace leysim::rules
