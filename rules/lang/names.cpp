#include "rules/lang/names.h"

#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

namespace leysim::rules {

bool is_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; });
}

std::string fold(std::string_view text) {
  std::string result(text);
  for (char& byte : result) {
    if (byte >= 'A' && byte <= 'Z') byte = static_cast<char>(byte - 'A' + 'a');
  }
  if (is_ascii(text)) return result;
  // LUMP gives the plain space, hyphen and apostrophe for their typographic kin.
  constexpr auto options = static_cast<utf8proc_option_t>(  // NOLINT(*EnumCastOutOfRange)
      UTF8PROC_STABLE | UTF8PROC_COMPAT | UTF8PROC_COMPOSE | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE |
      UTF8PROC_LUMP);
  utf8proc_uint8_t* bytes = nullptr;
  const utf8proc_ssize_t length = utf8proc_map(
      reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &bytes, options);
  const std::unique_ptr<void, decltype(&std::free)> owner(bytes, &std::free);
  if (length >= 0) result.assign(bytes, bytes + length);
  return result;
}

std::string normalise(std::string_view name) {
  if (std::ranges::all_of(name, is_plain_in_name)) return std::string(name);
  std::string result;
  bool gap = false;
  for (const char byte : fold(name)) {
    if (byte == '\'') continue;
    if (!is_name_character(byte)) {
      gap = !result.empty();
      continue;
    }
    if (gap) result += '_';
    gap = false;
    result += byte;
  }
  return result;
}

// FNV-1a.
std::uint64_t hash_name(std::string_view name) {
  std::uint64_t hash = 0xCBF29CE484222325;
  for (const char byte : name) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001B3;
  return hash;
}

}  // namespace leysim::rules
