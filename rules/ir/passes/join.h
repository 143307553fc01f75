// What is still known where several paths meet.
#pragma once

#include <vector>

#include "rules/ir/passes/facts.h"

namespace leysim::rules {

/// The paths from one point that lead to one later point.
class Junction {
 public:
  Junction() = default;
  explicit Junction(const Facts& facts) : start_(facts.checkpoint()) {}

  /// Adds the present path, if it is reachable.
  void arrive(const Facts& facts);
  /// Adds the present path and goes back to the start, to try another.
  void arrive_and_return(Facts& facts);
  /// Adds the present path and goes on from where all of them meet. With two paths, `condition`
  /// may be the value that was true on the first and false on the second.
  void join(Facts& facts, ValueId condition = no_id);

 private:
  Facts::Checkpoint start_ = 0;
  std::vector<Facts::Path> paths_;
};

}  // namespace leysim::rules
