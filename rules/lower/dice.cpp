// Rolls.
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "rules/ir/passes/intervals.h"
#include "rules/lang/names.h"
#include "rules/lower/lowering.h"

namespace leysim::rules {

Dice Lowering::dice_of(const Term& term, const Scalar& count, Frame& frame) {
  const auto refuse_roll = [&](const std::string& message, const std::string& fix) {
    throw InputError(term.where, fmt::format("`{}` {}", term.source, message), fix);
  };
  Dice dice = term.dice;
  const std::int64_t sides = dice.sides != 0 ? dice.sides : known_number(term.operands[1], frame);
  if (sides < 1 || sides > max_sides) {
    refuse_roll(fmt::format("has {} sides", sides),
                fmt::format("a die has from 1 to {} sides", max_sides));
  }
  dice.sides = static_cast<int>(sides);
  if ((dice.reroll_always && dice.reroll_below > sides) || (dice.explodes && sides == 1)) {
    refuse_roll("never ends, as every face is thrown again", "leave at least one face that stands");
  }
  if (term.number != 0) {
    const std::int64_t kept = known_number(term.operands[0], frame) - std::abs(term.number);
    if (kept < 1) refuse_roll("drops every die", "drop fewer dice than are rolled");
    dice.keep = static_cast<int>(term.number > 0 ? kept : -kept);
  }
  if (std::abs(dice.keep) > count.range.high && term.operands[0].kind == Term::Kind::number) {
    refuse_roll("keeps more dice than it rolls", "keep fewer, or roll more");
  }
  if (std::abs(dice.keep) >= count.range.high) dice.keep = 0;
  return dice;
}

Value Lowering::roll(const Term& term, Frame& frame) {
  if (measured_)
    throw InputError(term.where, "a metric cannot roll dice", "add the roll to a tally in play");
  ++reads_.of_play;
  ++reads_.of_dice;
  const Scalar count =
      conform(
          Value::number(number(term.operands[0], frame)), {Type::Kind::range, false, {0, max_dice}},
          term.where, [] { return std::string("the number of dice"); },
          term.operands[0].kind == Term::Kind::number)
          .scalar;
  const Dice dice = dice_of(term, count, frame);
  const Scalar kept =
      dice.keep != 0 ? operate(Op::minimum, count, literal(std::abs(dice.keep))) : count;
  if (frame.at.top_faces || count.is(0))
    return Value::number(operate(Op::multiply, kept, literal(dice.sides)));

  const VariableId total = emitter_.variable({}, range_of_roll(dice, count.range));
  emitter_.locate(term.where);
  const std::uint64_t wanted = mix(frame.at.site, term.salt);
  const std::uint64_t site = emitter_.claim_site(wanted);
  // The roll that has this site may be one that only some values lead to.
  if (site != wanted) need_closed_parameters();
  emitter_.emit(Roll{total, expr_of(compiled_.program, count), dice, site});
  const Value result = Value::number(emitter_.temporary(total));
  note_roll(term, dice.sides, count, result, frame);
  return result;
}

}  // namespace leysim::rules
