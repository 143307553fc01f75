#include "rules/lang/names.h"

#include <cctype>

namespace leysim::rules {

bool is_name_character(char byte) {
  const auto code = static_cast<unsigned char>(byte);
  return code >= 0x80 || std::isalnum(code) != 0 || byte == '_';
}

std::string normalise(std::string_view name) {
  std::string result;
  bool gap = false;
  for (const char byte : name) {
    if (byte == '\'') continue;
    if (!is_name_character(byte)) {
      gap = !result.empty();
      continue;
    }
    if (gap) result += '_';
    gap = false;
    result += static_cast<char>(std::tolower(static_cast<unsigned char>(byte)));
  }
  return result;
}

// FNV-1a.
std::uint64_t hash_name(std::string_view name) {
  std::uint64_t hash = 0xCBF29CE484222325;
  for (const char byte : name) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001B3;
  return hash;
}

// SplitMix64's finaliser, over a combination that depends on the order.
std::uint64_t mix(std::uint64_t path, std::uint64_t step) {
  std::uint64_t bits = (path + 1) * 0x9E3779B97F4A7C15 + step;
  bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
  return bits ^ (bits >> 31);
}

}  // namespace leysim::rules
