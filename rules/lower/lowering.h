// The partial evaluator behind lower.h. It runs the books on the scenario: what is known before
// play is worked out at once, and the rest is emitted. Its parts are in the files named below.
// Tactics, metrics, examples, warnings and remembered values have classes of their own.
#pragma once

#include <boost/container/small_vector.hpp>
#include <map>
#include <optional>
#include <set>
#include <unordered_map>

#include "rules/compiled.h"
#include "rules/lang/builtins.h"
#include "rules/lower/examples.h"
#include "rules/lower/frame.h"
#include "rules/lower/memo.h"
#include "rules/lower/metrics.h"
#include "rules/lower/name_cache.h"
#include "rules/lower/rulebook.h"
#include "rules/lower/tactics.h"
#include "rules/lower/usage.h"
#include "rules/lower/warnings.h"

namespace leysim::rules {

/// Something of an actor's own was named while no one was acting.
class NeedsActor : public InputError {
  using InputError::InputError;
};

/// What may share one copy of its code.
struct Shares {
  bool groups = false;
  bool fights = false;
};

class Lowering {
 public:
  Lowering(const Setup& setup, const CompileOptions& options, const Shares& shares = {});

  bool has_shared_fights() const { return shared_fights_.were_used(); }

  // lower.cpp
  /// Calls one of those below. A failure that cuts it short in every trial is an InputError.
  Compiled whole(FunctionRef<Compiled(Lowering&)> lower);
  Compiled trial();
  Compiled example(const Item& example) { return examples_.lower(example); }
  Compiled formula(const Term& formula);

 private:
  // These keep their own records, and call back to have formulas and statements lowered.
  friend class Examples;
  friend class Metrics;
  friend class Tactics;

  using Lazy = FunctionRef<Value()>;
  /// What to do with the item that a name comes to, as the actor whose it is.
  using Visit = FunctionRef<Value(const Item&, const Situation&, const Keys&)>;

  // lower.cpp
  Rulebook& rulebook(int actor) { return rulebooks_[roster_.rules_of(actor)]; }
  Visibility visibility(const Frame& frame, int actor);
  Frame frame_in(const Item& item, const Situation& at, const Item* owner = nullptr) const;
  Frame scenario_frame(const Situation& at, const Book* book = nullptr) const;
  std::string actor_name(int actor) const;
  const Item& core_item(std::string_view name);
  Value call_core(std::string_view name, const Situation& at);
  /// Lowers code only to find its faults, which join `errors`.
  void try_lowering(FunctionRef<void()> lower, std::vector<Diagnostic>& errors);
  void validate();
  Compiled finish();

  /// Reading an entry of a list is cheaper than evaluating a term.
  static constexpr std::size_t entries_per_step = 4;
  /// Throws InputError once there have been too many.
  void count_steps(std::size_t steps, const Location& where);

  /// Counts one step of work, and one level of the C++ stack for as long as it lives.
  class Step {
   public:
    Step(Lowering& lowering, const Location& where);
    Step(const Step&) = delete;
    ~Step() { --nesting_; }

   private:
    int& nesting_;
  };

  // actors.cpp
  using ActorVisit = FunctionRef<Value(const Situation&)>;
  Situation acting(Situation at, const Who& who) const;
  Situation acting(const Situation& at, int actor) const { return acting(at, Who{actor}); }
  std::uint64_t dice_key(const Who& who) const;
  Value actor_value(const Who& who);
  std::vector<const Group*> groups_of(const Value& actor) const;
  /// Lowers `each` once for every group that the actor, who must not be none, can belong to.
  Value as_actor(const Value& actor, const Term& term, const Situation& at, ActorVisit each);
  Value as_member_of(const Group& group, const Scalar& position, const Situation& at,
                     ActorVisit each, std::size_t owners_tried = 0);
  Value as_stand_in(const Group& group, const Scalar& position, const Situation& at,
                    ActorVisit each);
  Scalar clamped(const Scalar& position, const Range& range);
  void share_change(const SharedState& state, const Who& changed, const Scalar& value);
  bool is_running(const Item& item, const Who& who) const;
  /// Lowers `each` for every member that `who` can be, under the condition that it is.
  void for_each_member(const Who& who, FunctionRef<void(int)> each);

