// How kernels walk over registers. Like the other headers here, it is part of kernels.cpp, which
// includes it once for each instruction set.

HWY_BEFORE_NAMESPACE();
namespace leysim::sim::batch::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// The widest vector of T that does not pass the end of a word.
template <class T>
using Tag = hn::CappedTag<T, word_lanes / sizeof(T)>;

/// Visits the position of each set bit.
template <class Visit>
HWY_INLINE void for_each_bit(std::uint64_t bits, Visit visit) {
  for (; bits != 0; bits &= bits - 1) visit(hwy::Num0BitsBelowLS1Bit_Nonzero64(bits));
}

/// Visits each vector of a word, by the number of its first lane in the word.
template <class D, class Visit>
HWY_INLINE void for_each_vector(D d, Visit visit) {
  HWY_UNROLL(8)
  for (std::size_t lane = 0; lane < word_lanes; lane += hn::Lanes(d)) visit(lane);
}

/// Visits the given words, and may visit the others too. Where a word is only a vector or two,
/// finding the next one costs as much as working on it.
template <class D, class Visit>
HWY_INLINE void for_at_least(D d, std::uint64_t words, Visit visit) {
  if (2 * hn::MaxLanes(d) >= word_lanes && hwy::PopCount(words) > block_words * 5 / 8) {
    HWY_UNROLL(4)
    for (std::size_t word = 0; word < block_words; ++word) visit(word);
  } else {
    for_each_bit(words, visit);
  }
}

/// Visits each trial of a mask, by its word and its lane in the word.
template <class Visit>
HWY_INLINE void for_each_trial(const Mask& mask, Visit visit) {
  for_each_bit(mask.active, [&](std::size_t word) {
    for_each_bit(mask.words[word], [&](std::size_t lane) { visit(word, lane); });
  });
}

inline std::uint64_t count_trials(const Mask& mask) {
  std::uint64_t trials = 0;
  for (const std::uint64_t word : mask.words) trials += hwy::PopCount(word);
  return trials;
}

template <class D>
HWY_INLINE auto load_bits(D d, const std::uint64_t& word, std::size_t lane) {
  if (hn::Lanes(d) >= 8) {
    return hn::LoadMaskBits(d, reinterpret_cast<const std::uint8_t*>(&word) + lane / 8);
  }
  const std::array<std::uint8_t, 8> bits{static_cast<std::uint8_t>(word >> lane)};
  return hn::LoadMaskBits(d, bits.data());
}

template <class D>
HWY_INLINE std::uint64_t to_bits(D d, hn::Mask<D> mask) {
  std::uint64_t bits = 0;
  hn::StoreMaskBits(d, mask, reinterpret_cast<std::uint8_t*>(&bits));
  return bits;
}

/// A word of bits, from a test of each of its vectors.
template <class D, class Test>
HWY_INLINE std::uint64_t test_word(D d, Test test) {
  std::uint64_t bits = 0;
  for_each_vector(d, [&](std::size_t lane) { bits |= to_bits(d, test(lane)) << lane; });
  return bits;
}

/// To lanes of another width. A value that does not fit becomes the nearest that does.
template <class D, class V>
HWY_INLINE auto convert(D d, V value) {
  if constexpr (sizeof(hn::TFromV<V>) < sizeof(hn::TFromD<D>)) {
    return hn::PromoteTo(d, value);
  } else if constexpr (sizeof(hn::TFromV<V>) > sizeof(hn::TFromD<D>)) {
    return hn::DemoteTo(d, value);
  } else {
    return value;
  }
}

/// Vectors of To with as many lanes as the wider of the two types allows.
template <class To, class From>
using ConversionTag =
    hn::Rebind<To, Tag<std::conditional_t<(sizeof(To) > sizeof(From)), To, From>>>;

/// A register to read. Every word of a uniform one is its first.
template <class T>
class Source {
 public:
  Source(const Frame& frame, Operand operand)
      : lanes_(frame.at<T>(operand)), stride_(operand.uniform ? 0 : word_lanes) {}

  HWY_INLINE const T* at(std::size_t word, std::size_t lane) const {
    return lanes_ + word * stride_ + lane;
  }
  template <class D>
  HWY_INLINE auto load(D d, std::size_t word, std::size_t lane) const {
    return convert(d, hn::Load(hn::Rebind<T, D>(), at(word, lane)));
  }

 private:
  const T* lanes_;
  std::size_t stride_;
};

/// Sets the instruction's `out` from `result(word, lane)`, for each vector that its mask needs.
template <bool merges, class D, class Result>
HWY_INLINE const Instruction* fill(D d, const Instruction& instruction, Frame& frame,
                                   Result result) {
  auto* const out = frame.at<hn::TFromD<D>>(instruction.out);
  const Mask& mask = frame.mask(instruction);
  for_at_least(d, mask.active, [&](std::size_t word) {
    for_each_vector(d, [&](std::size_t lane) {
      auto* const place = out + word * word_lanes + lane;
      auto value = result(word, lane);
      if constexpr (merges) {
        value = hn::IfThenElse(load_bits(d, mask.words[word], lane), value, hn::Load(d, place));
      }
      hn::Store(value, d, place);
    });
  });
  return &instruction + 1;
}

}  // namespace leysim::sim::batch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
