#include "rules/lower/tactics.h"

#include <fmt/format.h>

#include <algorithm>

#include "rules/lang/checker.h"
#include "rules/lang/line_words.h"
#include "rules/lang/names.h"
#include "rules/lower/arguments.h"
#include "rules/lower/lowering.h"
#include "rules/tactic_counters.h"

namespace leysim::rules {
namespace {

constexpr std::size_t most_lines = 1000;

void check_option(const BoundLine& bound_line, const BoundMove& option) {
  const Item* suits = option.item->subject;
  if (suits != nullptr && suits != &bound_line.action() && suits != bound_line.action().record) {
    throw InputError(
        option.move->where,
        fmt::format("`{}` is no option for `{}`", option.item->name, bound_line.action().name),
        fmt::format("use it with `{}`", suits->name), "wrong_option");
  }
  for (const BoundMove& earlier : bound_line.moves) {
    if (earlier.item == option.item &&
        arguments_in_words(*earlier.move) == arguments_in_words(*option.move)) {
      throw InputError(option.move->where, fmt::format("`{}` is given twice", option.item->name),
                       "remove one", "duplicate");
    }
  }
}

/// The first argument that is a range.
Term* open_argument(Move& move) {
  for (Term& argument : move.arguments) {
    Term& value = argument.kind == Term::Kind::named ? argument.operands[0] : argument;
    if (value.kind == Term::Kind::range) return &value;
  }
  return nullptr;
}

}  // namespace

Tactics::Tactics(Lowering& lowering)
    : lowering_(lowering), setup_(lowering.setup_), compiled_(lowering.compiled_) {}

BoundMove Tactics::find_move(const Move& move, Space space, int actor) {
  const Visibility visible{nullptr, lowering_.rulebook(actor).books()};
  const Item* item = visible.find(space, move.name, move.where);
  if (item == nullptr) {
    const char* noun = space == Space::action ? "action" : "option";
    throw InputError(move.where, fmt::format("unknown {} `{}`", noun, move.name.text),
                     lowering_.book_hint(space, move.name.text, actor)
                         .value_or(suggest(move.name.text, visible.names(space))),
                     "unknown_name");
  }
  const auto& parameters = item->parameters;
  const std::size_t given = move.arguments.size();
  if (given > parameters.size()) {
    throw InputError(move.arguments[parameters.size()].where, wrong_count(*item, given),
                     "a line reads: ACTION VALUE with OPTION, OPTION if CONDITION");
  }
  BoundMove bound{item, &move, arguments_by_parameter(*item, move.arguments)};
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    if (bound.arguments[i] != nullptr || parameters[i].fallback) continue;
    throw InputError(move.where,
                     fmt::format("`{}` needs a value for `{}`", item->name, parameters[i].name),
                     fmt::format("write {}(…)", item->name));
  }
  return bound;
}

const BoundLine& Tactics::bind_line(const Line& line, int actor, const Book* book) {
  std::deque<BoundLine>& known = lines_[lowering_.roster_.leader(actor)];
  for (const BoundLine& bound_line : known) {
    // An example that repeats a line goes on with what that line began.
    if (bound_line.line == &line ||
        (lowering_.examples_.current() != nullptr && bound_line.line->source == line.source &&
         bound_line.line->options.size() == line.options.size()))
      return bound_line;
  }
  BoundLine bound_line{&line, book, {find_move(line.action, Space::action, actor)}};
  if (bound_line.action().kind == Item::Kind::step) {
    throw InputError(
        line.where,
        fmt::format("`{}` is a step of a plan, not an action", bound_line.action().name),
        "move it to `plan`");
  }
  for (const Move& move : line.options) {
    const BoundMove option = find_move(move, Space::option, actor);
    check_option(bound_line, option);
    bound_line.moves.push_back(option);
  }
  // Options leave the dice alone, so that variants with and without one can be compared closely.
  bound_line.salt =
      hash_name(normalise(line.action.name.text + " " + arguments_in_words(line.action)));
  bound_line.number = static_cast<int>(known.size()) + 1;
  lowering_.memo_.clear();  // A rule that goes through the lines now has one more.
  return known.emplace_back(std::move(bound_line));
}

std::vector<const Line*> Tactics::fill_open_options(const Line& line, int actor, const Book* book) {
  Line copy = line;
  std::vector<Move*> moves{&copy.action};
  for (Move& option : copy.options) moves.push_back(&option);
  for (Move* move : moves) {
    Term* open = open_argument(*move);
    if (open == nullptr) continue;
    Frame frame = lowering_.scenario_frame(lowering_.acting({.pure = true}, actor), book);
    const std::vector<Value> values = *lowering_.evaluate(*open, frame).elements;
    if (values.empty())
      throw InputError(open->where, "this range is empty", "put the lower end first",
                       "invalid_range");
    std::vector<const Line*> filled;
    for (const Value& value :
         std::span(values).first(lowering_.options_.choices ? values.size() : 1)) {
      *open = {.kind = Term::Kind::number,
               .number = value.scalar.value(),
               .source = filled_texts_.emplace_back(show(value)),
               .where = open->where};
      std::ranges::copy(fill_open_options(filled_lines_.emplace_back(copy), actor, book),
                        std::back_inserter(filled));
      if (filled.size() > most_lines) {
        throw InputError(line.where,
                         fmt::format("this line stands for more than {} choices", most_lines),
                         "narrow its ranges", "over_limit");
      }
    }
    return filled;
  }
  return {&line};
}

