// A Program as indented text, for tests and for reading what the compiler made.
#pragma once

#include <string>

#include "rules/ir/program.h"

namespace leysim::rules {

std::string print(const Program& program);

}  // namespace leysim::rules