  // terms.cpp
  Value evaluate(const Term& term, Frame& frame, const Domain* expected = nullptr);
  std::vector<Value> in_order(std::size_t count, FunctionRef<Value(std::size_t)> each);
  void in_order(std::span<Value> values, FunctionRef<Value(std::size_t)> each);
  Value operation(const Term& term, Frame& frame);
  Value comparison(const Term& term, Frame& frame);
  Scalar equal(const Value& a, const Value& b, const Term& term);
  std::optional<Scalar> holds_whole_group(std::span<const ListEntry> list,
                                          const Value& actor) const;
  Value contains(const Term& term, Frame& frame);
  Scalar operate(Op op, const Scalar& a, const Scalar& b = {}, const Scalar& c = {});
  Scalar within(const Scalar& value, const Scalar& low, const Scalar& high);
  Value freeze(Value value);

  // types.cpp
  Scalar number(const Value& value, const Term& term);
  Scalar number(const Term& term, Frame& frame) { return number(evaluate(term, frame), term); }
  std::int64_t known_number(const Term& term, Frame& frame);
  Scalar truth(const Value& value, const Term& term);
  Scalar truth(const Term& term, Frame& frame) { return truth(evaluate(term, frame), term); }
  Value member(const Value& value, const Domain& domain, const Location& where);
  Shape shape_of(const Type& type, Frame& frame);
  Value ranked_actor(const Value& value, const Shape& shape, const Location& where);
  /// `what` names the holder in a message. A range that is `fixed` is checked before play.
  Value conform(const Value& value, const Shape& shape, const Location& where,
                FunctionRef<std::string()> what, bool fixed);
  [[noreturn]] void fault(const Diagnostic& diagnostic);

  // branches.cpp
  Value either(const Scalar& condition, Lazy yes, Lazy no);
  Value only_if(const Scalar& condition, Lazy lower);
  Scalar both(const Scalar& first, FunctionRef<Scalar()> second);
  void branch(const Scalar& condition, FunctionRef<void()> yes, FunctionRef<void()> no = {});
  /// Lowers `each` for every value that `selector` can have.
  Value dispatch(const Scalar& selector, const Location& where,
                 FunctionRef<Value(std::int64_t)> each);
  /// Likewise for rising spans of values. `held` is frozen, and lies in one of them.
  Value dispatch_spans(const Scalar& held, std::span<const Range> spans,
                       FunctionRef<Value(std::size_t)> each);
  /// The position of a member, which must not be none.
  Scalar position_of(const Value& member, const Term& term);
  /// Likewise for a member, which must not be none.
  Value dispatch_member(const Value& member, const Term& term, FunctionRef<Value(int)> each);
  struct Case {
    Emitter::Branch branch;
    Value value;
  };
  Case capture(Lazy lower);
  Value merge(std::span<Case> cases, FunctionRef<Scalar(std::size_t)> is_before);
  Value unify(std::span<Value* const> values) const;

  // names.cpp
  /// Which rulebook the frame's text can name things in; -1 if only its own book.
  int rules_seen(const Frame& frame, int actor) const {
    return frame.sees_loaded ? roster_.rules_of(actor) : -1;
  }
  /// The value that the most parts of the term's path name, from `first` on.
  Visibility::Match longest_value(const Term& term, std::size_t first, const Frame& frame,
                                  int actor);
  /// The value that the whole of the term's path names, or null.
  const Item* value_named(const Term& term, const Frame& frame);
  /// The event, option or the like that a path names. Throws InputError if there is none.
  const Item& item_named(Space space, const Path& path, const Location& where, const Frame& frame);
  Value walk(const Term& term, Frame& frame, const Domain* expected, Visit visit);
  Value name(const Term& term, Frame& frame, const Domain* expected, Visit visit);
  Value fields(const Value& value, const Term& term, std::size_t first, Frame& frame, Visit visit);
  /// The situation as the owner of the current line, if that keeps `record`.
  Situation as_line_owner(const Item* record, Situation at);
  Value item_fields(const Visibility::Match& match, const Situation& at, const Term& term,
                    Frame& frame, Visit visit);
  std::optional<Value> actors_named(std::string_view name) const;
  std::optional<Value> member_named(std::string_view name, const Frame& frame) const;
  [[noreturn]] void unknown_name(const Term& term, std::size_t part, const Frame& frame, int actor,
                                 const Domain* expected);
  std::optional<std::string> book_hint(Space space, std::string_view name, int actor);
  Value cell(const Domain& table, const Column& column, int row, const Situation& at);
  Value work_out_cell(const Domain& table, const Column& column, int row, const Situation& at);
  Value index(const Term& term, Frame& frame, Visit visit);
  Value element(const Value& list, const Term& term, Frame& frame);

