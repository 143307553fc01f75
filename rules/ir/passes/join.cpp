#include "rules/ir/passes/join.h"

#include <algorithm>
#include <unordered_map>
#include <vector>

#include "rules/ir/passes/algebra.h"

namespace leysim::rules {
namespace {

/// One variable over all the paths.
struct Meeting {
  VariableId variable;
  ValueId first = no_id;
  ValueId last = no_id;
  Range range;
  bool agreed = true;
  bool is_alike = true;  ///< It has the same range on every path.
  bool dropped = false;  ///< On some path nothing could read it, so nothing can here.
};

using Meetings = boost::container::small_vector<Meeting, 16>;

Meetings changed_variables(std::span<const Facts::Change> changes,
                           std::span<const Facts::Change> more = {}) {
  boost::container::small_vector<VariableId, 64> variables;
  for (const auto& part : {changes, more}) {
    for (const Facts::Change& change : part) {
      if (change.variable != no_id) variables.push_back(change.variable);
    }
  }
  const std::span all(variables.data(), variables.size());
  std::sort(all.begin(), all.end());
  Meetings meetings;
  for (const VariableId variable : all) {
    if (meetings.empty() || meetings.back().variable != variable) meetings.push_back({variable});
  }
  return meetings;
}

void meet(Meeting& meeting, Facts& facts) {
  meeting.dropped |= facts.held(meeting.variable) == no_id;
  if (meeting.dropped) return;
  meeting.last = facts.held(meeting.variable);
  const Range range = facts.refresh(meeting.last, 0);
  meeting.is_alike &= meeting.first == no_id || range == meeting.range;
  meeting.range = meeting.first == no_id ? range : hull(meeting.range, range);
  if (meeting.first == no_id) meeting.first = meeting.last;
  meeting.agreed &= meeting.last == meeting.first;
}

/// With more paths than this, it pays to look only at the variables that differ between them.
constexpr std::size_t few_paths = 4;

/// Meets the variables on one path after another, each time only those that may have changed.
class ChangeFollower {
 public:
  ChangeFollower(Meetings& meetings, Facts& facts) : meetings_(meetings), facts_(facts) {
    for (Meeting& meeting : meetings) stale_.push_back(&meeting);
  }

  void go_back(Facts::Checkpoint fork) {
    for (const Facts::Change& change : facts_.journal().subspan(fork)) {
      if (change.variable != no_id) {
        mark(change.variable);
      } else if (auto holders = holders_.extract(change.value)) {
        stale_.insert(stale_.end(), holders.mapped().begin(), holders.mapped().end());
      }
    }
    facts_.undo(fork);
  }

  void go_on(std::span<const Facts::Change> changes) {
    facts_.replay(changes);
    for (const Facts::Change& change : changes) {
      if (change.variable != no_id) mark(change.variable);
    }
    std::ranges::sort(stale_);
    stale_.erase(std::unique(stale_.begin(), stale_.end()), stale_.end());
    for (Meeting* meeting : stale_) {
      meet(*meeting, facts_);
      if (!meeting->dropped) holders_[meeting->last].push_back(meeting);
    }
    stale_.clear();
  }

 private:
  void mark(VariableId variable) {
    stale_.push_back(&*std::ranges::lower_bound(meetings_, variable, {}, &Meeting::variable));
  }

  Meetings& meetings_;
  Facts& facts_;
  std::vector<Meeting*> stale_;
  /// By value. Its range can be wider on the next path.
  std::unordered_map<ValueId, std::vector<Meeting*>> holders_;
};

ValueId joined_value(const Meeting& meeting, Facts& facts, ValueId condition, Pace pace) {
  if (meeting.dropped) return no_id;
  // To remember which path gave which value seldom pays where their ranges are alike.
  const bool is_blurred = condition == no_id || (pace == Pace::hurried && meeting.is_alike);
  if (is_single(meeting.range) || (!meeting.agreed && is_blurred)) {
    return facts.unknown(meeting.range);
  }
  const ValueId value = meeting.agreed
                            ? meeting.first
                            : simplified(facts, Op::select, condition, meeting.first, meeting.last);
  facts.narrow(value, meeting.range);
  return value;
}

}  // namespace

void Junction::arrive(const Facts& facts) {
  if (!facts.reachable()) return;
  const auto fork =
      paths_.empty() ? start_ : std::max(start_, facts.shared_with(paths_.back().time));
  paths_.push_back({fork, changes_.size(), facts.time()});
  const auto own = facts.journal().subspan(fork);
  changes_.insert(changes_.end(), own.begin(), own.end());
}

void Junction::forget_last_path() {
  changes_.resize(paths_.back().first);
  paths_.pop_back();
}

std::span<const Facts::Change> Junction::changes_of(std::size_t path) const {
  const std::size_t end = path + 1 < paths_.size() ? paths_[path + 1].first : changes_.size();
  return std::span(changes_.data(), changes_.size())
      .subspan(paths_[path].first, end - paths_[path].first);
}

void Junction::arrive_and_return(Facts& facts) {
  arrive(facts);
  facts.undo(start_);
}

// The present path is met where it stands, which saves going along it again.
void Junction::join_two(Facts& facts, ValueId condition, Pace pace) {
  Meetings meetings = changed_variables(changes_of(0), facts.journal().subspan(start_));
  for (Meeting& meeting : meetings) meet(meeting, facts);
  facts.undo(start_);
  if (meetings.empty()) return;
  facts.replay(changes_of(0));
  for (Meeting& meeting : meetings) {
    meet(meeting, facts);
    std::swap(meeting.first, meeting.last);
  }
  facts.undo(start_);
  for (const Meeting& meeting : meetings) {
    facts.hold(meeting.variable, joined_value(meeting, facts, condition, pace));
  }
}

void Junction::join(Facts& facts, ValueId condition, Pace pace) {
  if (paths_.empty()) return;
  if (paths_.size() == 1 && facts.reachable()) return join_two(facts, condition, pace);
  arrive_and_return(facts);
  if (paths_.size() == 1) return facts.replay(changes_of(0));
  Meetings meetings = changed_variables({changes_.data(), changes_.size()});
  if (meetings.empty()) return;
  if (paths_.size() <= few_paths) {
    for (std::size_t path = 0; path < paths_.size(); ++path) {
      facts.undo(paths_[path].fork);
      facts.replay(changes_of(path));
      for (Meeting& meeting : meetings) meet(meeting, facts);
    }
  } else {
    ChangeFollower follower(meetings, facts);
    for (std::size_t path = 0; path < paths_.size(); ++path) {
      follower.go_back(paths_[path].fork);
      follower.go_on(changes_of(path));
    }
  }
  facts.undo(start_);
  for (const Meeting& meeting : meetings) {
    facts.hold(meeting.variable, joined_value(meeting, facts, condition, pace));
  }
}

}  // namespace leysim::rules
