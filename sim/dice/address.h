// Where a roll's randomness comes from. Any change here changes every seeded result.
#pragma once

#include <array>
#include <cstdint>

#include "rules/ir/program.h"

namespace leysim::sim {

/// Everything that a roll's dice depend on, the trial aside.
struct Address {
  std::uint64_t seed = 0;
  std::uint64_t site = 0;  ///< The Roll's site, plus a term for each enclosing `repeat` loop.
  std::uint32_t time = 0;  ///< The day and the round.

  /// The address inside a loop on its pass `pass`, from 1. The first pass changes nothing.
  Address inside(rules::Clock clock, std::uint64_t loop_site, std::int32_t pass) const;

  /// The address of the Roll with this site.
  Address at(std::uint64_t roll_site) const { return {seed, site + roll_site, time}; }

  bool operator==(const Address&) const = default;
};

/// One of the 16-bit random numbers that a trial has at an address.
struct Draw {
  int index = 0;         ///< Which dice of the roll it serves.
  int throw_number = 0;  ///< Which throw of those dice.
  int retry = 0;         ///< How many draws were refused before it.
};

/// Its authors found Threefry4x32 to pass BigCrush from 12 rounds on.
inline constexpr int threefry_rounds = 13;
using Words = std::array<std::uint32_t, 4>;

Words threefry(const Words& counter, const Words& key);

/// One call of the generator serves 8 trials, and 16 calls a group of 128. Each output word of
/// those calls, laid side by side, serves 32 consecutive trials, so that vectors of any width can
/// store their results without shuffling them.
inline constexpr int group_trials = 128;
inline constexpr int group_calls = 16;
inline constexpr int word_trials = 32;

/// Which call serves a trial. It fills the first two words of the counter.
constexpr std::uint64_t call_of(std::uint64_t trial) {
  return trial / group_trials * group_calls + trial % word_trials / 2;
}

Words key_of(const Address& address);
Words counter_of(const Address& address, std::uint64_t trial, const Draw& draw);

std::uint16_t random_bits(const Address& address, std::uint64_t trial, const Draw& draw);

}  // namespace leysim::sim
