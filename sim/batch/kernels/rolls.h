// Kernels for dice. They give what sim/dice gives for each trial.

HWY_BEFORE_NAMESPACE();
namespace leysim::sim::batch::HWY_NAMESPACE {

using CallTag = Tag<std::uint32_t>;
using Calls = hn::Vec<CallTag>;

/// Threefry's key, with the parity word after it.
using KeySchedule = std::array<std::uint32_t, 5>;

HWY_INLINE void store_halves(Calls bits, std::size_t word, std::uint16_t* out) {
#if HWY_TARGET == HWY_SCALAR
  hwy::CopyBytes<sizeof bits>(&bits, out + word * word_trials);
#else
  const hn::Repartition<std::uint16_t, CallTag> halves;
  hn::Store(hn::BitCast(halves, bits), halves, out + word * word_trials);
#endif
}

/// The state of as many calls of Threefry as a vector has lanes.
struct CallState {
  Calls x0, x1, x2, x3;

  HWY_INLINE void add_key(const KeySchedule& key, std::uint32_t turn) {
    const CallTag d;
    x0 = hn::Add(x0, hn::Set(d, key[turn % 5]));
    x1 = hn::Add(x1, hn::Set(d, key[(turn + 1) % 5]));
    x2 = hn::Add(x2, hn::Set(d, key[(turn + 2) % 5]));
    x3 = hn::Add(x3, hn::Set(d, key[(turn + 3) % 5] + turn));
  }

  template <int round>
  HWY_INLINE void mix() {
    constexpr std::array first{10, 11, 13, 23, 6, 17, 25, 18};
    constexpr std::array second{26, 21, 27, 5, 20, 11, 10, 20};
    Calls& b = round % 2 == 0 ? x1 : x3;
    Calls& d = round % 2 == 0 ? x3 : x1;
    x0 = hn::Add(x0, b);
    b = hn::Xor(hn::RotateRight<32 - first[round % 8]>(b), x0);
    x2 = hn::Add(x2, d);
    d = hn::Xor(hn::RotateRight<32 - second[round % 8]>(d), x2);
  }

  HWY_INLINE void store(std::uint16_t* out) const {
    store_halves(x0, 0, out);
    store_halves(x1, 1, out);
    store_halves(x2, 2, out);
    store_halves(x3, 3, out);
  }
};

/// Each round waits for the last, so several states take it in turns.
template <int round = 0>
HWY_INLINE void run_threefry(const KeySchedule& key, auto&... states) {
  if constexpr (round < threefry_rounds) {
    if constexpr (round % 4 == 0) (states.add_key(key, round / 4), ...);
    (states.template mix<round>(), ...);
    run_threefry<round + 1>(key, states...);
  }
}

/// Fills the 16-bit lanes of one group of trials, whose first call is the block's `first_call`.
HWY_INLINE void draw_group(const Words& counter, const KeySchedule& key, std::uint32_t first_call,
                           std::uint16_t* out) {
  const CallTag d;
  constexpr std::uint32_t lanes = hn::MaxLanes(d);
  for (std::uint32_t call = 0; call < group_calls; call += 2 * lanes) {
    CallState first{hn::Add(hn::Iota(d, 0), hn::Set(d, counter[0] + first_call + call)),
                    hn::Set(d, counter[1]), hn::Set(d, counter[2]), hn::Set(d, counter[3])};
    if constexpr (lanes == group_calls) {
      run_threefry(key, first);
    } else {
      CallState second = first;
      second.x0 = hn::Add(first.x0, hn::Set(d, lanes));
      run_threefry(key, first, second);
      second.store(out + std::size_t{2} * (call + lanes));
    }
    first.store(out + std::size_t{2} * call);
  }
}

/// Where the draw is kept, with whatever an earlier roll at the same address left there.
inline Draws& find_draws(Frame& frame, bool shared, const Words& key, const Words& counter) {
  Draws* draws = &frame.own_draws;
  if (shared) {
    for (Draws& kept : frame.shared_draws) {
      // The site's word nearly always settles it, and spares a call to memcmp.
      if (kept.key[2] == key[2] && kept.counter[2] == counter[2] && kept.key == key &&
          kept.counter == counter) {
        return kept;
      }
    }
    draws = &frame.shared_draws[frame.next_shared++ % frame.shared_draws.size()];
  }
  draws->key = key;
  draws->counter = counter;
  draws->words = 0;
  return *draws;
}

HWY_NOINLINE HWY_FLATTEN void fill_draws(Draws& draws, std::uint64_t words) {
  static_assert(group_trials == 2 * word_lanes);
  constexpr std::uint64_t even_words = 0x5555555555555555;
  constexpr std::uint32_t key_parity = 0x1BD11BDA;
  const std::uint64_t groups = (words | words >> 1) & even_words & ~draws.words;
  draws.words |= groups | groups << 1;
  const auto [k0, k1, k2, k3] = draws.key;
  const KeySchedule key{k0, k1, k2, k3, k0 ^ k1 ^ k2 ^ k3 ^ key_parity};
  const Words counter = draws.counter;
  for_each_bit(groups, [&](std::size_t word) {
    draw_group(counter, key, word / 2 * group_calls, &draws.bits[word * word_lanes]);
  });
}

/// Adds up plain dice for the trials of a mask, one draw at a time.
template <class T>
class DiceAdder {
 public:
  DiceAdder(const Instruction& instruction, Frame& frame, const Address& address)
      : frame_(frame),
        info_(frame.code->rolls[instruction.value]),
        address_(address),
        packing_(info_.dice.sides),
        mask_(frame.mask(instruction)),
        counts_(frame, instruction.a),
        same_count_(instruction.a.uniform),
        out_(frame.at<T>(instruction.out)) {}

