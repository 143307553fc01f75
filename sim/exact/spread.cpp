#include "sim/exact/spread.h"

#include <Eigen/Core>
#include <algorithm>
#include <ranges>
#include <utility>

namespace leysim::sim::exact {
namespace {

/// Zeros that cost less than a separate run would.
constexpr std::int64_t bridged_gap = 16;

using Cells = Eigen::Map<Eigen::ArrayXd>;
using ConstCells = Eigen::Map<const Eigen::ArrayXd>;

}  // namespace

void Spread::clear() {
  runs_.clear();
  mass_.clear();
}

void Spread::shift_and_scale(std::int64_t shift, double scale) {
  for (Run& run : runs_) run.first += shift;
  if (scale != 1) Cells(mass_.data(), std::ssize(mass_)) *= scale;
}

void Spread::add(const Spread& other, std::int64_t shift, double scale) {
  if (empty()) {
    *this = other;
    shift_and_scale(shift, scale);
    return;
  }
  if (!covers(other, shift)) make_room(other, shift);
  add_covered(other, shift, scale);
}

bool Spread::covers(const Spread& other, std::int64_t shift) const {
  auto mine = runs_.begin();
  for (const Run& run : other.runs_) {
    while (mine != runs_.end() && mine->end() < run.end() + shift) ++mine;
    if (mine == runs_.end() || mine->first > run.first + shift) return false;
  }
  return true;
}

void Spread::make_room(const Spread& other, std::int64_t shift) {
  Runs joined;
  const auto join = [&](Run run) {
    if (joined.empty() || run.first > joined.back().end() + bridged_gap) {
      joined.push_back(run);
    } else {
      joined.back().size = std::max(joined.back().size, run.end() - joined.back().first);
    }
  };
  auto mine = runs_.begin();
  for (const Run& run : other.runs_) {
    for (; mine != runs_.end() && mine->first < run.first + shift; ++mine) join(*mine);
    join({run.first + shift, run.size});
  }
  for (; mine != runs_.end(); ++mine) join(*mine);

  // Cells only move toward the end, so working backward needs no second copy.
  std::int64_t from = std::ssize(mass_);
  std::int64_t joined_start = 0;
  for (const Run& run : joined) joined_start += run.size;
  mass_.resize(joined_start);
  auto within = joined.end();
  for (const auto& run : std::views::reverse(runs_)) {
    while (within == joined.end() || within->first > run.first) joined_start -= (--within)->size;
    from -= run.size;
    const std::int64_t to = joined_start + run.first - within->first;
    if (to == from) break;
    double* const cells = mass_.data();
    std::copy_backward(cells + from, cells + from + run.size, cells + to + run.size);
    std::fill(cells + from, cells + std::min(to, from + run.size), 0.0);
  }
  runs_ = std::move(joined);
}

void Spread::add_covered(const Spread& other, std::int64_t shift, double scale) {
  auto mine = runs_.begin();
  double* to = mass_.data();
  const double* from = other.mass_.data();
  for (const Run& run : other.runs_) {
    while (mine->end() < run.end() + shift) to += mine++->size;
    Cells(to + (run.first + shift - mine->first), run.size) += scale * ConstCells(from, run.size);
    from += run.size;
  }
}

void Spread::trim(double floor) {
  const auto matters = [&](double mass) { return mass >= floor; };
  auto from = mass_.begin();
  auto to = mass_.begin();
  std::size_t kept = 0;
  for (const Run run : runs_) {
    const auto start = std::exchange(from, from + run.size);
    const auto first = std::find_if(start, from, matters);
    if (first == from) continue;
    auto end = from;
    while (!matters(end[-1])) --end;
    runs_[kept++] = {run.first + (first - start), end - first};
    to = to == first ? end : std::copy(first, end, to);
  }
  runs_.resize(kept);
  mass_.erase(to, mass_.end());
}

}  // namespace leysim::sim::exact
