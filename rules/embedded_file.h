// A text file compiled into the binary by `leysim_embed` (cmake/embed.cmake).
#pragma once

#include <span>
#include <string_view>

namespace leysim::rules {

struct EmbeddedFile {
  std::string_view name;
  std::string_view text;
};

}  // namespace leysim::rules
