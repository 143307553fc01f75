// Runs one Program's Code on blocks of trials.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "sim/batch/code.h"
#include "sim/batch/frame.h"

namespace leysim::sim::batch {

class Machine {
 public:
  /// The Code was compiled from the Program, and outlives the Machine.
  Machine(const rules::Program& program, const Code& code, std::uint64_t seed);

  /// Plays the trials from `first` up to but not including `end`, all of one block, or finds the
  /// earliest failure among them.
  std::optional<Failure> play(std::uint64_t first, std::uint64_t end);

  /// The registers as the last block left them, and the counters and series of all blocks.
  const Frame& frame() const { return *frame_; }

 private:
  struct alignas(word_lanes) Line {
    std::array<std::byte, word_lanes> bytes;
  };

  void set_constant(const Constant& constant);
  void run(std::uint64_t first, std::uint64_t end);

  std::vector<Line> memory_;
  std::unique_ptr<Frame> frame_ = std::make_unique<Frame>();
};

}  // namespace leysim::sim::batch
