// The words of a trace.
#include "rules/lower/lowering.h"
#include "rules/lower/scoped.h"

namespace leysim::rules {

void Lowering::note(NoteInfo::Kind kind, const Frame& frame, const Location& where,
                    const std::vector<std::string>& pieces, const std::vector<Value>& values) {
  if (!options_.notes) return;
  const bool has_actor = frame.at.actor != nobody && kind != NoteInfo::Kind::heading;
  NoteInfo info{.kind = kind,
                .actor = has_actor ? actor_name(frame.at.actor) : "",
                .pieces = {pieces[0]},
                .where = where};
  if (frame.item != nullptr) info.rule_ids = frame.item->rule_ids;
  Note statement{static_cast<std::int32_t>(compiled_.notes.size())};
  for (std::size_t i = 0; i < values.size(); ++i) {
    const Value& value = values[i];
    if (value.known() || !value.is_scalar()) {
      info.pieces.back() += (value.known() ? show(value) : "…") + pieces[i + 1];
      continue;
    }
    // The words of a member start with "none".
    const Scalar shown =
        operate(Op::add, value.scalar, literal(value.kind == Value::Kind::member ? 1 : 0));
    statement.values.push_back(shown.expr);
    info.words.push_back(words_for(value));
    info.pieces.push_back(pieces[i + 1]);
  }
  compiled_.notes.push_back(std::move(info));
  emitter_.emit(std::move(statement));
}

std::vector<Value> Lowering::message_values(const Message& message, Frame& frame) {
  const Scoped pure(frame.at.pure, true);
  // Dice in a message must not take the address of dice that matter.
  const Scoped site(frame.at.site, ~frame.at.site);
  return in_order(message.values.size(),
                  [&](std::size_t i) { return evaluate(message.values[i], frame); });
}

// A value that only play can settle is shown as its formula.
std::string Lowering::message_text(const Message& message, Frame& frame) {
  std::string text = message.pieces[0];
  emitter_.capture([&] {
    const auto values = message_values(message, frame);
    for (std::size_t i = 0; i < values.size(); ++i) {
      text += values[i].known() ? show(values[i]) : std::string(message.values[i].source);
      text += message.pieces[i + 1];
    }
  });
  return text;
}

}  // namespace leysim::rules
