// How names are compared and hashed.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace leysim::rules {

/// Whether `normalise` leaves it as it is.
inline bool is_plain_in_name(char byte) {
  return (byte >= 'a' && byte <= 'z') || (byte >= '0' && byte <= '9') || byte == '_';
}

/// Bytes outside ASCII count as letters, so names may be in any script.
inline bool is_name_character(char byte) {
  return is_plain_in_name(byte) || (byte >= 'A' && byte <= 'Z') ||
         static_cast<unsigned char>(byte) >= 0x80;
}

bool is_ascii(std::string_view text);

/// Text as it is compared: in Unicode's folded case and compatible form, with plain spaces, hyphens
/// and apostrophes for typographic ones.
std::string fold(std::string_view text);

/// Folded, with an underscore for each gap. "Knowledge (Arcana)" and "knowledge_arcana" both give
/// the latter.
std::string normalise(std::string_view name);

/// These two fix the addresses of dice, so they give the same on every platform and never change.
std::uint64_t hash_name(std::string_view name);
/// SplitMix64's finaliser, over a combination that depends on the order.
inline std::uint64_t mix(std::uint64_t path, std::uint64_t step) {
  std::uint64_t bits = (path + 1) * 0x9E3779B97F4A7C15 + step;
  bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
  return bits ^ (bits >> 31);
}

}  // namespace leysim::rules
