// Numbers each distinct sequence once, and keeps them all in one block of memory.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

namespace leysim::sim::exact {

using Id = std::uint32_t;
inline constexpr Id none = ~Id{0};

/// Sequences are compared as bytes, so `T` has no padding. Ids count from 0 in order of arrival.
template <typename T>
class Interner {
 public:
  Id intern(std::span<const T> items) {
    if (2 * size() >= slots_.size()) grow();
    const auto hash = static_cast<Id>(std::hash<std::string_view>{}(as_text(items)));
    std::size_t at = hash & (slots_.size() - 1);
    for (; slots_[at].id != none; at = (at + 1) & (slots_.size() - 1)) {
      const Slot slot = slots_[at];
      if (slot.hash == hash && as_text((*this)[slot.id]) == as_text(items)) return slot.id;
    }
    slots_[at] = {hash, static_cast<Id>(size())};
    items_.insert(items_.end(), items.begin(), items.end());
    starts_.push_back(items_.size());
    return slots_[at].id;
  }

  /// Valid until the next `intern`.
  std::span<const T> operator[](Id id) const {
    return {items_.data() + starts_[id], items_.data() + starts_[id + 1]};
  }

  std::size_t size() const { return starts_.size() - 1; }
  std::size_t bytes() const {
    return items_.size() * sizeof(T) + starts_.size() * sizeof(std::size_t) +
           slots_.size() * sizeof(Slot);
  }

 private:
  struct Slot {
    Id hash = 0;
    Id id = none;
  };

  static std::string_view as_text(std::span<const T> items) {
    return {reinterpret_cast<const char*>(items.data()), items.size_bytes()};
  }

  void grow() {
    std::vector<Slot> larger(slots_.empty() ? 16 : 2 * slots_.size());
    for (const Slot slot : slots_) {
      if (slot.id == none) continue;
      std::size_t at = slot.hash & (larger.size() - 1);
      while (larger[at].id != none) at = (at + 1) & (larger.size() - 1);
      larger[at] = slot;
    }
    slots_ = std::move(larger);
  }

  std::vector<T> items_;
  std::vector<std::size_t> starts_{0};
  std::vector<Slot> slots_;
};

}  // namespace leysim::sim::exact