// The forms of a line with the actor's `always_with` options, those with the first option first.
std::vector<const Line*> Tactics::add_standing_options(const Line& line, int actor) {
  const Item& action = *find_move(line.action, Space::action, actor).item;
  std::vector<const Line*> forms{&line};
  for (const Move& move : std::views::reverse(setup_.actors[actor].always_with)) {
    const Item& option = *find_move(move, Space::option, actor).item;
    const bool suits = option.subject != nullptr
                           ? option.subject == &action || option.subject == action.record
                           : action.kind == Item::Kind::action;
    const auto is_it = [&](const Move& own) {
      return find_move(own, Space::option, actor).item == &option;
    };
    if (!suits || std::ranges::any_of(line.options, is_it)) continue;
    std::vector<const Line*> with;
    for (const Line* form : forms) {
      Line& longer = filled_lines_.emplace_back(*form);
      longer.options.push_back(move);
      with.push_back(&longer);
    }
    forms.insert(forms.begin(), with.begin(), with.end());
  }
  return forms;
}

const std::vector<const BoundLine*>& Tactics::tactics_of(int actor) {
  actor = lowering_.roster_.leader(actor);
  const auto [entry, is_new] = lists_.try_emplace(actor);
  std::vector<const BoundLine*>& tactics = entry->second;
  if (!is_new) return tactics;
  const ActorSetup& who = setup_.actors[actor];
  std::vector<std::pair<const Line*, const Book*>> lines;
  const auto append = [&](const std::vector<Line>& more, const Book* book) {
    for (const Line& line : more) lines.emplace_back(&line, book);
  };
  if (who.added_tactics != nullptr) append(*who.added_tactics, nullptr);
  if (who.tactics != nullptr) {
    append(*who.tactics, nullptr);
  } else if (const Value fallback =
                 lowering_.call_core("default_tactics", lowering_.acting({}, actor));
             fallback.kind == Value::Kind::tactics) {
    append(fallback.item->lines, fallback.item->book);
  } else if (lines.empty() && who.is_caster && lowering_.examples_.current() == nullptr &&
             !setup_.plan) {
    throw InputError(
        who.where, fmt::format("caster `{}` has no tactics", who.name),
        "add a line such as tactics = \"cast magic_missile\", or check the caster's name",
        "no_tactics");
  }
  if (lines.size() > most_lines) {
    throw InputError(lines.back().first->where,
                     fmt::format("more than {} lines of tactics", most_lines), "remove some",
                     "over_limit");
  }
  std::vector<Diagnostic> errors;
  for (const auto& source : lines) {
    const Line& written = *source.first;
    const Book* book = source.second;
    // Ready-made tactics may offer more than this actor's books allow.
    const Visibility visible{nullptr, lowering_.rulebook(actor).books()};
    const auto lacks = [&](const Move& move, Space space) {
      return visible.find(space, move.name, move.where) == nullptr;
    };
    const auto lacks_option = [&](const Move& move) { return lacks(move, Space::option); };
    if (book != nullptr && (lacks(written.action, Space::action) ||
                            std::ranges::any_of(written.options, lacks_option)))
      continue;
    const auto add = [&] {
      for (const Line* form : add_standing_options(written, actor)) {
        for (const Line* line : fill_open_options(*form, actor, book)) {
          BoundLine& bound_line = lines_[actor][bind_line(*line, actor, book).number - 1];
          bound_line.tactic = static_cast<std::int32_t>(compiled_.tactics.size());
          bound_line.is_optional = form != &written;
          compiled_.tactics.push_back({who.name, line_in_words(written), action_in_words(*line),
                                       written.where, add_tactic_counters(compiled_.program)});
          tactics.push_back(&bound_line);
        }
      }
    };
    lowering_.try_lowering(add, errors);
  }
  if (!errors.empty()) throw InputError(std::move(errors));
  for (int member = actor + 1; member <= lowering_.roster_.group_of(actor).last(); ++member) {
    for (const BoundLine* bound_line : tactics) {
      TacticInfo info = compiled_.tactics[bound_line->tactic];
      info.actor = setup_.actors[member].name;
      info.taken = add_tactic_counters(compiled_.program);
      compiled_.tactics.push_back(std::move(info));
    }
  }
  return tactics;
}

std::int32_t Tactics::tactic_of(const BoundLine& bound_line, int actor) {
  const auto lines = static_cast<std::int32_t>(tactics_of(actor).size());
  return bound_line.tactic + (actor - lowering_.roster_.leader(actor)) * lines;
}

