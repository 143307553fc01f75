#include "sim/exact/dice_odds.h"

#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace leysim::sim::exact {
namespace {

constexpr double most_multiplications = 6e9;

using Chances = std::vector<double>;

void add_scaled(Chances& to, std::size_t offset, const Chances& from, double scale) {
  if (scale == 0 || from.empty()) return;
  to.resize(std::max(to.size(), offset + from.size()));
  const auto size = static_cast<Eigen::Index>(from.size());
  Eigen::Map<Eigen::ArrayXd>(to.data() + offset, size) +=
      scale * Eigen::Map<const Eigen::ArrayXd>(from.data(), size);
}

Chances convolve(const Chances& many, const Chances& few) {
  Chances sum;
  for (std::size_t i = 0; i < few.size(); ++i) add_scaled(sum, i, many, few[i]);
  return sum;
}

/// By the die's total less one.
Chances one_die(const rules::Dice& dice) {
  const double face = 1.0 / dice.sides;
  const int rerolled = std::clamp(dice.reroll_below - 1, 0, dice.sides);
  const double low = dice.reroll_always ? 0 : rerolled * face * face;
  const double high = dice.reroll_always ? 1.0 / (dice.sides - rerolled) : face + low;
  Chances chances(rerolled, low);
  chances.resize(dice.sides, high);
  for (int depth = 0; dice.explodes && depth < rules::explosion_depth; ++depth) {
    const double exploding = std::exchange(chances.back(), 0);
    chances.resize(chances.size() + dice.sides, exploding * face);
  }
  return chances;
}

Chances sum_of(const Chances& die, int count) {
  if (count == 0) return {1.0};
  const Chances half = sum_of(die, count / 2);
  const Chances even = convolve(half, half);
  return count % 2 == 0 ? even : convolve(even, die);
}

/// The chances of 0 to `tries` successes. Both probabilities are given, to keep tiny ones precise.
Chances binomial(int tries, double success, double failure) {
  Chances chances(tries + 1);
  if (failure == 0) {
    chances.back() = 1;
    return chances;
  }
  long double chance = std::pow(static_cast<long double>(failure), tries);
  for (int hits = 0; hits <= tries; ++hits) {
    chances[hits] = static_cast<double>(chance);
    chance *= static_cast<long double>(tries - hits) / (hits + 1) * success / failure;
  }
  return chances;
}

/// Goes through the faces from the top, deciding how many of the dice left show each.
Chances sum_of_highest(const Chances& die, int count, int keep) {
  Chances up_to(die.size());
  std::partial_sum(die.begin(), die.end(), up_to.begin());
  std::vector<Chances> by_kept(keep + 1);
  by_kept[0] = {1.0};
  for (std::size_t face = die.size(); face-- > 0;) {
    if (die[face] == 0) continue;
    const double lower = face == 0 ? 0 : up_to[face - 1];
    for (int kept = keep - 1; kept >= 0; --kept) {
      const Chances showing = binomial(count - kept, die[face] / up_to[face], lower / up_to[face]);
      const int room = keep - kept;
      for (int more = 1; more <= room; ++more) {
        const double chance = more < room
                                  ? showing[more]
                                  : std::accumulate(showing.begin() + more, showing.end(), 0.0);
        add_scaled(by_kept[kept + more], face * more, by_kept[kept], chance);
      }
      for (double& chance : by_kept[kept]) chance *= showing[0];
    }
  }
  return by_kept[keep];
}

Chances sum_of_lowest(Chances die, int count, int keep) {
  std::ranges::reverse(die);
  Chances sum = sum_of_highest(die, count, keep);
  sum.resize((die.size() - 1) * keep + 1);
  std::ranges::reverse(sum);
  return sum;
}

}  // namespace

std::optional<DiceOdds> dice_odds(const rules::Dice& dice, int count) {
  const Chances die = one_die(dice);
  const int kept = dice.keep == 0 ? count : std::min(std::abs(dice.keep), count);
  const double width = static_cast<double>(die.size()) * kept;
  const double work = kept == count ? width * width / 3 : width * (width * kept / 6 + 10.0 * count);
  if (count > 1 && work > most_multiplications) return std::nullopt;
  if (kept == count) return DiceOdds{count, sum_of(die, count)};
  return DiceOdds{
      kept, dice.keep > 0 ? sum_of_highest(die, count, kept) : sum_of_lowest(die, count, kept)};
}

}  // namespace leysim::sim::exact