  // calls.cpp
  Value use(const Item& item, Situation at, const Keys& keys, const Term& term,
            const Domain* expected);
  Value call(const Term& term, Frame& frame, const Domain* expected, bool as_statement);
  static void require_actor(const Item& item, const Situation& at, const Location& where);
  Situation inside(const Item& item, Situation at, const Location& where);
  Arguments bind(const Item& item, std::span<const Term> written, Frame& caller,
                 const Situation& at, const Location& where);
  Value default_argument(const Item& item, const Parameter& parameter, Frame& declaration,
                         const Location& where);
  template <typename Values>
  Value remembered(const Item& item, const Situation& at, const Domain* expected,
                   const Values& arguments, Lazy lower);
  Value recall(const Item& item, const Situation& at, const Domain* expected,
               const std::array<ItemUse::Argument, 2>& arguments, Lazy lower);

  // layers.cpp
  Value invoke(const Item& item, const Situation& at, const Arguments& arguments,
               const Domain* expected = nullptr);
  Value run_older(const Call& older, Situation at);
  Value run_layer(const Call& call, const Situation& at);
  Value gather(const Item& item, const Situation& at, const Arguments& arguments);
  std::vector<Layer> line_rules(const Item& subject, const Situation& at);
  std::vector<Layer> addends(const Item& subject, const Situation& at);
  Frame layer_frame(const Layer& layer, const Situation& at, const Arguments& arguments);

  // events.cpp
  void emit_event(const Clause& clause, Frame& frame);
  void run_timers(const Item& event, const Situation& at, const Arguments& arguments,
                  const Location& where);
  void run_hook(const Layer& hook, const Situation& at, const Arguments& arguments);

  // builtins.cpp
  Value builtin_value(Builtin builtin, const Term& term, const Frame& frame);
  Value builtin_call(Builtin builtin, const Term& term, Frame& frame, const Domain* expected);
  Value ask_about_item(Builtin builtin, const Term& subject, Frame& frame);
  Value aggregate(Builtin builtin, const Term& term, Frame& frame, const Domain* expected);

  // lists.cpp
  std::vector<Value> elements(const Value& list, const Term& term);
  std::vector<ListEntry> entries(const Value& list, const Term& term);
  void with_element(const Value& element, std::size_t position, std::string_view name,
                    const Term& list, Frame& frame, FunctionRef<void()> lower);
  /// Declares `name` as each element in turn, until `each` returns false.
  void for_elements(const Term& list, std::string_view name, Frame& frame,
                    FunctionRef<bool(const ListEntry&)> each);
  Value list(const Term& term, Frame& frame, const Domain* expected);
  std::vector<ListEntry> comprehension(const Term& term, Frame& frame, const Domain* expected,
                                       FunctionRef<bool(const ListEntry&)> is_enough);

  // picks.cpp
  Value first_of(std::span<const ListEntry> entries);
  std::optional<Value> find_among(const Term& sought, const Term& list, Frame& frame);
  Value pick(const Term& term, Frame& frame);
  void keep_best(std::vector<ListEntry>& entries, std::span<const Scalar> measures, bool least);
  void keep_by_lot(std::vector<ListEntry>& entries, std::span<const Scalar> weights,
                   const Term& term, const Frame& frame);

  // dice.cpp
  Scalar throw_dice(const Dice& dice, const Scalar& count, const Scalar& sides, const Term& term,
                    const Frame& frame);
  /// A number from 1 to `sides`. It means nothing if there are no sides.
  Scalar draw_lot(const Scalar& sides, const Term& term, const Frame& frame);
  Value roll(const Term& term, Frame& frame);
  Value roll_of(const Term& term, const Scalar& count, const Scalar& sides, Frame& frame);

  // states.cpp
  struct Stored {
    VariableId variable;
    Shape shape;
    const SharedState* copied = nullptr;  ///< If the variable is a stand-in's copy.
  };
  struct StateKey {
    const Item* state;
    int actor;
    const BoundLine* line;  ///< If a tactics line keeps it.
    boost::container::small_vector<std::int64_t, 2> keys;

