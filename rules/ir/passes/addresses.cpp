#include <boost/dynamic_bitset.hpp>
#include <unordered_map>
#include <unordered_set>

#include "rules/ir/expressions.h"
#include "rules/ir/passes/passes.h"
#include "rules/ir/walk.h"

namespace leysim::rules {
namespace {

/// Follows which of the shared sites may have been rolled already. Passes of a loop differ in
/// their addresses, so one pass stands for all.
class ClashFinder {
 public:
  explicit ClashFinder(const Program& program) : program_(program), at_exits_(program.labels) {
    std::unordered_set<std::uint64_t> seen;
    for_each_statement(program.body, [&](const Statement& statement) {
      const auto* roll = std::get_if<Roll>(&statement.node);
      if (roll && !seen.insert(roll->site).second) shared_.try_emplace(roll->site, shared_.size());
    });
  }

  void check() {
    Sites rolled(shared_.size());
    follow(program_.body, rolled);
  }

 private:
  using Sites = boost::dynamic_bitset<>;

  void follow(const Block& block, Sites& rolled) {
    for (const Statement& statement : block) {
      std::visit(Overloaded{[&](const Roll& s) { roll(s.site, statement.origin, rolled); },
                            [&](const If&) { fork(statement, rolled); },
                            [&](const Choose&) { fork(statement, rolled); },
                            [&](const Scope& s) { enclose(s.label, s.body, rolled); },
                            [&](const Loop& s) { enclose(s.label, s.body, rolled); },
                            [&](const Exit& s) {
                              at_exits_[s.label] |= rolled;
                              rolled.reset();
                            },
                            [&](const Fail&) { rolled.reset(); }, [](const auto&) {}},
                 statement.node);
    }
  }

  void roll(std::uint64_t site, std::int32_t origin, Sites& rolled) const {
    const auto found = shared_.find(site);
    if (found == shared_.end() || !rolled.test_set(found->second)) return;
    throw InputError(location_of(program_, origin),
                     "this roll would always show the same dice as an earlier one",
                     "this is a fault in leysim; moving the roll into a verb of its own avoids it");
  }

  void fork(const Statement& statement, Sites& rolled) {
    const Sites before = rolled;
    rolled.reset();
    for_each_block(statement, [&](const Block& arm) {
      Sites in_arm = before;
      follow(arm, in_arm);
      rolled |= in_arm;
    });
  }

  void enclose(Label label, const Block& body, Sites& rolled) {
    at_exits_[label].resize(rolled.size());
    follow(body, rolled);
    rolled |= at_exits_[label];
  }

  const Program& program_;
  std::unordered_map<std::uint64_t, std::size_t> shared_;  ///< Each shared site's bit.
  std::vector<Sites> at_exits_;                            ///< By label.
};

}  // namespace

void check_dice_addresses(const Program& program) { ClashFinder(program).check(); }

}  // namespace leysim::rules
