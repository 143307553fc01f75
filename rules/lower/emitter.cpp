#include "rules/lower/emitter.h"

#include <algorithm>
#include <ranges>
#include <utility>

#include "rules/ir/expressions.h"
#include "rules/lang/names.h"
#include "rules/lower/scoped.h"

namespace leysim::rules {
namespace {

/// Adds to `joined` the knowledge that a run may have gone through `branch`.
void join_branch(Emitter::Branch& joined, Emitter::Branch& branch) {
  joined.sites.insert(joined.sites.end(), branch.sites.begin(), branch.sites.end());
  if (branch.ended) return;
  if (joined.ended) {
    joined.facts = std::move(branch.facts);
  } else {
    joined.facts.join(branch.facts);
  }
  joined.ended = false;
}

/// A Mark that every run passes just if it reaches the end of the block.
Mark& mark_with_room(Block& block) {
  constexpr std::size_t farthest_back = 8;
  for (Statement& statement : block | std::views::reverse | std::views::take(farthest_back)) {
    auto& node = statement.node;
    if (auto* mark = std::get_if<Mark>(&node); mark && mark->count < mark->places.size())
      return *mark;
    const bool runs_on =
        std::holds_alternative<Assign>(node) || std::holds_alternative<Store>(node) ||
        std::holds_alternative<Roll>(node) || std::holds_alternative<AddTally>(node) ||
        std::holds_alternative<Count>(node);
    if (!runs_on) break;
  }
  return std::get<Mark>(block.emplace_back(Statement{Mark{}}).node);
}

}  // namespace

Statement Emitter::located(decltype(Statement::node) node) {
  if (location_ == nullptr) return {std::move(node)};
  if (last_origin_.first != location_) {
    const auto [entry, is_new] = origins_.try_emplace(location_, program_.origins.size());
    if (is_new) program_.origins.push_back(*location_);
    last_origin_ = *entry;
  }
  return {std::move(node), last_origin_.second};
}

void Emitter::emit(decltype(Statement::node) node) {
  ++statements_;
  if (!ended_) levels_.back().block.push_back(located(std::move(node)));
}

void Emitter::mark(std::int32_t mark) {
  if (mark >= std::ssize(is_marked_)) is_marked_.resize(mark + 1);
  if (ended_ || is_marked_[mark]) return;
  is_marked_[mark] = true;
  levels_.back().marks.push_back(mark);
  Mark& statement = mark_with_room(levels_.back().block);
  statement.places[statement.count++] = mark;
}

bool Emitter::pass_bundle(std::int32_t bundle) {
  if (bundle >= std::ssize(is_passed_)) is_passed_.resize(2 * bundle + 1);
  if (ended_ || is_passed_[bundle]) return false;
  is_passed_[bundle] = true;
  levels_.back().bundles.push_back(bundle);
  return true;
}

void Emitter::fail(const Diagnostic& diagnostic) {
  const auto [entry, is_new] =
      failures_.emplace(diagnostic.where.brief() + diagnostic.message, program_.failures.size());
  if (is_new) program_.failures.push_back(diagnostic);
  last_failure_ = diagnostic;
  emit(Fail{entry->second});
  ended_ = true;
}

void Emitter::fail_if(const Scalar& condition, FunctionRef<Diagnostic()> diagnostic) {
  if (condition.is(0)) return;
  if (condition.is(1)) {
    fail(diagnostic());
    throw Unreachable{};
  }
  Branch failing = capture([&] { fail(diagnostic()); });
  emit(If{condition.expr, std::move(failing.block)});
}

VariableId Emitter::variable(std::string name, Range range) {
  program_.variables.push_back({std::move(name), range});
  is_frozen_.resize(program_.variables.size());
  return static_cast<VariableId>(program_.variables.size() - 1);
}

Scalar Emitter::temporary(VariableId variable) const {
  return {program_.variables[variable].range, add_read(program_, variable)};
}

Range Emitter::range_now(VariableId variable) const {
  const Range* known = facts_.find(variable);
  return known != nullptr ? *known : program_.variables[variable].range;
}

Scalar Emitter::read(VariableId variable) const {
  const Range range = range_now(variable);
  if (range.low == range.high) return {range};
  return {range, add_read(program_, variable), 0, false};
}

void Emitter::assign(VariableId variable, const Scalar& value) {
  ++writes_;
  emit(Assign{variable, expr_of(program_, value)});
  facts_.set(variable, value.range);
}

void Emitter::store(const std::vector<VariableId>& variables, const Scalar& offset,
                    const Scalar& value) {
  ++writes_;
  emit(Store{variables, expr_of(program_, offset), expr_of(program_, value)});
  for (const VariableId variable : variables) facts_.erase(variable);
}

void Emitter::load_at(std::size_t position, VariableId target,
                      const std::vector<VariableId>& variables, const Scalar& offset) {
  ++statements_;
  Block& block = levels_.back().block;
  block.insert(block.begin() + static_cast<std::ptrdiff_t>(position),
               located(Load{target, expr_of(program_, offset), variables}));
}

void Emitter::assign_outside(std::size_t depth, VariableId variable, const Scalar& value) {
  ++statements_;
  levels_[depth - 1].block.push_back(located(Assign{variable, expr_of(program_, value)}));
}

Scalar Emitter::freeze_at(std::size_t position, const Scalar& value) {
  if (value.known() || (value.stable && value.size == 0)) return value;
  const VariableId copy = variable({}, value.range);
  is_frozen_[copy] = true;
  ++statements_;
  Block& block = levels_.back().block;
  if (!ended_) {
    block.insert(block.begin() + static_cast<std::ptrdiff_t>(position),
                 located(Assign{copy, value.expr}));
  }
  return temporary(copy);
}

std::uint64_t Emitter::claim_site(std::uint64_t wanted) {
  while (!sites_.insert(wanted).second) wanted = mix(wanted, 1);
  levels_.back().sites.push_back(wanted);
  return wanted;
}

void Emitter::forget_bundles(Level& level) {
  for (const std::int32_t bundle : level.bundles) is_passed_[bundle] = false;
  level.bundles.clear();
}

Emitter::Branch Emitter::pop_level() {
  Level& level = levels_.back();
  for (const std::int32_t mark : level.marks) is_marked_[mark] = false;
  forget_bundles(level);
  for (const std::uint64_t site : level.sites) sites_.erase(site);
  Branch branch{std::move(level.block), std::move(facts_), ended_, std::move(level.sites)};
  levels_.pop_back();
  return branch;
}

Emitter::Branch Emitter::capture(FunctionRef<void()> lower) {
  const Scoped facts(facts_, facts_);
  const Scoped ended(ended_, ended_);
  levels_.emplace_back();
  try {
    lower();
  } catch (const Unreachable&) {
    ended_ = true;
  } catch (...) {
    pop_level();
    throw;
  }
  return pop_level();
}

bool Emitter::is_harmless(const Branch& branch) const {
  return !branch.ended && std::ranges::all_of(branch.block, [&](const Statement& statement) {
    const auto* assign = std::get_if<Assign>(&statement.node);
    return assign != nullptr ? is_frozen_[assign->target]
                             : std::holds_alternative<Mark>(statement.node) ||
                                   std::holds_alternative<Load>(statement.node);
  });
}

void Emitter::hoist(Branch branch) {
  if (ended_) return;
  for (Statement& statement : branch.block) {
    if (const auto* found = std::get_if<Mark>(&statement.node)) {
      for (const std::int32_t each : found->marks()) mark(each);
    } else {
      levels_.back().block.push_back(std::move(statement));
    }
  }
}

void Emitter::append(Branch branch) {
  for (const std::uint64_t site : branch.sites) {
    if (sites_.insert(site).second) levels_.back().sites.push_back(site);
  }
  facts_ = std::move(branch.facts);
  const bool ends = branch.ended;
  hoist(std::move(branch));
  ended_ = ended_ || ends;
}

Emitter::Branch Emitter::either(const Scalar& condition, Branch yes, Branch no) {
  Branch joined{.ended = true};
  join_branch(joined, yes);
  join_branch(joined, no);
  if (yes.block.empty() && no.block.empty()) return joined;
  ++statements_;
  joined.block.push_back(
      located(If{expr_of(program_, condition), std::move(yes.block), std::move(no.block)}));
  return joined;
}

void Emitter::choose(std::vector<Choice> choices, std::vector<Branch> bodies) {
  Branch joined{.ended = true};
  for (Branch& body : bodies) join_branch(joined, body);
  for (std::size_t i = 0; i < choices.size(); ++i) choices[i].body = std::move(bodies[i].block);
  ++statements_;
  joined.block.push_back(located(Choose{std::move(choices), std::move(bodies.back().block)}));
  append(std::move(joined));
}

void Emitter::exit(Region& region) {
  if (ended_) return;
  if (region.label == no_id) region.label = program_.labels++;
  if (region.at_exits) {
    region.at_exits->join(facts_);
  } else {
    region.at_exits = facts_;
  }
  emit(Exit{region.label});
  ended_ = true;
}

void Emitter::close(Region& region) {
  if (!region.at_exits) return;
  if (!ended_) region.at_exits->join(facts_);
  facts_ = std::move(*region.at_exits);
  ended_ = false;
  Level& level = levels_.back();
  const auto start = level.block.begin() + static_cast<std::ptrdiff_t>(region.start);
  Block body(std::make_move_iterator(start), std::make_move_iterator(level.block.end()));
  level.block.erase(start, level.block.end());
  // A run that leaves early has not passed the marks after its Exit.
  for (const Statement& statement : body) {
    if (const auto* found = std::get_if<Mark>(&statement.node)) {
      for (const std::int32_t each : found->marks()) is_marked_[each] = false;
    }
  }
  forget_bundles(level);
  emit(Scope{region.label, std::move(body)});
}

void Emitter::loop(Loop loop, FunctionRef<void(const Scalar&, Region&)> lower) {
  loop.label = program_.labels++;
  loop.counter =
      variable({}, loop.cut_off_counter == no_id ? Range{0, loop.limit} : Range{.low = 0});
  Scalar pass = temporary(loop.counter);
  pass.range.low = 1;
  facts_ = {};
  Region region{.label = loop.label};
  Branch body = capture([&] { lower(pass, region); });
  loop.body = std::move(body.block);
  const bool was_left = region.at_exits.has_value();
  append({.sites = std::move(body.sites)});
  emit(std::move(loop));
  ended_ = ended_ || (body.ended && !was_left);
}

void Emitter::in_prologue(FunctionRef<void()> lower) {
  const Scoped levels(levels_, std::vector<Level>(1));
  const Scoped facts(facts_, {});
  const Scoped marks(is_marked_, {});
  const Scoped bundles(is_passed_, {});
  const Scoped ended(ended_, false);
  // What happens here is no effect of the code that asked for it.
  const Scoped statements(statements_, statements_);
  const Scoped writes(writes_, writes_);
  const Scoped location(location_, location_);
  std::ranges::move(capture(lower).block, std::back_inserter(prologue_));
}

void Emitter::finish() {
  program_.body = std::move(prologue_);
  std::ranges::move(levels_.back().block, std::back_inserter(program_.body));
}

}  // namespace leysim::rules
