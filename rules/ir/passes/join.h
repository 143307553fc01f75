// What is still known where several paths meet.
#pragma once

#include <boost/container/small_vector.hpp>
#include <cstdint>
#include <span>

#include "rules/ir/passes/facts.h"
#include "rules/ir/passes/pace.h"

namespace leysim::rules {

/// The paths from one point that lead to one later point. Each is kept as what sets it apart from
/// the one before, so a long Scope with an Exit for every actor costs no more than its length.
// NOLINTNEXTLINE(bugprone-exception-escape): moving a small_vector allocates nothing.
class Junction {
 public:
  Junction() = default;
  explicit Junction(const Facts& facts) : start_(facts.checkpoint()) {}

  /// Adds the present path, if it is reachable.
  void arrive(const Facts& facts);
  /// Adds the present path and goes back to the start, to try another.
  void arrive_and_return(Facts& facts);
  void forget_last_path();
  /// Adds the present path and goes on from where all of them meet. With two paths, `condition`
  /// may be the value that was true on the first and false on the second.
  void join(Facts& facts, ValueId condition = no_id, Pace pace = Pace::patient);

 private:
  struct Path {
    Facts::Checkpoint fork;  ///< Where it leaves the path before it.
    std::size_t first;       ///< Of its own changes.
    std::uint64_t time;      ///< When it arrived.
  };

  std::span<const Facts::Change> changes_of(std::size_t path) const;
  void join_two(Facts& facts, ValueId condition, Pace pace);

  Facts::Checkpoint start_ = 0;
  boost::container::small_vector<Path, 2> paths_;
  boost::container::small_vector<Facts::Change, 16> changes_;
};

}  // namespace leysim::rules
