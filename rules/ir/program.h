// The Program: one trial, as structured code over bounded integers. Every executor runs it.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "rules/diagnostic.h"
#include "rules/ir/index.h"

namespace leysim::rules {

/// Indexes into the Program's vectors.
using ExprId = Index<struct Expr>;
using VariableId = Index<struct Variable>;
using TallyId = Index<struct Tally>;
/// Names a Scope or Loop for Exit. Unique within a Program, and below `Program::labels`.
using Label = Index<struct Scope>;
inline constexpr std::int32_t no_id = -1;

/// Both ends are included. The default is every value that a Program may hold.
struct Range {
  std::int64_t low = std::numeric_limits<std::int32_t>::min();
  std::int64_t high = std::numeric_limits<std::int32_t>::max();

  bool contains(std::int64_t value) const { return low <= value && value <= high; }
  bool operator==(const Range&) const = default;
};

/// Expressions have no effects and cannot fail. Truth values are 0 and 1.
enum class Op : std::uint8_t {
  constant,  ///< `value`
  variable,  ///< the variable numbered `value`
  tally,     ///< the final total of the tally numbered `value`; only in a Metric
  add,
  subtract,
  multiply,
  divide,  ///< rounds toward minus infinity; 0 when the divisor is 0
  minimum,
  maximum,
  equal,
  not_equal,
  less,
  less_equal,
  logical_and,
  logical_or,
  logical_not,
  select,  ///< the second operand if the first is 1, else the third
  lookup,  ///< `tables[value][operand]`, with the operand clamped to the table
};

/// Operands always come earlier in `Program::exprs`, and may be shared.
struct Expr {
  Op op = Op::constant;
  std::int32_t value = 0;
  std::array<ExprId, 3> operands{no_id, no_id, no_id};
  Range range;  ///< Set by `optimise`. Holds wherever a trial really uses the value.
};

struct Statement;
using Block = std::vector<Statement>;

struct Assign {
  VariableId target;
  ExprId value;
};

/// `target = variables[index]`. The index counts from 0 and is clamped to the list, which is never
/// empty and may name a variable more than once.
struct Load {
  VariableId target;
  ExprId index;
  std::vector<VariableId> variables;
};

/// `variables[index] = value`, with a list and an index as in a Load. Both expressions are worked
/// out first. The value need only fit the range of the variable that gets it.
struct Store {
  std::vector<VariableId> variables;
  ExprId index;
  ExprId value;
};

inline constexpr int max_dice = 1000;  ///< in one roll
inline constexpr int max_sides = 10000;
inline constexpr int explosion_depth = 9;  ///< extra throws that one exploding die can add

/// How each die of a roll is thrown, and which are added up.
struct Dice {
  int sides = 20;
  int reroll_below = 0;        ///< A first throw under this is thrown again.
  bool reroll_always = false;  ///< Until it is not under it, instead of once.
  bool explodes = false;       ///< The top face adds a plain throw, which can itself explode.
  int keep = 0;                ///< Keep this many: the highest if positive, the lowest if negative.

