// The commands that ask a question of one scenario, or of some dice.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>
#include "analysis/best/best.h"
#include "analysis/studies/rulings.h"
#include "analysis/studies/run.h"
#include "analysis/studies/tune.h"
#include "api/host.h"
#include "api/request.h"

namespace leysim::api {

struct RunRequest : Request {
  std::string file;
  analysis::RunPlan plan;
  bool series = false;  ///< Also follow things by round and by day, as charts always do.
};
Reply run(const RunRequest& request, const Host& host);

/// What is not given here comes from the scenario's `[sweep]`.
struct SweepRequest : Request {
  std::string file;
  std::vector<Typed> vary;
  std::vector<Typed> metrics;
  std::optional<std::size_t> sobol;
  bool with_sheet = true;  ///< It holds every metric at every point, and so takes much memory.
};
Reply sweep(const SweepRequest& request, const Host& host);

struct TuneRequest : Request {
  std::string file;
  analysis::TunePlan plan;
};
Reply tune(const TuneRequest& request, const Host& host);

struct BestRequest : Request {
  std::string file;
  analysis::BestPlan plan;
};
Reply best(const BestRequest& request, const Host& host);

/// What is not given here comes from the scenario's `[sensitivity]`.
struct SensitivityRequest : Request {
  std::string file;
  std::vector<Typed> metrics;
  std::vector<Typed> only;
  std::optional<std::int64_t> step;
};
Reply sensitivity(const SensitivityRequest& request, const Host& host);

struct RulingsRequest : Request {
  std::string file;
  analysis::RulingsPlan plan;
};
Reply rulings(const RulingsRequest& request, const Host& host);

struct OddsRequest : Request {
  std::vector<std::string> dice;
};
Reply odds(const OddsRequest& request, const Host& host);

}  // namespace leysim::api
