// Builds a Program's statements, and keeps track of what is known of each variable as it goes.
#pragma once

#include <boost/container/small_vector.hpp>
#include <optional>
#include <unordered_map>
#include <unordered_set>

#include "rules/lower/function_ref.h"
#include "rules/lower/known_ranges.h"
#include "rules/lower/scalar.h"

namespace leysim::rules {

/// Thrown to abandon an expression once the code has ended, by a Fail or an Exit.
struct Unreachable {};

class Emitter {
 public:
  /// Code that has been lowered but not yet placed.
  struct Branch {
    Block block;
    KnownRanges facts;
    bool ended = false;  ///< No run reaches its end.
    std::vector<std::uint64_t> sites;
  };

  /// Something that an Exit can leave. It becomes a Scope only if one does.
  struct Region {
    std::size_t start = 0;
    std::size_t depth = 0;
    Label label = no_id;
    std::optional<KnownRanges> at_exits;
  };

  explicit Emitter(Program& program) : program_(program), levels_(1) {}

  Program& program() { return program_; }
  /// How many conditions and loops enclose the next statement.
  std::size_t depth() const { return levels_.size(); }
  std::size_t position() const { return levels_.back().block.size(); }
  bool ended() const { return ended_; }
  /// These only grow: the statements so far, marks aside; and the assignments to what can change.
  std::size_t statements() const { return statements_; }
  std::size_t writes() const { return writes_; }

  /// Later statements stem from `where`, which outlives the Emitter.
  void locate(const Location& where) { location_ = &where; }
  void emit(decltype(Statement::node) node);
  /// Leaves out a mark that every run has passed already.
  void mark(std::int32_t mark);
  /// Notes that a bundle of marks is passed here. Says no if every run has passed it already.
  bool pass_bundle(std::int32_t bundle);
  void fail(const Diagnostic& diagnostic);
  const Diagnostic& last_failure() const { return last_failure_; }
  void fail_if(const Scalar& condition, FunctionRef<Diagnostic()> diagnostic);

  VariableId variable(std::string name, Range range);
  Range range_now(VariableId variable) const;
  Scalar read(VariableId variable) const;
  void assign(VariableId variable, const Scalar& value);
  /// Assigns to the one of `variables` that `offset` picks.
  void store(const std::vector<VariableId>& variables, const Scalar& offset, const Scalar& value);
  /// Puts a Load at an earlier position of this block.
  void load_at(std::size_t position, VariableId target, const std::vector<VariableId>& variables,
               const Scalar& offset);
  /// Assigns ahead of the conditions and loops that have opened since `depth`.
  void assign_outside(std::size_t depth, VariableId variable, const Scalar& value);
  /// A variable that is set once on each run through the code.
  Scalar temporary(VariableId variable) const;
  /// The value as it stands now, or at an earlier position of this block, whatever changes later.
  Scalar freeze(const Scalar& value) { return freeze_at(position(), value); }
  Scalar freeze_at(std::size_t position, const Scalar& value);
  /// A site near `wanted` that no other roll on this path has.
  std::uint64_t claim_site(std::uint64_t wanted);

  Branch capture(FunctionRef<void()> lower);
  /// Whether running the branch unasked would do no harm.
  bool is_harmless(const Branch& branch) const;
  void append(Branch branch);
  /// Appends a harmless branch's statements, whichever way its condition goes.
  void hoist(Branch branch);
  Branch either(const Scalar& condition, Branch yes, Branch no);
  /// `bodies` has one for each choice, and then the one for none.
  void choose(std::vector<Choice> choices, std::vector<Branch> bodies);

  Region open() const { return {position(), depth()}; }
  void exit(Region& region);
  void close(Region& region);
  /// `lower` is given the pass and the region that ends the loop.
  void loop(Loop loop, FunctionRef<void(const Scalar&, Region&)> lower);

  /// Lowers code that runs when the trial starts.
  void in_prologue(FunctionRef<void()> lower);
  void finish();

 private:
  struct Level {
    Block block;
    boost::container::small_vector<std::int32_t, 4> marks, bundles;
    std::vector<std::uint64_t> sites;
  };

  Statement located(decltype(Statement::node) node);
  void forget_bundles(Level& level);
  /// Gives the innermost level's code, with the facts at its end.
  Branch pop_level();

  Program& program_;
  std::vector<Level> levels_;
  Block prologue_;
  KnownRanges facts_;
  bool ended_ = false;
  std::size_t statements_ = 0;
  std::size_t writes_ = 0;
  const Location* location_ = nullptr;
  std::unordered_map<const Location*, std::int32_t> origins_;
  std::pair<const Location*, std::int32_t> last_origin_;
  std::unordered_map<std::string, std::int32_t> failures_;
  Diagnostic last_failure_;
  std::vector<bool> is_marked_;
  std::vector<bool> is_passed_;  ///< By bundle.
  std::unordered_set<std::uint64_t> sites_;
  std::vector<bool> is_frozen_;  ///< By variable.
};

}  // namespace leysim::rules
