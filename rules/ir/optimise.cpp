#include "rules/ir/optimise.h"

#include <algorithm>
#include <set>

#include "rules/ir/passes/passes.h"
#include "rules/ir/walk.h"

namespace leysim::rules {
namespace {

constexpr int most_rounds = 12;
/// A round that removes less than one part in this many is the last.
constexpr std::size_t least_share = 50;
/// Below this size, moving statements is reason enough for another round.
constexpr std::size_t small_size = 1500;
/// Past this size a round takes time that a user feels, and a third finds next to nothing.
constexpr std::size_t large_size = 5000;

std::size_t size_of(const Program& program) {
  std::size_t size = program.exprs.size();
  for_each_statement(program.body, [&](const Statement&) { ++size; });
  return size;
}

void take_marks(Block& block, std::set<std::int32_t>& marks) {
  for (Statement& statement : block) {
    if (const auto* mark = std::get_if<Mark>(&statement.node))
      marks.insert(mark->marks().begin(), mark->marks().end());
    for_each_block(statement, [&](Block& inner) { take_marks(inner, marks); });
  }
  std::erase_if(block,
                [](const Statement& each) { return std::holds_alternative<Mark>(each.node); });
}

void clean_up(Program& program, const std::stop_token& stop) {
  tidy(program);
  if (stop.stop_requested()) throw Cancelled();
  remove_dead_code(program, Liveness(program));
  if (stop.stop_requested()) throw Cancelled();
  tidy(program);
  compact(program);
}

void hurry_through(Program& program, const std::stop_token& stop) {
  const Liveness liveness(program);
  remove_dead_code(program, liveness);
  propagate(program, liveness, Pace::hurried, stop);
}

/// Returns whether another round is likely to find more.
bool improve(Program& program, const std::stop_token& stop) {
  const std::size_t before = size_of(program);
  const bool moved = propagate(program, Liveness(program), Pace::patient, stop);
  clean_up(program, stop);
  const std::size_t after = size_of(program);
  return (moved && after < small_size) || after + before / least_share < before;
}

}  // namespace

std::vector<std::int32_t> optimise(Program& program, const OptimiseOptions& options) {
  if (!options.keep_choices) follow_tactics(program);
  prune(program, options.stop);
  tidy(program);
  compact(program);
  std::set<std::int32_t> marks;
  bool may_improve = true;
  if (size_of(program) > options.huge_size) {
    hurry_through(program, options.stop);
  } else {
    clean_up(program, options.stop);
    for (int round = 0; round < 2 && may_improve; ++round)
      may_improve = improve(program, options.stop);
  }
  // Marks keep their Ifs alive, so they stay only for the rounds that find nearly all dead code.
  take_marks(program.body, marks);
  may_improve = may_improve || !marks.empty();
  if (may_improve && size_of(program) > large_size) {
    clean_up(program, options.stop);
    may_improve = size_of(program) <= large_size;
  }
  for (int round = 2; may_improve && round < most_rounds; ++round) {
    may_improve = improve(program, options.stop);
  }
  measure_totals(program);
  compact(program);
  check_dice_addresses(program);
  return {marks.begin(), marks.end()};
}

}  // namespace leysim::rules
