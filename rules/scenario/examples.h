// A book's `example` blocks, each as a Program for the reference executor.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "rules/compiled.h"
#include "rules/scenario/scenario.h"

namespace leysim::rules {

struct Example {
  std::string book;
  std::string title;
  Location where;
  /// The example passes only if compiling or running it fails with a message that holds this.
  std::optional<std::string> expected_error;
  /// Gives a Program with notes, not optimised, in which an unmet `expect` is a Fail. A
  /// `force_dice` note lists the faces of every die up to the next `dice_spent` note; a die with no
  /// face listed, or a face left over, fails the example. Throws InputError.
  std::function<Compiled()> compile;
};

std::vector<std::string> built_in_books();

/// `book` is a built-in book's name, or a path. Throws InputError if it cannot be loaded.
std::vector<Example> examples_of(const std::string& book, const FileReader& reader);

}  // namespace leysim::rules
