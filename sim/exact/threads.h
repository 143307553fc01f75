// Runs work on the number of threads that the options ask for.
#pragma once

#include <tbb/task_arena.h>

namespace leysim::sim::exact {

/// 0 uses every core.
template <typename Work>
auto on_threads(int threads, const Work& work) {
  return tbb::task_arena(threads > 0 ? threads : tbb::task_arena::automatic).execute(work);
}

}  // namespace leysim::sim::exact
