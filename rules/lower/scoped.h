// Changes that are undone at the end of the block.
#pragma once

#include <type_traits>
#include <utility>
#include <vector>

namespace leysim::rules {

/// Gives a variable another value.
template <typename T>
class Scoped {
 public:
  Scoped(T& variable, std::type_identity_t<T> value)
      : variable_(variable), saved_(std::exchange(variable, std::move(value))) {}
  Scoped(const Scoped&) = delete;
  ~Scoped() { variable_ = std::move(saved_); }

 private:
  T& variable_;
  T saved_;
};

/// Adds an element to a stack.
template <typename T>
class Pushed {
 public:
  Pushed(std::vector<T>& stack, std::type_identity_t<T> element) : stack_(stack) {
    stack.push_back(std::move(element));
  }
  Pushed(const Pushed&) = delete;
  ~Pushed() { stack_.pop_back(); }

 private:
  std::vector<T>& stack_;
};

}  // namespace leysim::rules
