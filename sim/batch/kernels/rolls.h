// Kernels for dice. They give what sim/dice gives for each trial.

HWY_BEFORE_NAMESPACE();
namespace leysim::sim::batch::HWY_NAMESPACE {

using CallTag = Tag<std::uint32_t>;
using Calls = hn::Vec<CallTag>;

template <int first, int second>
HWY_INLINE void threefry_round(Calls& a, Calls& b, Calls& c, Calls& d) {
  a = hn::Add(a, b);
  b = hn::Xor(hn::RotateRight<32 - first>(b), a);
  c = hn::Add(c, d);
  d = hn::Xor(hn::RotateRight<32 - second>(d), c);
}

/// Fills the 16-bit lanes of one group of trials, whose first call is the block's `first_call`.
HWY_INLINE void draw_group(const Words& counter, const std::array<std::uint32_t, 5>& key,
                           std::uint32_t first_call, std::uint16_t* out) {
  static_assert(threefry_rounds == 13);
  const CallTag d;
  for (std::uint32_t call = 0; call < group_calls; call += hn::Lanes(d)) {
    Calls x0 = hn::Add(hn::Iota(d, 0), hn::Set(d, counter[0] + first_call + call));
    Calls x1 = hn::Set(d, counter[1]);
    Calls x2 = hn::Set(d, counter[2]);
    Calls x3 = hn::Set(d, counter[3]);
    const auto add_key = [&](std::uint32_t turn) {
      x0 = hn::Add(x0, hn::Set(d, key[turn % 5]));
      x1 = hn::Add(x1, hn::Set(d, key[(turn + 1) % 5]));
      x2 = hn::Add(x2, hn::Set(d, key[(turn + 2) % 5]));
      x3 = hn::Add(x3, hn::Set(d, key[(turn + 3) % 5] + turn));
    };
    const auto first_four_rounds = [&] {
      threefry_round<10, 26>(x0, x1, x2, x3);
      threefry_round<11, 21>(x0, x3, x2, x1);
      threefry_round<13, 27>(x0, x1, x2, x3);
      threefry_round<23, 5>(x0, x3, x2, x1);
    };
    add_key(0);
    first_four_rounds();
    add_key(1);
    threefry_round<6, 20>(x0, x1, x2, x3);
    threefry_round<17, 11>(x0, x3, x2, x1);
    threefry_round<25, 10>(x0, x1, x2, x3);
    threefry_round<18, 20>(x0, x3, x2, x1);
    add_key(2);
    first_four_rounds();
    add_key(3);
    threefry_round<6, 20>(x0, x1, x2, x3);

    const auto store = [&](Calls bits, std::size_t word) {
      hwy::CopyBytes<sizeof bits>(&bits, out + word * word_trials + std::size_t{2} * call);
    };
    store(x0, 0);
    store(x1, 1);
    store(x2, 2);
    store(x3, 3);
  }
}

/// Where the draw is kept, with whatever an earlier roll at the same address left there.
inline Draws& find_draws(Frame& frame, bool shared, const Words& key, const Words& counter) {
  Draws* draws = &frame.own_draws;
  if (shared) {
    for (Draws& kept : frame.shared_draws) {
      if (kept.key == key && kept.counter == counter) return kept;
    }
    draws = &frame.shared_draws[frame.next_shared++ % frame.shared_draws.size()];
  }
  draws->key = key;
  draws->counter = counter;
  draws->words = 0;
  return *draws;
}

HWY_NOINLINE void fill_draws(Draws& draws, std::uint64_t words) {
  static_assert(group_trials == 2 * word_lanes);
  constexpr std::uint64_t even_words = 0x5555555555555555;
  constexpr std::uint32_t key_parity = 0x1BD11BDA;
  const std::uint64_t groups = (words | words >> 1) & even_words & ~draws.words;
  draws.words |= groups | groups << 1;
  const auto [k0, k1, k2, k3] = draws.key;
  const std::array<std::uint32_t, 5> key{k0, k1, k2, k3, k0 ^ k1 ^ k2 ^ k3 ^ key_parity};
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
    for (int die = 0; words != 0; words = words_with_die(die += packing_.dice, words)) {
      add_draw(die, words);
    }
  }

 private:
  using Total = std::conditional_t<sizeof(T) == 4, std::int32_t, std::int16_t>;
  using Shorts = ConversionTag<std::int16_t, Total>;
  using Naturals = hn::RebindToUnsigned<Shorts>;

  /// Those of the words in which a trial throws this die.
  std::uint64_t words_with_die(int die, std::uint64_t words) const {
    if (die >= rules::max_dice) return 0;
    if (same_count_) return die < *counts_.at(0, 0) ? words : 0;
    const Tag<std::int16_t> d;
    std::uint64_t needed = 0;
    for_each_bit(words, [&](std::size_t word) {
      const std::uint64_t throwers = test_word(d, [&](std::size_t lane) {
        return hn::Gt(counts_.load(d, word, lane), hn::Set(d, die));
      });
      needed |= std::uint64_t{(throwers & mask_.words[word]) != 0} << word;
    });
    return needed;
  }

  /// The words in which a draw is refused, for any trial.
  std::uint64_t words_with_refusals(const Draws& draws, std::uint64_t words) const;

  void add_draw(int first_die, std::uint64_t words) {}

  Frame& frame_;
  const RollInfo& info_;
  const Address address_;
  const Packing packing_;
  const Mask& mask_;
  const Source<std::int16_t> counts_;
  const bool same_count_;
  T* const out_;
};

}  // namespace leysim::sim::batch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
