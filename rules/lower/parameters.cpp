// Scenario numbers that are left open, so that one lowering serves many values of them.
#include "rules/ir/parameters.h"

#include "rules/lower/lower.h"
#include "rules/lower/lowering.h"

namespace leysim::rules {

void Lowering::open_parameters() {
  emitter_.in_prologue([&] {
    for (const Range& range : options_.parameters) {
      const VariableId face = emitter_.variable({}, {1, range.high - range.low + 1});
      emitter_.emit(parameter_roll(compiled_.program, parameters_.size(), range, face));
      parameters_.push_back(operate(Op::add, emitter_.temporary(face), literal(range.low - 1)));
    }
  });
}

void Lowering::need_closed_parameters() const {
  if (!parameters_.empty()) throw ParametersMustBeKnown();
}

}  // namespace leysim::rules
