#include "rules/ir/passes/threading.h"

#include <algorithm>
#include <iterator>
#include <utility>

namespace leysim::rules {
namespace {

class Threader {
 public:
  explicit Threader(Statement& next) : next_(next), branch_(std::get<If>(next.node)) {
    if (is_tiny(branch_.then_block)) tiny_then_ = branch_.then_block;
    if (is_tiny(branch_.else_block)) tiny_else_ = branch_.else_block;
    then_is_tiny_ = is_tiny(branch_.then_block);
    else_is_tiny_ = is_tiny(branch_.else_block);
  }

  bool can_split(const Outlook& outlook) const {
    if (outlook.arms.empty()) return false;
    const Outlook& a = outlook.arms[0];
    const Outlook& b = outlook.arms[1];
    if (is_dead_end(a)) return is_decided(b) || can_split(b);
    if (is_dead_end(b)) return is_decided(a) || can_split(a);
    if (is_free(a) || is_free(b)) return true;
    return is_decided(a) && is_decided(b) && a.can_hold != b.can_hold;
  }

  void split(If& branch, const Outlook& outlook) {
    place(branch.then_block, outlook.arms[0]);
    place(branch.else_block, outlook.arms[1]);
  }

 private:
  static bool is_tiny(const Block& arm) {
    return arm.empty() || (arm.size() == 1 && std::holds_alternative<Exit>(arm.front().node));
  }
  static bool is_dead_end(const Outlook& outlook) { return !outlook.can_hold && !outlook.can_fail; }
  static bool is_decided(const Outlook& outlook) { return outlook.can_hold != outlook.can_fail; }
  bool is_free(const Outlook& outlook) const {
    return is_decided(outlook) && (outlook.can_hold ? then_is_tiny_ : else_is_tiny_);
  }

  void place(Block& block, const Outlook& outlook) {
    if (is_dead_end(outlook)) return;
    if (is_free(outlook)) {
      const Block& arm = outlook.can_hold ? tiny_then_ : tiny_else_;
      block.insert(block.end(), arm.begin(), arm.end());
    } else if (is_decided(outlook)) {
      Block& arm = outlook.can_hold ? branch_.then_block : branch_.else_block;
      std::ranges::move(arm, std::back_inserter(block));
    } else if (can_split(outlook)) {
      split(std::get<If>(block.back().node), outlook);
    } else {
      block.push_back(std::move(next_));
    }
  }

  Statement& next_;
  If& branch_;
  /// Kept apart, because `next_` may have been moved by the time that they are needed.
  Block tiny_then_, tiny_else_;
  bool then_is_tiny_, else_is_tiny_;
};

}  // namespace

bool thread_into(If& first, const Outlook& outlook, Statement& next) {
  Threader threader(next);
  if (!threader.can_split(outlook)) return false;
  threader.split(first, outlook);
  return true;
}

}  // namespace leysim::rules
