// Whatever the Program, optimising it changes no trial, and the ranges that it claims are true.
#include <set>
#include <vector>

#include "rules/ir/expressions.h"
#include "rules/ir/optimise.h"
#include "rules/ir/print.h"
#include "rules/ir/walk.h"
#include "sim/reference/reference.h"
#include "tests/support/catch.h"
#include "tests/support/random_program.h"

namespace leysim::rules {
namespace {

constexpr std::uint64_t trials_compared = 12;

struct NoteLog : sim::Observer {
  void note(std::int32_t note, std::span<const std::int64_t> values) override {
    entries.push_back({note});
    entries.back().insert(entries.back().end(), values.begin(), values.end());
  }
  int die(int /*sides*/, int face) override { return face; }

  std::vector<std::vector<std::int64_t>> entries;
};

void require_same_trials(const Program& original, const Program& optimised) {
  for (std::uint64_t trial = 0; trial < trials_compared; ++trial) {
    NoteLog expected_notes, notes;
    const sim::TrialResult expected = sim::play_trial(original, 1, trial, &expected_notes);
    const bool same = sim::play_trial(optimised, 1, trial, &notes) == expected;
    if (!same || notes.entries != expected_notes.entries) RC_FAIL(print(optimised));
  }
}

/// Rewrites a Program so that a Note shows each value that a statement works out or stores.
class RangeWatch {
 public:
  explicit RangeWatch(Program optimised) : program(std::move(optimised)) { watch(program.body); }

  Program program;
  std::vector<Range> claims;  ///< By note.

 private:
  void show(ExprId expr, Range claim, Block& out) {
    out.push_back({Note{static_cast<std::int32_t>(claims.size()), {expr}}});
    claims.push_back(claim);
  }

  void show_parts(ExprId expr, Block& out) {
    const Expr node = program.exprs[expr];
    show(expr, node.range, out);
    for (int i = 0; i < operand_count(node.op); ++i) show_parts(node.operands[i], out);
  }

  void watch(Block& block) {
    Block out;
    for (Statement& statement : block) {
      for_each_expr(statement, [&](ExprId expr) { show_parts(expr, out); });
      for_each_block(statement, [&](Block& inner) { watch(inner); });
      if (!std::holds_alternative<Note>(statement.node)) out.push_back(statement);
      for (const VariableId target : written_by(statement)) {
        show(add_read(program, target), program.variables[target].range, out);
      }
    }
    block = std::move(out);
  }
};

void require_true_ranges(const Program& optimised) {
  const RangeWatch watch(optimised);
  for (std::uint64_t trial = 0; trial < trials_compared; ++trial) {
    NoteLog log;
    const sim::TrialResult result = sim::play_trial(watch.program, 1, trial, &log);
    for (const auto& entry : log.entries) {
      if (!watch.claims[entry[0]].contains(entry[1])) RC_FAIL(print(optimised));
    }
    for (std::size_t i = 0; i < result.tallies.size(); ++i) {
      RC_ASSERT(optimised.tallies[i].range.contains(result.tallies[i]));
    }
    for (std::size_t i = 0; i < result.metrics.size(); ++i) {
      const Range claim = optimised.exprs[optimised.metrics[i].value].range;
      RC_ASSERT(claim.contains(result.metrics[i].value));
    }
  }
}

void require_marks_found(Program original, const std::vector<std::int32_t>& marks) {
  for_each_statement(original.body, [](Statement& statement) {
    if (std::holds_alternative<Note>(statement.node)) statement.node = Count{0};
    if (const auto* mark = std::get_if<Mark>(&statement.node))
      statement.node = Note{mark->marks().front()};
  });
  NoteLog log;
  sim::play_trial(original, 1, 0, &log);
  for (const auto& entry : log.entries) RC_ASSERT(std::ranges::binary_search(marks, entry[0]));
}

TEST_CASE("optimising a random Program changes no trial, and its ranges and marks are true") {
  const bool small = GENERATE(false, true);
  const bool keep_choices = GENERATE(false, true);
  const int statements = GENERATE(30, 150);
  const std::size_t huge_size = GENERATE(std::size_t{0}, OptimiseOptions{}.huge_size);
  REQUIRE(rc::check([&] {
    const Program original = *test::programs({.statements = statements, .small = small});
    Program optimised = original;
    const std::vector<std::int32_t> marks =
        optimise(optimised, {.keep_choices = keep_choices, .huge_size = huge_size});
    require_same_trials(original, optimised);
    require_true_ranges(optimised);
    require_marks_found(original, marks);
  }));
}

}  // namespace
}  // namespace leysim::rules
