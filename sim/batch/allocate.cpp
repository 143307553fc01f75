#include "sim/batch/allocate.h"

#include <algorithm>
#include <map>

namespace leysim::sim::batch {
namespace {

/// Instructions, both included.
struct Span {
  int first = -1;
  int last = -1;
};

template <class Visit>
void for_each_operand(Instruction& instruction, Visit visit) {
  for (Operand* operand :
       {&instruction.a, &instruction.b, &instruction.c, &instruction.mask, &instruction.out}) {
    if (operand->at != Operand::none) visit(*operand);
  }
}

/// The registers that are filled before the first instruction or read after the last.
template <class Visit>
void for_each_lasting(Code& code, Visit visit) {
  visit(code.trials);
  for (Constant& constant : code.constants) visit(constant.place);
}

template <class Visit>
void for_each_result(Code& code, Visit visit) {
  for (MetricPlaces& metric : code.metrics) {
    for (Operand* operand : {&metric.value, &metric.weight, &metric.counted}) visit(*operand);
  }
}

/// A value that enters or leaves a loop must survive all its passes.
void cover_loops(Span& life, const std::vector<Span>& loops) {
  for (const Span& loop : loops) {
    const bool overlaps = life.first <= loop.last && loop.first <= life.last;
    const bool inside = loop.first <= life.first && life.last <= loop.last;
    if (overlaps && !inside)
      life = {std::min(life.first, loop.first), std::max(life.last, loop.last)};
  }
}

std::vector<Span> find_lives(Code& code, std::size_t registers) {
  std::vector<Span> lives(registers);
  std::vector<Span> loops;
  const auto end = static_cast<int>(code.instructions.size()) - 1;
  for (int here = 0; here <= end; ++here) {
    Instruction& instruction = code.instructions[here];
    for_each_operand(instruction, [&](const Operand& operand) {
      Span& life = lives[operand.at];
      life = {life.first < 0 ? here : life.first, here};
    });
    if (instruction.opcode == Opcode::end_pass) loops.push_back({here + instruction.jump, here});
  }
  for_each_result(code, [&](const Operand& operand) {
    lives[operand.at] = {std::max(lives[operand.at].first, 0), end};
  });
  for_each_lasting(code, [&](const Operand& operand) { lives[operand.at] = {0, end}; });
  for (Span& life : lives) cover_loops(life, loops);
  return lives;
}

std::size_t register_bytes(const Operand& operand) {
  if (operand.width == Width::bit) return sizeof(Mask);
  if (operand.uniform) return word_lanes * lane_bytes(operand.width);
  // The spare line keeps the same lane of different registers in different cache sets.
  return block_trials * lane_bytes(operand.width) + word_lanes;
}

}  // namespace

void allocate_registers(Code& code, std::size_t registers) {
  const auto for_each_use = [&code](auto visit) {
    for_each_lasting(code, visit);
    for (Instruction& instruction : code.instructions) for_each_operand(instruction, visit);
    for_each_result(code, visit);
  };
  const std::vector<Span> lives = find_lives(code, registers);
  std::vector<std::size_t> bytes(registers);
  for_each_use([&](const Operand& operand) { bytes[operand.at] = register_bytes(operand); });

  std::vector<std::vector<std::uint32_t>> born(code.instructions.size());
  std::vector<std::vector<std::uint32_t>> dead(code.instructions.size());
  for (std::uint32_t number = 0; number < registers; ++number) {
    if (lives[number].first < 0) continue;
    born[lives[number].first].push_back(number);
    dead[lives[number].last].push_back(number);
  }

  std::vector<std::uint32_t> offsets(registers);
  std::map<std::size_t, std::vector<std::uint32_t>> vacant;  // By size, the warmest last.
  for (std::size_t here = 0; here < born.size(); ++here) {
    for (const std::uint32_t number : born[here]) {
      std::vector<std::uint32_t>& places = vacant[bytes[number]];
      if (places.empty()) {
        places.push_back(static_cast<std::uint32_t>(code.memory_bytes));
        code.memory_bytes += bytes[number];
      }
      offsets[number] = places.back();
      places.pop_back();
    }
    for (const std::uint32_t number : dead[here]) vacant[bytes[number]].push_back(offsets[number]);
  }
  for_each_use([&](Operand& operand) { operand.at = offsets[operand.at]; });
}

}  // namespace leysim::sim::batch
