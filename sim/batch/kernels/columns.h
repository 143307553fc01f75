// Kernels for statistics: columns of results, their histograms and their sums of products.

HWY_BEFORE_NAMESPACE();
namespace leysim::sim::batch::HWY_NAMESPACE {

/// Copies the trials' values to `out`, with 0 for the others, and finds the column's bounds. A
/// value that does not fit is copied as the nearest that does.
template <class To, class From>
void copy_column(const Source<From>& values, const Mask& trials, To* out, Column& column) {
  const ConversionTag<To, From> d;
  const auto most = hn::Set(d, std::numeric_limits<To>::max());
  const auto least = hn::Set(d, std::numeric_limits<To>::min());
  auto low = most;
  auto high = least;
  for (std::size_t word = 0; word < block_words; ++word) {
    for_each_vector(d, [&](std::size_t lane) {
      const auto value = values.load(d, word, lane);
      const auto wanted = load_bits(d, trials.words[word], lane);
      low = hn::Min(low, hn::IfThenElse(wanted, value, most));
      high = hn::Max(high, hn::IfThenElse(wanted, value, least));
      hn::StoreU(hn::IfThenElseZero(wanted, value), d, out + word * word_lanes + lane);
    });
  }
  column.low = hn::GetLane(hn::MinOfLanes(d, low));
  column.high = hn::GetLane(hn::MaxOfLanes(d, high));
}

void gather(const Frame& frame, Operand values, const Mask& trials, Column& column) {
  using Limits = std::numeric_limits<std::int16_t>;
  with_lane(values.width, [&]<class T>(T) {
    copy_column(Source<T>(frame, values), trials, column.narrow.data(), column);
  });
  if (values.width == Width::i32 && (column.low == Limits::min() || column.high == Limits::max())) {
    column.wide.resize(block_trials);
    copy_column(Source<std::int32_t>(frame, values), trials, column.wide.data(), column);
  } else {
    column.wide.clear();
  }
}

/// How far each value of a narrow column is above its lowest, as nearly as a byte can say.
class Offsets {
 public:
  explicit Offsets(const Column& column) {
    const Tag<std::int16_t> d;
    const ConversionTag<std::int8_t, std::int16_t> bytes;
    const auto low = hn::Set(d, static_cast<std::int16_t>(column.low));
    for (std::size_t lane = 0; lane < block_trials; lane += hn::Lanes(d)) {
      const auto offset = hn::SaturatedSub(hn::Load(d, &column.narrow[lane]), low);
      hn::Store(convert(bytes, offset), bytes, &offsets_[lane]);
    }
  }

  std::uint64_t count(int offset) const {
    const Tag<std::int8_t> d;
    const auto wanted = hn::Set(d, static_cast<std::int8_t>(offset));
    std::uint64_t times = 0;
    HWY_UNROLL(8)
    for (std::size_t lane = 0; lane < block_trials; lane += hn::Lanes(d)) {
      times += hn::CountTrue(d, hn::Eq(hn::Load(d, &offsets_[lane]), wanted));
    }
    return times;
  }

 private:
  alignas(word_lanes) std::array<std::int8_t, block_trials> offsets_;
};

void count_values(const Column& column, const Mask& trials, ValueCounter& counter) {
  // Up to here, a pass over the column for each value beats an increment for each trial.
  constexpr int most_compared = 40;
  const int low = column.low;
  std::uint64_t* const times = counter.window(low, column.high);
  if (times == nullptr) {
    for_each_trial(trials, [&](std::size_t word, std::size_t lane) {
      counter.add(column[word * word_lanes + lane]);
    });
  } else if (!column.is_wide() && column.high - low > most_compared &&
             count_trials(trials) == block_trials) {
    HWY_UNROLL(4)
    for (const std::int16_t value : column.narrow) ++times[value - low];
  } else if (column.is_wide() || column.high - low > most_compared) {
    for_each_trial(trials, [&](std::size_t word, std::size_t lane) {
      ++times[column[word * word_lanes + lane] - low];
    });
  } else {
    // One value's count follows from the others. If 0 can be it, it must: other trials hold it too.
    const int deduced = std::clamp(0, low, column.high);
    const Offsets offsets(column);
    std::uint64_t left = count_trials(trials);
    for (int value = low; value <= column.high; ++value) {
      if (value == deduced) continue;
      const std::uint64_t equal = offsets.count(value - low);
      times[value - low] += equal;
      left -= equal;
    }
    times[deduced - low] += left;
  }
}

template <class Sum, class A, class B>
Sum sum_of_products(const A& a, const B& b) {
  Sum sum = 0;
  for (std::size_t lane = 0; lane < block_trials; ++lane) sum += Sum{a[lane]} * b[lane];
  return sum;
}

Wide dot(const Column& a, const Column& b) {
  if (a.is_wide() || b.is_wide()) return sum_of_products<Wide>(a, b);
  const std::int64_t greatest = std::int64_t{std::max(-a.low, a.high)} * std::max(-b.low, b.high);
  if (greatest == 0) return 0;
  if (greatest * std::int64_t{block_trials} <= std::numeric_limits<std::int32_t>::max()) {
    return sum_of_products<std::int32_t>(a.narrow, b.narrow);
  }
  return sum_of_products<std::int64_t>(a.narrow, b.narrow);
}

}  // namespace leysim::sim::batch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