  void add_all() {
    std::uint64_t words = words_with_die(0, mask_.active);
    for_each_bit(mask_.active & ~words,
                 [&](std::size_t word) { std::fill_n(out_ + word * word_lanes, word_lanes, T{}); });
    for (Draw draw{info_.first_die / packing_.dice, info_.throw_number}; words != 0; ++draw.index) {
      Draws& draws = find_draws(frame_, info_.shares_site, key_of(address_),
                                counter_of(address_, frame_.first_trial, draw));
      fill_draws(draws, words);
      for_each_bit(add_draw(draws, draw, words),
                   [&](std::size_t word) { replace_refused(draws, draw, word); });
      words = words_with_die((draw.index + 1) * packing_.dice, words);
    }
  }

 private:
  using Shorts = ConversionTag<std::int16_t, T>;
  /// A count that the compiler knows, so that it unrolls the loop.
  template <int count>
  using Fixed = std::integral_constant<int, count>;

  /// Those of the words in which a trial throws this die.
  std::uint64_t words_with_die(int die, std::uint64_t words) const {
    if (die >= rules::max_dice) return 0;
    if (same_count_) return die < *counts_.at(0, 0) ? words : 0;
    const Tag<std::int16_t> d;
    std::uint64_t needed = 0;
    for_each_bit(words, [&](std::size_t word) {
      const std::uint64_t throwers = test_word(d, [&](std::size_t lane) {
        return hn::Gt(counts_.load(d, word, lane), hn::Set(d, static_cast<std::int16_t>(die)));
      });
      needed |= std::uint64_t{(throwers & mask_.words[word]) != 0} << word;
    });
    return needed;
  }

  /// How many of the draw's dice belong to a roll of `count`.
  int dice_used(const Draw& draw, int count) const {
    return std::clamp(std::min(count, rules::max_dice) - draw.index * packing_.dice, 0,
                      packing_.dice);
  }

  /// Returns the words in which the packing refuses a lane's bits.
  std::uint64_t add_draw(const Draws& draws, const Draw& draw, std::uint64_t words) const {
    const int dice = dice_used(draw, same_count_ ? *counts_.at(0, 0) : rules::max_dice) - skipped_;
    if (!same_count_) return add_dice<false>(draws, draw, words, dice, skipped_);
    if (skipped_ > 0) return add_dice<true>(draws, draw, words, dice, skipped_);
    switch (dice) {
      case 1: return add_dice<true>(draws, draw, words, Fixed<1>(), Fixed<0>());
      case 2: return add_dice<true>(draws, draw, words, Fixed<2>(), Fixed<0>());
      case 3: return add_dice<true>(draws, draw, words, Fixed<3>(), Fixed<0>());
      case 4: return add_dice<true>(draws, draw, words, Fixed<4>(), Fixed<0>());
      default: return add_dice<true>(draws, draw, words, dice, skipped_);
    }
  }

