// Writes small Programs by hand:
//
//   ProgramBuilder b;
//   const Term die = b.variable("die", {1, 20});
//   const Program program =
//       b.finish({b.roll(die, 1, {.sides = 20}), b.when(die >= 15, {b.add("hits", 1)})});
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "rules/ir/program.h"

namespace leysim::test {

/// An expression under construction, or a plain number.
struct Term {
  Term(std::int32_t number) : value(number) {}
  Term(rules::Program& owner, rules::ExprId expr) : program(&owner), value(expr) {}

  rules::ExprId in(rules::Program& owner) const;

  rules::Program* program = nullptr;
  std::int32_t value;  ///< An ExprId, or the number itself without a `program`.
};

/// At least one operand is more than a plain number.
Term operation(rules::Op op, Term a, Term b = 0, Term c = 0);

inline Term operator+(Term a, Term b) { return operation(rules::Op::add, a, b); }
inline Term operator-(Term a, Term b) { return operation(rules::Op::subtract, a, b); }
inline Term operator*(Term a, Term b) { return operation(rules::Op::multiply, a, b); }
inline Term operator/(Term a, Term b) { return operation(rules::Op::divide, a, b); }
inline Term operator==(Term a, Term b) { return operation(rules::Op::equal, a, b); }
inline Term operator!=(Term a, Term b) { return operation(rules::Op::not_equal, a, b); }
inline Term operator<(Term a, Term b) { return operation(rules::Op::less, a, b); }
inline Term operator<=(Term a, Term b) { return operation(rules::Op::less_equal, a, b); }
inline Term operator>(Term a, Term b) { return b < a; }
inline Term operator>=(Term a, Term b) { return b <= a; }
inline Term operator&&(Term a, Term b) { return operation(rules::Op::logical_and, a, b); }
inline Term operator||(Term a, Term b) { return operation(rules::Op::logical_or, a, b); }
inline Term operator!(Term a) { return operation(rules::Op::logical_not, a); }
inline Term minimum(Term a, Term b) { return operation(rules::Op::minimum, a, b); }
inline Term maximum(Term a, Term b) { return operation(rules::Op::maximum, a, b); }
inline Term select(Term c, Term a, Term b) { return operation(rules::Op::select, c, a, b); }

/// Tallies, series and counters are numbered in the order they are first named.
class ProgramBuilder {
 public:
  Term constant(std::int32_t value);
  Term variable(std::string name = {}, rules::Range range = {});
  Term lookup(std::vector<std::int32_t> table, Term index);
  rules::Label label() { return program_.labels++; }
  std::int32_t counter() { return program_.counters++; }
  /// A new tally also gets a metric of the same name.
  rules::TallyId tally(const std::string& name);
  /// A tally's final total, for a metric.
  Term total(const std::string& name);
  void metric(std::string name, Term value, Term weight = 1, bool is_ratio = false);

  rules::Statement assign(Term target, Term value);
  /// Without a `site`, the roll gets one of its own.
  rules::Statement roll(Term target, Term count, rules::Dice dice, std::uint64_t site = 0);
  /// Plain dice of at most `most_sides`.
  rules::Statement roll_any(Term target, Term count, Term sides, int most_sides);
  rules::Statement load(Term target, const std::vector<Term>& list, Term index);
  rules::Statement store(const std::vector<Term>& list, Term index, Term value);
  rules::Statement add(const std::string& tally_name, Term amount);
  static rules::Statement count(std::int32_t counter) { return {rules::Count{counter}}; }
  rules::Statement sample(const std::string& series, rules::Label loop, Term value);
  rules::Statement when(Term condition, rules::Block then_block, rules::Block else_block = {});
  static rules::Statement scope(rules::Label label, rules::Block body);
  rules::Statement loop(rules::Label label, Term counter, std::int32_t limit, rules::Clock clock,
                        rules::Block body, std::int32_t cut_off_counter = rules::no_id);
  /// A loop of rounds that nothing names.
  rules::Statement rounds(std::int32_t limit, rules::Block body);
  static rules::Statement exit(rules::Label label) { return {rules::Exit{label}}; }
  rules::Choice choice(Term possible, Term wanted, rules::Block body);
  static rules::Statement choose(std::vector<rules::Choice> choices, rules::Block otherwise = {});
  rules::Statement fail(std::string message);
  static rules::Statement mark(std::int32_t mark) { return {rules::Mark{{mark}, 1}}; }
  rules::Statement note(std::int32_t note, const std::vector<Term>& values);

  /// The Program, not yet optimised.
  rules::Program finish(rules::Block body) const;

 private:
  rules::VariableId variable_of(Term read) const { return program_.exprs[read.value].value; }
  std::vector<rules::VariableId> variables_of(const std::vector<Term>& reads) const;

  rules::Program program_;
  std::uint64_t sites_ = 0;
  std::int32_t lines_ = 0;
};

}  // namespace leysim::test
