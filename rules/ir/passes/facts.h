// What is known at one point of a Program: which value each variable holds, and each value's range.
//
// Values are numbered, so equal numbers mean equal values wherever they were worked out. Every
// change is journalled, so trying a branch costs only as much as the branch changes.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "rules/ir/passes/intervals.h"
#include "rules/ir/program.h"

namespace leysim::rules {

using ValueId = Index<struct Formula>;

/// `Op::variable` stands for a value about which only its range is known. `not_equal` and
/// `less_equal` never appear: they are the `logical_not` of their opposites.
struct Formula {
  Op op = Op::constant;
  std::array<ValueId, 3> operands{no_id, no_id, no_id};
  std::int64_t number = 0;  ///< A constant, a table or a tally.

  bool operator==(const Formula&) const = default;
};

inline std::size_t hash_of(Op op, const auto& operands, std::int64_t number) {
  constexpr std::uint64_t odd = 0x9E3779B97F4A7C15;
  auto hash = static_cast<std::uint64_t>(number) * odd + static_cast<std::uint64_t>(op);
  for (const std::int32_t operand : operands)
    hash = (hash + static_cast<std::uint32_t>(operand)) * odd;
  return hash >> 32U;
}

class Facts {
 public:
  /// A new value for a variable, or with no variable a new range for a value.
  struct Change {
    VariableId variable = no_id;
    ValueId value = no_id;
    Range range;
  };
  using Checkpoint = std::size_t;

  explicit Facts(const Program& program);

  Formula operator[](ValueId value) const { return entries_[value].value; }
  Range range(ValueId value) const { return entries_[value].known; }
  /// Its range on every path.
  Range widest(ValueId value) const { return entries_[value].widest; }
  /// Whether it is 0 or 1 on every path, and not only on this one.
  bool is_truth(ValueId value) const { return within(entries_[value].widest, either_truth); }

  ValueId constant(std::int64_t number) {
    return small_numbers.contains(number) ? static_cast<ValueId>(number - small_numbers.low)
                                          : intern({.number = number});
  }
  ValueId unknown(Range range);
  /// The value exactly as given, without any algebra.
  ValueId intern(const Formula& value);
  /// The plainest value that is equal to this one here: a constant, or the chosen arm of a select.
  ValueId settle(ValueId value);

  /// Records a range. One that cannot hold makes this point unreachable.
  void narrow(ValueId value, Range range) {
    if (!within(entries_[value].known, range)) cut_down(value, range);
  }
  /// Also narrows the operands that the value was made from.
  void assume(ValueId value, Range range, int depth = 16);
  /// Narrows a value by what has been learnt about its operands since it was made.
  Range refresh(ValueId value, int depth) {
    const Entry& entry = entries_[value];
    if (entry.value.operands[0] != no_id && !is_single(entry.known)) work_out_again(value, depth);
    return entry.known;
  }
  /// The range that `value` would have if `condition` were `truth`; empty if it cannot be.
  Range supposing(ValueId condition, Range truth, ValueId value);

  /// `no_id` for a variable whose value nothing will read.
  ValueId held(VariableId variable) const { return held_[variable]; }
  void hold(VariableId variable, ValueId value);
  /// The variable that has held the value longest, if it still does.
  VariableId holder(ValueId value) const;
  /// Makes the variable the holder of its value, if that has none.
  void offer_as_holder(VariableId variable) { set_held(variable, held_[variable]); }

  bool reachable() const { return reachable_; }
  void end_path() { reachable_ = false; }

  Checkpoint checkpoint() const { return journal_.size(); }
  /// The changes on the way here, from the first.
  std::span<const Change> journal() const { return journal_; }
  /// Counts every change that was ever made, those that were undone too.
  std::uint64_t time() const { return time_; }
  /// The last point that the present path shares with the path of an earlier time.
  Checkpoint shared_with(std::uint64_t time) const;
  /// Goes back to a point that was reachable.
  void undo(Checkpoint checkpoint);
  void replay(std::span<const Change> changes);

  ValueId value_count() const { return static_cast<ValueId>(entries_.size()); }
  /// Frees the values from `first` on, of which no change in the journal may speak.
  void forget_values(ValueId first);

 private:
  /// These constants are the first values, in order.
  static constexpr Range small_numbers{-8, 55};

  struct Entry {
    Formula value;
    Range widest;
    Range known;
    VariableId holder = no_id;
    ValueId next = no_id;  ///< The next older one in its bucket.
  };
  /// What a Change replaced.
  struct Replaced {
    Range range;
    ValueId value;
    std::uint64_t time;
  };

  void record(const Change& change, const Replaced& replaced) {
    journal_.push_back(change);
    replaced_.push_back(replaced);
  }
  std::size_t bucket_of(const Formula& value) const;
  ValueId find(const Formula& value) const;
  void add_to_bucket(ValueId value);
  void cut_down(ValueId value, Range limits);
  void work_out_again(ValueId value, int depth);
  ValueId append(const Formula& value, Range range);
  Range derive(const Formula& value, Range Entry::* which) const;
  Range by_order(const Formula& difference) const;
  void set_held(VariableId variable, ValueId value);
  void assume_operands(const Formula& value, Range range, int depth);
  void assume_comparison(const Formula& value, bool holds, int depth);

  const Program& program_;
  std::vector<Entry> entries_;
  /// The newest value of each hash. A chain through the entries lets the newest be freed cheaply.
  std::vector<ValueId> buckets_;
  std::vector<ValueId> held_;
  std::vector<Change> journal_;
  std::vector<Replaced> replaced_;  ///< One for each Change in the journal.
  std::uint64_t time_ = 0;
  bool reachable_ = true;
};

}  // namespace leysim::rules
