#include "rules/ir/passes/join.h"

#include <algorithm>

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
  bool dropped = false;  ///< On some path nothing could read it, so nothing can here.
};

std::vector<Meeting> changed_variables(const std::vector<Facts::Path>& paths) {
  std::vector<VariableId> variables;
  for (const Facts::Path& path : paths) {
    for (const Facts::Change& change : path) {
      if (change.variable != no_id) variables.push_back(change.variable);
    }
  }
  std::ranges::sort(variables);
  variables.erase(std::unique(variables.begin(), variables.end()), variables.end());
  std::vector<Meeting> meetings;
  meetings.reserve(variables.size());
  for (const VariableId variable : variables) meetings.push_back({variable});
  return meetings;
}

void meet(Meeting& meeting, Facts& facts) {
  meeting.dropped |= facts.held(meeting.variable) == no_id;
  if (meeting.dropped) return;
  meeting.last = facts.held(meeting.variable);
  const Range range = facts.refresh(meeting.last, 0);
  meeting.range = meeting.first == no_id ? range : hull(meeting.range, range);
  if (meeting.first == no_id) meeting.first = meeting.last;
  meeting.agreed &= meeting.last == meeting.first;
}

ValueId joined_value(const Meeting& meeting, Facts& facts, ValueId condition) {
  if (meeting.dropped) return no_id;
  if (is_single(meeting.range) || (!meeting.agreed && condition == no_id)) {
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
  if (facts.reachable()) paths_.push_back(facts.since(start_));
}

void Junction::arrive_and_return(Facts& facts) {
  arrive(facts);
  facts.undo(start_);
}

void Junction::join(Facts& facts, ValueId condition) {
  if (paths_.empty()) return;
  arrive_and_return(facts);
  if (paths_.size() == 1) return facts.replay(paths_.front());
  std::vector<Meeting> meetings = changed_variables(paths_);
  if (meetings.empty()) return;
  for (const Facts::Path& path : paths_) {
    facts.replay(path);
    for (Meeting& meeting : meetings) meet(meeting, facts);
    facts.undo(start_);
  }
  for (const Meeting& meeting : meetings) {
    facts.hold(meeting.variable, joined_value(meeting, facts, condition));
  }
}

}  // namespace leysim::rules
