#include "api/wire.h"

#include <cereal/archives/portable_binary.hpp>
#include <cereal/types/array.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/variant.hpp>
#include <cereal/types/vector.hpp>
#include <sstream>

// Binding every field by position means that a new field stops the build until it is listed here.
#define LEYSIM_FIELDS(Type, ...)                                        \
  template <typename Archive>                                           \
  void serialize(Archive& archive, std::type_identity_t<Type>& value) { \
    auto& [__VA_ARGS__] = value;                                        \
    archive(__VA_ARGS__);                                               \
  }

namespace leysim::rules {

template <typename Archive, typename Kind>
void serialize(Archive& archive, Index<Kind>& index) {
  archive(index.number);
}

LEYSIM_FIELDS(Range, low, high)
LEYSIM_FIELDS(Expr, op, number, operands, range)
LEYSIM_FIELDS(Assign, target, expr)
LEYSIM_FIELDS(Load, target, index, variables)
LEYSIM_FIELDS(Store, variables, index, expr)
LEYSIM_FIELDS(Dice, sides, reroll_below, reroll_always, explodes, keep)
LEYSIM_FIELDS(Roll, target, count, dice, site, sides)
LEYSIM_FIELDS(AddTally, tally, amount)
LEYSIM_FIELDS(Count, counter)
LEYSIM_FIELDS(Sample, series, loop, expr)
LEYSIM_FIELDS(If, condition, then_block, else_block)
LEYSIM_FIELDS(Scope, label, body)
LEYSIM_FIELDS(Loop, label, counter, limit, clock, cut_off_counter, body, site)
LEYSIM_FIELDS(Exit, label)
LEYSIM_FIELDS(Choice, possible, wanted, line, body)
LEYSIM_FIELDS(Choose, choices, otherwise)
LEYSIM_FIELDS(Fail, failure)
LEYSIM_FIELDS(Mark, places, count)
LEYSIM_FIELDS(Note, note, values)
LEYSIM_FIELDS(Statement, node, origin)
LEYSIM_FIELDS(Variable, name, range)
LEYSIM_FIELDS(Tally, name, range, overflow)
LEYSIM_FIELDS(Metric, name, is_ratio, expr, weight, overflows, overflow)
LEYSIM_FIELDS(Program, exprs, variables, tables, tallies, metrics, series, failures, origins,
              counters, labels, body)

template <typename Archive>
void serialize(Archive& /*archive*/, Diagnostic& /*left_out*/) {}
template <typename Archive>
void serialize(Archive& /*archive*/, Location& /*left_out*/) {}

}  // namespace leysim::rules

namespace leysim::sim {

/// The archive has no 128-bit integer, so each goes as two halves.
template <typename Archive>
void transfer_wide(Archive& archive, std::initializer_list<Wide*> sums) {
  for (Wide* sum : sums) {
    auto high = static_cast<std::int64_t>(*sum >> 64U);
    auto low = static_cast<std::uint64_t>(*sum);
    archive(high, low);
    if constexpr (Archive::is_loading::value) *sum = (Wide{high} << 64U) | low;
  }
}

template <typename Archive>
void serialize(Archive& archive, Moments& sums) {
  auto& [v, w, vv, vw, ww] = sums;
  transfer_wide(archive, {&v, &w, &vv, &vw, &ww});
}

template <typename Archive>
void serialize(Archive& archive, CrossMoments& sums) {
  auto& [v_v0, v_w0, w_v0, w_w0] = sums;
  transfer_wide(archive, {&v_v0, &v_w0, &w_v0, &w_w0});
}

LEYSIM_FIELDS(Histogram, bin_width, bins)
LEYSIM_FIELDS(MetricCounts, histogram, moments, with_first)
LEYSIM_FIELDS(Counts, trials, metrics, counters, series)

}  // namespace leysim::sim

namespace leysim::api {

LEYSIM_FIELDS(Order, programs, engine, seed, first_trial, trials, threads)

#undef LEYSIM_FIELDS

namespace {

template <typename Value>
std::string to_bytes(const Value& value) {
  std::ostringstream bytes;
  cereal::PortableBinaryOutputArchive{bytes}(value);
  return std::move(bytes).str();
}

}  // namespace

std::string pack(std::span<const rules::Program* const> programs) {
  std::vector<rules::Program> copies;
  copies.reserve(programs.size());
  for (const rules::Program* program : programs) copies.push_back(*program);
  return to_bytes(copies);
}

std::string pack(const std::vector<sim::Counts>& counts) { return to_bytes(counts); }
std::string pack(const Order& order) { return to_bytes(order); }

template <typename Value>
Value unpack(const std::string& bytes) {
  std::istringstream stream(bytes);
  Value value{};
  cereal::PortableBinaryInputArchive{stream}(value);
  return value;
}

template std::vector<rules::Program> unpack(const std::string&);
template std::vector<sim::Counts> unpack(const std::string&);
template Order unpack(const std::string&);
template std::uint64_t unpack(const std::string&);

}  // namespace leysim::api