  bool operator==(const Dice&) const = default;
};

/// The dice depend only on the seed, the trial, `site` and the passes of the enclosing loops.
/// Rolls may share a site only if they exclude each other. With the same address and Dice, n + 1
/// dice are the n dice and one more.
struct Roll {
  VariableId target;
  ExprId count;  ///< Clamped to 0..max_dice.
  Dice dice;
  std::uint64_t site;
  /// Not `no_id` for plain dice whose sides depend on play. It is clamped to 0..`dice.sides`, and
  /// dice with no sides give 0. Each die takes a draw of its own, however few sides it has.
  ExprId sides = no_id;
};

/// Adds to a total that is kept for each trial and that no statement can read.
struct AddTally {
  TallyId tally;
  ExprId amount;
};

/// Adds one to a total that is kept for the whole run.
struct Count {
  std::int32_t counter;
};

/// One observation in a series, at the current pass of the enclosing loop `loop`.
struct Sample {
  std::int32_t series;
  Label loop;
  ExprId value;
};

struct If {
  ExprId condition;
  Block then_block;
  Block else_block;
};

/// A block that an Exit can leave.
struct Scope {
  Label label;
  Block body;
};

/// The part of a dice address that a loop's pass fills. At most one `day` loop and one `round`
/// loop enclose a Roll, so changing their limits moves no dice; `repeat` loops nest freely.
enum class Clock : std::uint8_t { day, round, repeat };
inline constexpr int max_days = 4000;
inline constexpr int max_rounds = 1'000'000;

/// Runs `body` with `counter` at 1, 2, … `limit`, unless an Exit leaves it. Only the loop assigns
/// its counter, and only its body reads it.
struct Loop {
  Label label;
  VariableId counter;
  std::int32_t limit;
  Clock clock = Clock::repeat;
  /// Not `no_id` for a loop that is meant to run until an Exit. Samplers stop at `limit` and add
  /// one to this counter; the exact solver follows the loop to its end.
  std::int32_t cut_off_counter = no_id;
  Block body;
  /// Tells this loop's passes from those of the `repeat` loops around and within it, whose sites
  /// must differ from it. A first pass adds nothing to a dice address.
  std::uint64_t site = 0;
};

/// Continues after the enclosing Scope or Loop with this label.
struct Exit {
  Label label;
};

struct Choice {
  ExprId possible;    ///< The rules allow it.
  ExprId wanted;      ///< The tactics ask for it.
  std::int32_t line;  ///< Which tactics line it is, for whoever reports a policy.
  Block body;
};

/// Play as written takes the first choice that is possible and wanted, or else `otherwise`. Best
/// play may take any possible choice, or `otherwise`.
struct Choose {
  std::vector<Choice> choices;
  Block otherwise;
};

/// Ends the whole run with `failures[failure]`.
struct Fail {
  std::int32_t failure;
};

/// Does nothing. `optimise` reports which marks can be reached, and removes them all.
/// Marks are many, so neighbours share a statement.
struct Mark {
  std::array<std::int32_t, 12> places{};
  std::uint32_t count = 0;

  std::span<const std::int32_t> marks() const { return {places.data(), count}; }
};

/// Shows values to the observer of the reference executor. Other executors ignore it.
struct Note {
  std::int32_t note;
  std::vector<ExprId> values;
};

struct Statement {
  std::variant<Assign, Load, Store, Roll, AddTally, Count, Sample, If, Scope, Loop, Exit, Choose,
               Fail, Mark, Note>
      node;
  std::int32_t origin = no_id;  ///< Index into `Program::origins`.
};

/// Every variable is 0 when a trial starts.
struct Variable {
  std::string name;  ///< As a user knows it ("aramil.hp"); empty for a temporary.
  /// Holds every value that is ever assigned. The producer guarantees it, with a Fail ahead of the
  /// assignment where needed; `optimise` narrows it.
  Range range;
};

struct Tally {
  std::string name;
  Range range;  ///< Of the running total, with loops at their limits. Set by `optimise`.
  /// Set by `optimise` if the total could outgrow 32 bits: the failure of a trial in which it does.
  std::int32_t overflow = no_id;
};

/// A result of each trial, computed from its tallies. The mean is the total of `value` over the
/// total of `weight`.
struct Metric {
  std::string name;
  /// A ratio has only a mean. Otherwise `weight` is 0 or 1, trials of weight 0 have `value` 0, and
  /// the distribution is that of `value` over the trials of weight 1.
  bool is_ratio = false;
  ExprId value;
  ExprId weight;
  /// Set by `optimise` if working out the metric could outgrow 32 bits: a trial in which
  /// `overflows` is 1 ends with the failure `overflow`.
  ExprId overflows = no_id;
  std::int32_t overflow = no_id;
};

struct Program {
  std::vector<Expr> exprs;
  std::vector<Variable> variables;
  std::vector<std::vector<std::int32_t>> tables;
  std::vector<Tally> tallies;
  std::vector<Metric> metrics;
  std::vector<std::string> series;
  std::vector<Diagnostic> failures;
  std::vector<Location> origins;
  std::int32_t counters = 0;
  std::int32_t labels = 0;
  Block body;
};

}  // namespace leysim::rules
