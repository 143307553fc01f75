// What the fuzzer feeds: each of our parsers, with the compiler behind it.
#pragma once

#include <string>
#include <string_view>

namespace leysim::test {

/// Compiles the text as a "book", as "tactics", as "dice" or as a "scenario". Gives false if it is
/// refused with an InputError; any other way of failing is a fault.
bool accepts(std::string_view target, const std::string& text);

}  // namespace leysim::test
