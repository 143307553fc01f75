// scenarios/ley_line.toml, for 20 rounds.
#include "bench/baselines/common.h"

namespace leysim::bench {
namespace {

template <class Dice>
class LineWizard {
 public:
  static constexpr std::array names{"stuns",         "stunned_rounds", "casts",
                                    "spells_landed", "spells_lost",    "success_percent",
                                    "damage_dealt",  "drained_levels", "points_drained",
                                    "points_spent",  "points_wasted",  "points_left"};

  explicit LineWizard(Dice& dice) : dice_(dice) {}

  std::array<int, names.size()> play() {
    for (int round = 0; round < rounds; ++round) take_turn();
    const int left = slots_[1] + 2 * slots_[2] + 3 * slots_[3] + 4 * slots_[4];
    return {stuns_,  stunned_rounds_, landed_ + lost_,
            landed_, lost_,           success_percent(landed_, lost_),
            damage_, drained_,        drained_,
            spent_,  wasted_,         left};
  }

 private:
  static constexpr int rounds = 20;
  static constexpr int level = 7;
  static constexpr int missiles = 4;
  static constexpr int anchor_needs = 20 - 12;
  static constexpr int boost_needs = 23 - 14;

  void take_turn() {
    if (stunned_ > 0) {
      --stunned_;
      ++stunned_rounds_;
    } else if (!anchored_ && !barred_) {
      anchor();
    } else if (const int high_slot = take_slot(3)) {
      anchored_ ? boost(high_slot) : land(high_slot, dice_.template roll<6>(level));
    } else if (const int slot = take_slot(1)) {
      land(slot, dice_.template roll<4>(missiles) + missiles);
    }
  }

  void anchor() {
    const int die = dice_.template roll<20>();
    anchored_ = die >= anchor_needs;
    if (anchored_) return;
    barred_ = die == 1;
    ++stuns_;
    stunned_ = dice_.template roll<4>();
  }

  void boost(int slot) {
    const int die = dice_.template roll<20>();
    if (die >= boost_needs) return land(slot, dice_.template roll<6>(level + 1));
    ++lost_;
    wasted_ += slot;
    if (die > 1) return;
    for (int owed = dice_.template roll<4>(); owed > 0;) {
      const int taken = take_slot(1);
      if (taken == 0) break;
      owed -= taken;
      drained_ += taken;
    }
  }

  void land(int slot, int damage) {
    ++landed_;
    spent_ += slot;
    damage_ += damage;
  }

  /// The level of the slot that was taken; 0 if none is left.
  int take_slot(int lowest) {
    for (int slot = lowest; slot <= 4; ++slot) {
      if (slots_[slot] > 0) {
        --slots_[slot];
        return slot;
      }
    }
    return 0;
  }

  Dice& dice_;
  std::array<int, 5> slots_{0, 5, 4, 3, 2};
  bool anchored_ = false, barred_ = false;
  int stunned_ = 0;
  int stuns_ = 0, stunned_rounds_ = 0, landed_ = 0, lost_ = 0, damage_ = 0;
  int drained_ = 0, spent_ = 0, wasted_ = 0;
};

template <class Dice>
Distributions play_ley_line(std::uint64_t trials) {
  Dice dice;
  Histograms<LineWizard<Dice>::names.size()> histograms(5 * 48 + 9 * 20);
  for (std::uint64_t trial = 0; trial < trials; ++trial) {
    histograms.count(LineWizard<Dice>(dice).play());
  }
  Distributions all;
  histograms.put(all, "aramil.", LineWizard<Dice>::names);
  return all;
}

}  // namespace

Distributions ley_line_with_boost_random(std::uint64_t trials) {
  return play_ley_line<BoostDice>(trials);
}

Distributions ley_line_tuned(std::uint64_t trials) { return play_ley_line<TunedDice>(trials); }

}  // namespace leysim::bench
