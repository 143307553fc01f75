// The `serpents` variant of scenarios/week.toml.
#include <algorithm>

#include "bench/baselines/common.h"

namespace leysim::bench {
namespace {

class SerpentsWizard {
 public:
  static constexpr std::array names{
      "casts",           "spells_landed", "spells_lost",   "spells_faded",
      "success_percent", "backfires",     "damage_dealt",  "damage_taken",
      "downs",           "deaths",        "points_gained", "points_spent",
      "points_wasted",   "points_left",   "ran_dry",       "rounds_until_dry",
      "first_dry_day"};

  explicit SerpentsWizard(BoostDice& dice) : dice_(dice) {}

  std::array<int, names.size()> play() {
    for (day_ = 1; day_ <= 7; ++day_) {
      for (int fight = 0; fight < 3; ++fight) play_fight();
      sleep();
    }
    return {landed_ + lost_,
            landed_,
            lost_,
            faded_,
            success_percent(landed_, lost_),
            backfires_,
            dealt_,
            taken_,
            downs_,
            dead() ? 1 : 0,
            gained_,
            spent_,
            wasted_,
            points_,
            dry_day_ > 0 ? 1 : 0,
            rounds_until_dry_,
            dry_day_ > 0 ? dry_day_ : Histograms<0>::skip};
  }

  int rounds_fought() const { return rounds_fought_; }

 private:
  static constexpr int level = 9;
  static constexpr int max_hp = 42;
  static constexpr int death = -10;
  static constexpr int pool = 77;
  static constexpr int channel_rate = 2;
  static constexpr int concentration = 17;
  static constexpr int fortitude = 5;

  struct Spell {
    int energy;
    int dc;
    int channelled = 0;
    int retries = 0;

    bool begun() const { return channelled > 0; }
    bool finished() const { return channelled == energy; }
  };

  bool dead() const { return hp_ <= death; }
  bool dying() const { return hp_ < 0 && !dead() && !stable_; }

  void play_fight() {
    const int rounds = dice_.roll<4>() + 2;
    rounds_fought_ += rounds;
    for (int round = 0; round < rounds; ++round) {
      if (hp_ >= 0) take_turn();
      if (dry_day_ == 0) {
        ++rounds_until_dry_;
        if (points_ == 0 && !fireball_.begun() && !missile_.begun()) dry_day_ = day_;
      }
      if (dying()) bleed();
    }
    while (dying()) bleed();
    fade(fireball_);
    fade(missile_);
  }

  /// At 0 hit points there is one action, and a strenuous one costs a hit point.
  void take_turn() {
    const bool disabled = hp_ == 0;
    Spell& spell = is_ready(fireball_) ? fireball_ : missile_;
    if (!is_ready(spell)) return;
    const bool channels = !spell.finished();
    const int moved = std::min(channel_rate, spell.energy - spell.channelled);
    points_ -= moved;
    spell.channelled += moved;
    if (spell.finished() && !(disabled && channels)) release(spell);
    if (disabled && channels) suffer(1);
  }

  bool is_ready(const Spell& spell) const {
    return spell.begun() ? spell.retries == 0 || hp_ > 0 : points_ >= spell.energy;
  }

  void release(Spell& spell) {
    const int die = dice_.roll<20>();
    const int margin = die + concentration - spell.retries - spell.dc;
    if (die == 1) {
      ++backfires_;
      suffer(damage(spell));
      lose(spell);
    } else if (margin >= 0) {
      ++landed_;
      spent_ += spell.energy;
      dealt_ += damage(spell);
      spell.channelled = spell.retries = 0;
    } else if (margin >= -4) {
      ++spell.retries;
    } else {
      lose(spell);
    }
  }

  int damage(const Spell& spell) {
    return &spell == &fireball_ ? dice_.roll<6>(level) : dice_.roll<4>(5) + 5;
  }

  void lose(Spell& spell) {
    ++lost_;
    wasted_ += spell.channelled;
    spell.channelled = spell.retries = 0;
  }

  void fade(Spell& spell) {
    if (!spell.begun()) return;
    ++faded_;
    lose(spell);
  }

  void suffer(int amount) {
    taken_ += amount;
    hp_ = std::max(hp_ - amount, death);
    stable_ = false;
    const bool massive = amount >= 50 && !dead();
    if (massive && dice_.roll<20>() + fortitude < 15) hp_ = death;
    if (hp_ < 0) ++downs_;
  }

  void bleed() {
    stable_ = dice_.roll<100>() <= 10;
    if (!stable_) --hp_;
  }

  void sleep() {
    if (dead()) return;
    hp_ = std::min(hp_ + level, max_hp);
    stable_ = hp_ < 0;
    const int regained = std::min(dice_.roll<12>(3) + 5 + 3, pool - points_);
    points_ += regained;
    gained_ += regained;
  }

  BoostDice& dice_;
  Spell fireball_{.energy = 3 + 1, .dc = 25 - 2};
  Spell missile_{.energy = 1, .dc = 15};
  int day_ = 0, hp_ = max_hp, points_ = pool;
  bool stable_ = false;
  int landed_ = 0, lost_ = 0, faded_ = 0, backfires_ = 0, dealt_ = 0, taken_ = 0, downs_ = 0;
  int gained_ = 0, spent_ = 0, wasted_ = 0, dry_day_ = 0, rounds_until_dry_ = 0, rounds_fought_ = 0;
};

}  // namespace

Distributions week_with_boost_random(std::uint64_t trials) {
  constexpr int most_rounds = 7 * 3 * 6;
  BoostDice dice;
  Histograms<SerpentsWizard::names.size()> own(most_rounds * 54);
  Histograms<1> shared(most_rounds);
  for (std::uint64_t trial = 0; trial < trials; ++trial) {
    SerpentsWizard wizard(dice);
    own.count(wizard.play());
    shared.count({wizard.rounds_fought()});
  }
  Distributions all;
  own.put(all, "aramil.", SerpentsWizard::names);
  shared.put(all, "", {"rounds_fought"});
  return all;
}

}  // namespace leysim::bench
