// The compiler opens no file itself.
#pragma once

#include <functional>
#include <string>

#include "rules/diagnostic.h"

namespace leysim::rules {

/// Gives the file at `path`, or throws InputError at `wanted_by`.
using FileReader = std::function<SourcePtr(const std::string& path, const Location& wanted_by)>;

}  // namespace leysim::rules
