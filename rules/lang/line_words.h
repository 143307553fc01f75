// A line of tactics in one spelling, however it was typed, and in a form that can be pasted back.
#pragma once

#include <string>

#include "rules/lang/syntax.h"

namespace leysim::rules {

std::string arguments_in_words(const Move& move);
/// The line without its condition.
std::string action_in_words(const Line& line);
std::string line_in_words(const Line& line);

}  // namespace leysim::rules