    bool operator==(const StateKey&) const = default;
  };
  struct StateKeyHash {
    std::size_t operator()(const StateKey& key) const noexcept;
  };
  StateKey state_key(const Item& state, const Situation& at, const Keys& keys) const;
  const SharedState& shared_state(const Item& state, Situation at, const Keys& keys);
  Stored stored(const Item& state, const Situation& at, const Keys& keys);
  Value start_value(const Item& state, const Situation& at, const Keys& keys, const Shape& shape);
  Frame keyed_frame(const Item& item, const Situation& at, const Keys& keys) const;
  std::vector<Keys> all_keys(const Item& item, const Situation& at);
  /// Calls `each` with known keys, whatever `keys` come to in play.
  Value with_keys(const Item& item, const Situation& at, const Keys& keys, const Term& term,
                  FunctionRef<Value(const Keys&)> each);
  Value with_keys_from(std::size_t first, const Item& item, Frame& frame, Keys& keys,
                       const Term& term, FunctionRef<Value(const Keys&)> each);
  Value read_state(const Item& state, const Situation& at, const Keys& keys);
  void store(const Item& state, const Situation& at, const Keys& keys, const Value& value,
             const Location& where, const Frame* cited);
  Value new_value(const Clause& clause, Frame& frame, const Domain* expected, Lazy old);
  void assign(const Clause& clause, Frame& frame);
  void reset(const Item& record, const Situation& at, const Location& where);

  // locals.cpp
  void declare(const Clause& clause, Frame& frame);
  Value read_local(const Local& local, const Situation& at);
  void assign_local(const Clause& clause, Frame& frame);
  /// Lowers code that runs only where `condition` holds.
  Value assuming(const Term& condition, Frame& frame, Lazy lower);
  void materialise(Local& local);
  void materialise_all(Frame& frame);
  void open_locals_for_loop(const Body& loop, Frame& frame);
  void give_back(const Value& value, Frame& frame);
  Value run_body(const Body& clauses, Frame& frame);

  // inputs.cpp
  const Given* given(const Item& input, const Situation& at, const Keys& keys) const;
  bool is_given(const Item& input, const Situation& at, const Keys& keys);
  Value input(const Item& item, const Situation& at, const Keys& keys);
  void validate_inputs(const Givens& stated, const Situation& at, std::vector<Diagnostic>& errors);

  // clauses.cpp
  void body(const Body& clauses, Frame& frame);
  void clause(const Clause& clause, Frame& frame);
  void effect(const Clause& clause, Frame& frame);
  void if_chain(const Clause& clause, std::size_t first, Frame& frame);
  void act_as(const Clause& clause, Frame& frame);
  void refuse(const Clause& clause, Frame& frame);
  void warn(const Clause& clause, Frame& frame);
  static void require_impure(const Frame& frame, const Location& where);

  // loops.cpp
  void iterate(Frame& frame, FunctionRef<void()> passes, const Body* otherwise);
  void each_line(const Clause& clause, Frame& frame);
  bool goes_on(const Frame& frame) const;
  void repeat(const Clause& clause, Frame& frame);
  void counted_loop(Loop loop, const Scalar& times, const Location& where, Frame& frame,
                    FunctionRef<void(const Scalar&)> pass);
  void leave(Frame& frame);

  // for_loops.cpp
  struct Run;
  using LoopPass = FunctionRef<void(const Scalar&, Emitter::Region&)>;
  void for_loop(const Clause& clause, Frame& frame);
  std::size_t length_of_run(std::span<const ListEntry> entries) const;
  void for_pass(const Clause& loop, const Scalar& is_in, const Term* settled, Frame& frame);
  void run_pass(const Run& run, const Scalar& position, const Term* settled, Frame& frame);
  void for_run(const Run& run, Frame& frame);
  void loop_over_members(const Run& run, Frame& frame, LoopPass pass);
  std::optional<Scalar> sole_match(const Clause& loop, const Term& equality, Frame& frame);
  void for_matches(const Run& run, const Term& equality, Frame& frame);

  // checks.cpp
  struct Rolled;
  void check(const Clause& clause, Frame& frame);
  void run_arms(const Rolled& rolled, std::size_t first, Frame& frame);
  Scalar fits(const Arm& arm, const Rolled& rolled, Frame& frame);

  // choices.cpp
  Situation on_line(const BoundLine& bound_line, Situation at) const;
  /// `line` names the tactics line and the move whose arguments the guards see.
  Scalar guards_hold(const Item& item, const Layer& line, Situation at, const Arguments& event,
                     bool starting);
  void run_refusals(const BoundLine& bound_line, const Situation& at, const Arguments& event);
  Scalar possible(const BoundLine& bound_line, const Situation& at, const Arguments& event);
  Scalar wanted(const BoundLine& bound_line, const Situation& at, const Arguments& event);
  void run_move(const Item& item, const Layer& layer, const Situation& at, const Arguments& event);
  void take(const BoundLine& bound_line, const Situation& at, const Arguments& event);
  void offer(const Item* event, const Situation& at, const Arguments& arguments,
             FunctionRef<void()> otherwise);
  void offer_sole(const Situation& at, FunctionRef<void()> otherwise);
  /// Calls the core's `verb` with one line as the actor's tactics. Gives whether it was taken.
  Scalar with_sole_line(const BoundLine& bound_line, Situation at, std::string_view verb,
                        bool forbidden);

