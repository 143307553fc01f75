// Files that describe leysim to other programs, made from the command table and the books.
#pragma once

#include <span>
#include <string>

#include "cli/command.h"
#include "rules/scenario/catalogue.h"

namespace leysim::cli {

/// leysim(1), in roff.
std::string man_page(std::span<const Command> commands);

std::string bash_completion(std::span<const Command> commands);

/// A JSON Schema (draft 7) for scenarios. It allows keys that it does not know, because a house
/// rule can add its own.
std::string scenario_schema(std::span<const rules::BookEntry> books);

}  // namespace leysim::cli
