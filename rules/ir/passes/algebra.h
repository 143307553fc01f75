// Makes values in one plain form, so that formulas written differently are seen to be equal.
#pragma once

#include "rules/ir/passes/facts.h"

namespace leysim::rules {

/// A value that equals the operation wherever the present facts hold. Not for `lookup`.
ValueId simplified(Facts& facts, Op op, ValueId a, ValueId b = no_id, ValueId c = no_id);

}  // namespace leysim::rules
