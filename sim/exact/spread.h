// Probability spread over whole numbers, kept as dense runs so that adding is vector arithmetic.
#pragma once

#include <boost/container/small_vector.hpp>
#include <cstdint>
#include <vector>

namespace leysim::sim::exact {

class Spread {
 public:
  Spread() = default;
  /// All of it at one number.
  explicit Spread(std::int64_t key) : runs_{{key, 1}}, mass_{1.0} {}

  bool empty() const { return runs_.empty(); }
  std::size_t size() const { return mass_.size(); }
  std::size_t bytes() const { return sizeof(Spread) + mass_.capacity() * sizeof(double); }

  /// Keeps the memory.
  void clear();
  void shift_and_scale(std::int64_t shift, double scale);
  /// Adds `other`, with its numbers shifted and its probabilities scaled.
  void add(const Spread& other, std::int64_t shift, double scale);
  /// Drops what is below `floor` from both ends of each run.
  void trim(double floor);

  /// Calls `use(key, probability)` for each number that can occur, in ascending order.
  template <typename Use>
  void for_each(const Use& use) const {
    const double* mass = mass_.data();
    for (const Run& run : runs_) {
      for (std::int64_t key = run.first; key < run.end(); ++key, ++mass) {
        if (*mass > 0) use(key, *mass);
      }
    }
  }

 private:
  struct Run {
    std::int64_t first;
    std::int64_t size;

    std::int64_t end() const { return first + size; }
  };
  using Runs = boost::container::small_vector<Run, 1>;

  bool covers(const Spread& other, std::int64_t shift) const;
  void make_room(const Spread& other, std::int64_t shift);
  void add_covered(const Spread& other, std::int64_t shift, double scale);

  Runs runs_;  ///< Ascending, and apart.
  std::vector<double> mass_;
};

}  // namespace leysim::sim::exact
