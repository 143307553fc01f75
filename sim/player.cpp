#include "sim/player.h"

#include <map>
#include <string_view>

namespace leysim::sim {

std::vector<std::vector<std::int32_t>> find_namesakes(Programs programs) {
  std::vector<std::vector<std::int32_t>> namesakes;
  std::map<std::string_view, std::int32_t> in_first;
  for (const rules::Program* program : programs) {
    std::vector<std::int32_t>& found = namesakes.emplace_back();
    for (const rules::Metric& metric : program->metrics) {
      if (namesakes.size() == 1) in_first.emplace(metric.name, found.size());
      const bool paired = namesakes.size() > 1 && in_first.contains(metric.name);
      found.push_back(paired ? in_first.at(metric.name) : rules::no_id);
    }
  }
  return namesakes;
}

std::vector<Counts> empty_counts(Programs programs) {
  const auto namesakes = find_namesakes(programs);
  std::vector<Counts> all(programs.size());
  for (std::size_t i = 0; i < programs.size(); ++i) {
    for (const std::int32_t namesake : namesakes[i]) {
      MetricCounts& metric = all[i].metrics.emplace_back();
      if (namesake != rules::no_id) metric.with_first.emplace();
    }
    all[i].counters.resize(programs[i]->counters);
    all[i].series.resize(programs[i]->series.size());
  }
  return all;
}

}  // namespace leysim::sim
