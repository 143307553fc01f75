#include "sim/dice/address.h"

#include <Random123/threefry.h>

#include <bit>

namespace leysim::sim {
namespace {

constexpr int round_bits = 20;
static_assert(rules::max_rounds <= 1 << round_bits && rules::max_days <= 1 << (32 - round_bits));

constexpr int index_bits = 10;
constexpr int throw_bits = 4;
static_assert(rules::max_dice <= 1 << index_bits && rules::explosion_depth + 2 <= 1 << throw_bits);

std::uint32_t low_word(std::uint64_t value) { return static_cast<std::uint32_t>(value); }
std::uint32_t high_word(std::uint64_t value) { return static_cast<std::uint32_t>(value >> 32); }

/// Scattered over 64 bits, so that adding it to one site does not give another.
std::uint64_t pass_term(std::uint64_t loop_site, std::uint32_t pass) {
  const Words words = threefry({low_word(loop_site), high_word(loop_site), pass, 0}, {});
  return std::uint64_t{words[1]} << 32 | words[0];
}

}  // namespace

Address Address::inside(rules::Clock clock, std::uint64_t loop_site, std::int32_t pass) const {
  const auto earlier = static_cast<std::uint32_t>(pass - 1);
  if (earlier == 0) return *this;
  if (clock == rules::Clock::repeat) return at(pass_term(loop_site, earlier));
  return {seed, site, time + (clock == rules::Clock::day ? earlier << round_bits : earlier)};
}

Words threefry(const Words& counter, const Words& key) {
  return std::bit_cast<Words>(threefry4x32_R(threefry_rounds,
                                             std::bit_cast<threefry4x32_ctr_t>(counter),
                                             std::bit_cast<threefry4x32_key_t>(key)));
}

Words key_of(const Address& address) {
  return {low_word(address.seed), high_word(address.seed), low_word(address.site),
          high_word(address.site)};
}

Words counter_of(const Address& address, std::uint64_t trial, const Draw& draw) {
  const int which = (draw.retry << throw_bits | draw.throw_number) << index_bits | draw.index;
  const std::uint64_t call = call_of(trial);
  return {low_word(call), high_word(call), address.time, static_cast<std::uint32_t>(which)};
}

std::uint16_t random_bits(const Address& address, std::uint64_t trial, const Draw& draw) {
  const Words words = threefry(counter_of(address, trial, draw), key_of(address));
  return static_cast<std::uint16_t>(words[trial % group_trials / word_trials] >> trial % 2 * 16);
}

}  // namespace leysim::sim
