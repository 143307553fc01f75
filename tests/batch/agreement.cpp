#include "tests/batch/agreement.h"

#include <fmt/format.h>

#include <algorithm>
#include <variant>

#include "rules/ir/optimise.h"
#include "sim/batch/compile.h"
#include "sim/batch/machine.h"
#include "sim/reference/reference.h"

namespace leysim::sim {
namespace {

std::variant<std::vector<Counts>, std::string> outcome(const Sampler& sampler,
                                                       const SampleOptions& options) {
  try {
    return sampler.run(options);
  } catch (const rules::InputError& error) {
    return error.what();
  }
}

std::int64_t lane_value(const batch::Frame& frame, batch::Operand place, std::size_t lane) {
  return with_lane(place.width, [&]<class T>(T) -> std::int64_t {
    return frame.at<T>(place)[place.uniform ? 0 : lane];
  });
}

/// `expected` holds the results of the trials from `first` on, all in one block.
std::string difference_in_block(batch::Machine& machine, std::uint64_t first,
                                const std::vector<TrialResult>& expected) {
  const std::optional<Failure> failure = machine.play(first, first + expected.size());
  const auto failed = std::ranges::find_if(
      expected, [](const TrialResult& result) { return result.failure != rules::no_id; });
  if (failed != expected.end()) {
    const Failure earliest{.trial = first + (failed - expected.begin()),
                           .failure = failed->failure};
    return failure == earliest ? "" : fmt::format("trial {} should fail", earliest.trial);
  }
  if (failure) return fmt::format("trial {} should not fail", failure->trial);

  const batch::Frame& frame = machine.frame();
  for (std::uint64_t trial = first; trial < first + expected.size(); ++trial) {
    for (std::size_t metric = 0; metric < frame.code->metrics.size(); ++metric) {
      const batch::MetricPlaces& places = frame.code->metrics[metric];
      const MetricValue found{lane_value(frame, places.value, trial % batch::block_trials),
                              lane_value(frame, places.weight, trial % batch::block_trials)};
      const MetricValue wanted = expected[trial - first].metrics[metric];
      if (found == wanted) continue;
      return fmt::format("metric {} of trial {} is {} per {}, not {} per {}", metric, trial,
                         found.value, found.weight, wanted.value, wanted.weight);
    }
  }
  return "";
}

}  // namespace

rules::Program optimised(rules::Program program, bool keep_choices) {
  optimise(program, {.keep_choices = keep_choices});
  return program;
}

std::string first_difference(const rules::Program& program, std::uint64_t first_trial,
                             std::uint64_t trials) {
  constexpr std::uint64_t seed = 3;
  for (std::uint64_t trial = first_trial; trial < first_trial + trials;) {
    const std::uint64_t first = trial;
    std::vector<TrialResult> expected;
    do {
      expected.push_back(play_trial(program, seed, trial++));
    } while (trial < first_trial + trials && trial % batch::block_trials != 0);
    for (const std::string& target : batch::vector_targets()) {
      const batch::Code code = batch::compile(program, batch::kernels_for(target));
      batch::Machine machine(program, code, seed);
      const std::string difference = difference_in_block(machine, first, expected);
      if (!difference.empty()) return target + ": " + difference;
    }
  }
  return "";
}

bool engines_agree(const std::vector<const rules::Program*>& programs,
                   const SampleOptions& options) {
  const auto expected = outcome(Sampler(programs, Engine::reference), options);
  return std::ranges::all_of(batch::vector_targets(), [&](const std::string& target) {
    return outcome(Sampler(programs, Engine::batch, target), options) == expected;
  });
}

}  // namespace leysim::sim
