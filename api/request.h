// What all requests and replies share. Text from the user comes as a `Typed`, which also says where
// an error in it should point.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>
#include "analysis/evaluate.h"
#include "analysis/studies/axis.h"
#include "present/charts/charts.h"
#include "present/document/document.h"
#include "rules/diagnostic.h"

namespace leysim::api {

using analysis::Typed;

inline constexpr std::uint64_t default_trials = 1'000'000;

/// How the figures are to be found.
struct Method {
  bool exact = false;
  std::optional<std::uint64_t> trials;  ///< If absent, most commands play `default_trials`.
  std::uint64_t seed = 1;
  int threads = 0;  ///< 0 uses every core.
  sim::Engine engine = sim::Engine::batch;
  std::string vectors;  ///< The batch engine's instruction set; empty for the widest.
  std::uint64_t max_states = sim::SolveOptions{}.max_states;
};

struct Request {
  std::vector<Typed> settings;  ///< Each is "KEY=VALUE", and changes a key of the scenario.
  Method method;
  bool with_charts = false;
  bool with_json =
      true;  ///< It holds every distribution, so `run` and `sweep` are quicker without.
};

/// A command that can give no reply throws rules::InputError or rules::Cancelled.
struct Reply {
  present::Answer answer;
  present::Charts charts;
  std::vector<rules::Diagnostic> diagnostics;  ///< Warnings, and errors that the reply survives.
  bool passed = true;                          ///< False if a bound, baseline or example failed.
  bool partial = false;                        ///< It was stopped, and covers less than was asked.
};

}  // namespace leysim::api
