// From books and a Setup to a Program. Each function throws InputError.
#pragma once

#include "rules/compiled.h"
#include "rules/lower/setup.h"

namespace leysim::rules {

/// The meaning of the Program would depend on the values of `CompileOptions::parameters`.
struct ParametersMustBeKnown : std::exception {};

Compiled lower_trial(const Setup& setup, const CompileOptions& options);
/// See Example::compile.
Compiled lower_example(const Setup& setup, const Item& example);
/// A Program whose only metric is a formula that names no book.
Compiled lower_formula(const Term& formula);

}  // namespace leysim::rules
