// A whole number that the lowering either knows or has an expression for.
#pragma once

#include "rules/ir/program.h"

namespace leysim::rules {

struct Scalar {
  Range range{0, 0};
  ExprId expr = no_id;  ///< Only if it is not known.
  int size = 0;         ///< The operations that it takes to work out.
  bool stable = true;   ///< It reads nothing that a later statement may change.
  int by_fight = -1;  ///< Its number in SharedFights, if it depends only on which fight is played.

  bool known() const { return range.low == range.high; }
  bool is(std::int64_t value) const { return known() && range.low == value; }
  std::int64_t value() const { return range.low; }
};

inline Scalar literal(std::int64_t value) { return {{value, value}}; }

/// A Program that holds only the small constants, which all their uses share.
Program program_to_lower_into();

/// The scalar as an expression of such a Program.
ExprId expr_of(Program& program, const Scalar& scalar);

/// An operation from `add` to `select`, folded as far as the ranges allow. The result's range may
/// pass 32 bits only if all of it does.
Scalar combine(Program& program, Op op, const Scalar& a, const Scalar& b = {},
               const Scalar& c = {});

}  // namespace leysim::rules