Arguments Tactics::line_arguments(const BoundLine& bound_line, const BoundMove& bound,
                                  const Who& owner) {
  Arguments arguments;
  for (std::size_t i = 0; i < bound.item->parameters.size(); ++i) {
    arguments.push_back({bound.item->parameters[i].name,
                         {},
                         [this, &bound_line, &bound, i, owner](const Situation& reader) {
                           return line_argument(bound_line, bound, i,
                                                lowering_.acting(reader, owner));
                         }});
  }
  return arguments;
}

Value Tactics::line_argument(const BoundLine& bound_line, const BoundMove& bound,
                             std::size_t position, const Situation& reader) {
  const Parameter& parameter = bound.item->parameters[position];
  Situation at =
      lowering_.on_line(bound_line, lowering_.inside(*bound.item, reader, bound.move->where));
  at.pure = true;
  Frame declaration = lowering_.frame_in(*bound.item, at);
  declaration.locals = line_arguments(bound_line, bound, at.who());
  declaration.locals.resize(position);
  const Shape shape = lowering_.shape_of(parameter.type, declaration);
  Frame text = lowering_.scenario_frame(at, bound_line.book);
  const bool is_written = bound.arguments[position] != nullptr;
  const Term& term = is_written ? *bound.arguments[position] : *parameter.fallback;
  const std::size_t dice = lowering_.reads_.of_dice;
  const Value value = lowering_.evaluate(term, is_written ? text : declaration, shape.domain);
  if (lowering_.reads_.of_dice != dice && shape.kind != Type::Kind::formula) {
    throw InputError(term.where, "a tactics line cannot roll dice here", "give a fixed number");
  }
  // Where the word also names a key, as `armor` does, the message is still about the word.
  if (term.is_word() && shape.domain != nullptr && value.kind == Value::Kind::member &&
      !as_member(value, *shape.domain)) {
    lowering_.member({.kind = Value::Kind::symbol, .text = term.path.text}, *shape.domain,
                     term.where);
  }
  Value argument = lowering_.conform(
      value, shape, is_written ? term.where : bound.move->where,
      [&] { return fmt::format("`{}` of `{}`", parameter.name, bound.item->name); }, true);
  if (argument.kind == Value::Kind::member && argument.known() &&
      &bound == bound_line.moves.data()) {
    rows_in_lines_.emplace(argument.domain, argument.scalar.value());
  }
  return argument;
}

// Play may never reach a line's values or condition, but a mistake in them is still an error.
void Tactics::validate_line(const BoundLine& bound_line, int actor) {
  const Situation at = lowering_.on_line(bound_line, lowering_.acting({}, actor));
  for (const BoundMove& bound : bound_line.moves) {
    for (std::size_t i = 0; i < bound.arguments.size(); ++i) {
      if (bound.arguments[i] != nullptr) line_argument(bound_line, bound, i, at);
    }
  }
  if (bound_line.action().kind != Item::Kind::reaction) {
    lowering_.wanted(bound_line, at, {});
  } else if (bound_line.line->condition) {
    std::vector<std::string> known = lowering_.domains_.actors().members;
    for (const ActorSetup& actor : setup_.actors) known.push_back(normalise(actor.group));
    for (const Parameter& parameter : bound_line.action().subject->parameters)
      known.push_back(parameter.name);
    for (const Item* rows : setup_.rows) known.push_back(rows->rows[0].name);
    check_formula(*bound_line.line->condition, {bound_line.book, setup_.loaded}, known);
  }
}

std::int64_t Tactics::lines_costing(const Item& cost, const Situation& at) {
  if (at.actor == nobody) return 0;
  ++lowering_.reads_.of_play;  // A plan or example may put another line in place of the tactics.
  const auto costs_it = [&](const BoundLine* bound_line) {
    return bound_line->action().kind == Item::Kind::action &&
           lowering_.rulebook(at.actor).of(bound_line->action()).cost == &cost;
  };
  if (at.sole != nullptr && at.sole->owner == at.who())
    return costs_it(at.sole->bound_line) ? 1 : 0;
  return std::ranges::count_if(tactics_of(at.actor), costs_it);
}

Value Tactics::named(const Domain& table, const Situation& at) {
  if (at.actor == nobody) return Value::list({});
  tactics_of(at.actor);
  std::set<std::int64_t> rows;
  for (const BoundLine& bound_line : lines_[lowering_.roster_.leader(at.actor)]) {
    const BoundMove& action = bound_line.moves.front();
    Frame declaration = lowering_.frame_in(*action.item, at);
    for (std::size_t i = 0; i < action.arguments.size(); ++i) {
      if (action.arguments[i] == nullptr) continue;
      const Type& type = action.item->parameters[i].type;
      if (type.kind != Type::Kind::member || lowering_.shape_of(type, declaration).domain != &table)
        continue;
      for (const Value& row :
           lowering_.elements(line_argument(bound_line, action, i, at), *action.arguments[i])) {
        if (!row.name().empty()) rows.insert(row.scalar.value());
      }
    }
  }
  std::vector<Value> members;
  for (const std::int64_t row : rows) members.push_back(Value::member(table, row));
  return Value::list(std::move(members));
}

}  // namespace leysim::rules