  template <bool same_count, class Count>
  std::uint64_t add_dice(const Draws& draws, const Draw& draw, std::uint64_t words, Count dice,
                         auto skipped) const {
    const Shorts d;
    const hn::RebindToUnsigned<Shorts> naturals;
    const hn::Rebind<T, Shorts> totals;
    const auto faces = hn::Set(naturals, packing_.faces);
    const auto outcomes = hn::Set(naturals, packing_.outcomes);
    const auto refused = hn::Set(naturals, refused_);
    const int first_die = draw.index * packing_.dice;
    const bool adds = first_die > info_.first_die;
    const Source<std::int16_t> counts = counts_;
    T* const out = out_;
    std::uint64_t refusals = 0;
    for (; words != 0; words &= words - 1) {
      const std::size_t word = hwy::Num0BitsBelowLS1Bit_Nonzero64(words);
      auto least = refused;
      HWY_UNROLL(8)
      for (std::size_t lane = 0; lane < word_lanes; lane += hn::Lanes(d)) {
        const std::size_t trial = word * word_lanes + lane;
        auto bits = hn::Load(naturals, &draws.bits[trial]);
        least = hn::Min(least, hn::Mul(bits, outcomes));
        for (int die = 0; die < skipped; ++die) bits = hn::Mul(bits, faces);
        auto sum = hn::Set(d, same_count ? dice : 0);
        const int thrown_dice = dice;
        HWY_UNROLL(4)
        for (int die = 0; die < thrown_dice; ++die) {
          auto face = hn::BitCast(d, hn::MulHigh(bits, faces));
          if constexpr (!same_count) {
            const auto thrown = hn::Gt(counts.load(d, word, lane), hn::Set(d, first_die + die));
            face = hn::IfThenElseZero(thrown, hn::Add(face, hn::Set(d, 1)));
          }
          sum = hn::Add(sum, face);
          bits = hn::Mul(bits, faces);
        }
        auto total = convert(totals, sum);
        if (adds) total = hn::Add(total, hn::Load(totals, out + trial));
        hn::Store(total, totals, out + trial);
      }
      refusals |= std::uint64_t{!hn::AllTrue(naturals, hn::Eq(least, refused))} << word;
    }
    return refusals;
  }

  /// Nonzero in the lanes whose bits the packing refuses.
  HWY_INLINE auto shortfall(const std::uint16_t* bits) const {
    const Tag<std::uint16_t> d;
    return hn::SaturatedSub(hn::Set(d, refused_),
                            hn::Mul(hn::Load(d, bits), hn::Set(d, packing_.outcomes)));
  }

  void replace_refused(const Draws& draws, Draw draw, std::size_t word) const {
    const Tag<std::uint16_t> d;
    const std::uint16_t* const bits = &draws.bits[word * word_lanes];
    const std::uint64_t accepted =
        test_word(d, [&](std::size_t lane) { return hn::Eq(shortfall(bits + lane), hn::Zero(d)); });
    draw.retry = 1;
    for_each_bit(mask_.words[word] & ~accepted, [&](std::size_t lane) {
      const std::size_t trial = word * word_lanes + lane;
      const auto fair = accepted_bits(address_, frame_.first_trial + trial, draw, packing_);
      for (int die = dice_used(draw, *counts_.at(word, lane)); die-- > skipped_;) {
        out_[trial] += packing_.unpack(fair, die) - packing_.unpack(bits[lane], die);
      }
    });
  }

  Frame& frame_;
  const RollInfo& info_;
  const Address address_;
  const Packing packing_;
  const int refused_ = packing_.refused();
  const int skipped_ = info_.first_die % packing_.dice;  ///< Dice of the draw before the first.
  const Mask& mask_;
  const Source<std::int16_t> counts_;
  const bool same_count_;
  T* const out_;
};

template <class T>
const Instruction* roll_dice(const Instruction& instruction, Frame& frame) {
  const RollInfo& info = frame.code->rolls[instruction.value];
  const Address address = frame.passes[info.loop].address.at(info.site);
  if (is_plain(info.dice)) {
    DiceAdder<T>(instruction, frame, address).add_all();
    return &instruction + 1;
  }
  const Source<std::int16_t> counts(frame, instruction.a);
  T* const out = frame.at<T>(instruction.out);
  for_each_trial(frame.mask(instruction), [&](std::size_t word, std::size_t lane) {
    const std::size_t trial = word * word_lanes + lane;
    out[trial] =
        static_cast<T>(roll(info.dice, *counts.at(word, lane), address, frame.first_trial + trial));
  });
  return &instruction + 1;
}

}  // namespace leysim::sim::batch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