  // plans.cpp
  std::vector<int> takers(const Line& line);
  const Item* plan_item(const Line& line, int actor);
  void prepare_plan(const std::vector<Line>& lines, std::vector<Diagnostic>& errors);
  void follow_plan(const std::vector<Line>& lines, Frame& frame);
  using Occurrences = std::map<std::string, std::uint64_t>;
  Frame plan_frame(const Line& line, const Situation& at, Occurrences& occurrences) const;
  void follow_lines(std::span<const Line> lines, Frame& frame, Occurrences& occurrences);
  void plan_line(const Line& line, const Situation& at);

  // fight_loops.cpp
  std::optional<int> scene_of(const Line& line, const Situation& at);
  /// Follows the lines up to the last fight that can share the code of the first. Gives how many
  /// that is, or 0 if there is no such fight.
  std::size_t follow_fights(std::span<const Line> lines, Frame& frame, Occurrences& occurrences);
  /// Reads an input that fights which share their code may state differently.
  Value in_each_scene(const Item& input, const Situation& at, ActorVisit each);

  // notes.cpp
  void note(NoteInfo::Kind kind, const Frame& frame, const Location& where,
            const std::vector<std::string>& pieces, const std::vector<Value>& values = {});
  void note_bound(NoteInfo::Kind kind, const Location& where);
  void note_roll(const Term& term, const Scalar& sides, const Scalar& count, const Value& total,
                 const Frame& frame);
  void note_change(const Item& state, const Keys& keys, const Value& old, const Value& now,
                   const Frame& cited, const Location& where);
  void note_tally(const Item& tally, const Scalar& amount, const Frame& cited,
                  const Location& where);
  std::string term_in_words(const Term& term, Frame& frame);
  std::vector<Value> message_values(const Message& message, Frame& frame);
  std::string message_text(const Message& message, Frame& frame);

  // rows.cpp
  void note_cell(const Column& column, int row);
  bool is_singled_out(const Value& row);
  void warn_of_unread_cells(std::span<const std::int32_t> reached);

  // parameters.cpp
  void open_parameters();
  /// Throws ParametersMustBeKnown if there are any.
  void need_closed_parameters() const;

  const Setup& setup_;
  CompileOptions options_;
  Shares shares_;
  Roster roster_{setup_, shares_.groups};
  Compiled compiled_{.program = program_to_lower_into()};
  SharedFights shared_fights_{compiled_.program};
  Emitter emitter_{compiled_.program};
  Usage usage_{emitter_};
  Domains domains_{setup_};
  std::vector<Rulebook> rulebooks_;
  std::vector<Scalar> parameters_;

  const Term* cell_asked_about_ = nullptr;  ///< By `given`; null again once it has its answer.
  std::size_t steps_ = 0;
  std::size_t most_steps_ = 0;
  int nesting_ = 0;
  const Location* last_place_ = nullptr;
  std::size_t strict_depth_ = 1;  ///< A fault at this depth is sure to happen.

  NameCache<Visibility::Match, 12> items_found_;
  NameCache<const Item*, 8> others_found_;
  NameCache<std::optional<int>, 10> positions_found_;
  NameCache<const Column*, 10> columns_found_;
  NameCache<std::optional<Value>, 8> members_found_;
  NameCache<std::optional<Value>, 7> actors_found_;
  std::unordered_map<std::string_view, const Item*> core_items_;

  Reads reads_;
  Memo memo_{roster_, emitter_, usage_, reads_};

  std::unordered_map<StateKey, Stored, StateKeyHash> states_;
  std::unordered_map<StateKey, SharedState, StateKeyHash> shared_states_;
  int stand_ins_made_ = 0;
  std::vector<StandIn*> stand_ins_;                   ///< Those whose code is being lowered.
  std::vector<std::pair<const Item*, Who>> running_;  ///< Hooks and reactions.
  std::map<std::pair<const Clause*, std::string>, std::size_t> checks_;

  std::int64_t lines_followed_ =
      0;  ///< Of the plan, or of the `repeat` in it that is being followed.

  Tactics tactics_{*this};
  Metrics metrics_{*this};
  Examples examples_{*this};
  Warnings warnings_{setup_, compiled_, emitter_};
};

/// "[3]" or "[fireball, 2]"; empty for no keys.
std::string keys_in_words(const std::vector<Value>& keys);

}  // namespace leysim::rules
