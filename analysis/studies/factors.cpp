#include "analysis/studies/factors.h"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/statistics.h"
#include "analysis/studies/axis.h"
#include "analysis/studies/many_runs.h"

namespace leysim::analysis {
namespace {

/// The rule's formula in a form that a new setting can build on. A setting replaces the scenario's
/// own, so `old` would reach past that to the book's.
std::string formula_in_force(const rules::Scenario& scenario, const std::string& variant,
                             const std::string& name) {
  const rules::Node keys = scenario.keys(variant);
  const rules::Node* node = keys.find("rules");
  for (std::size_t start = 0; node != nullptr && start <= name.size();) {
    const std::size_t end = std::min(name.find('.', start), name.size());
    node = node->find(name.substr(start, end - start));
    start = end + 1;
  }
  if (node == nullptr) return "old";
  return "(" + (node->type == rules::Node::Type::text ? node->text : node->to_toml()) + ")";
}

/// As written, then each alternative that compiles; or nothing if none does.
std::vector<rules::Compiled> compile_factor(const rules::Scenario& scenario, Factor& factor,
                                            const Results& as_written) {
  std::vector<rules::Compiled> variants{*as_written.find(factor.variant)->compiled};
  for (Alternative& alternative : factor.alternatives) {
    try {
      const rules::Node setting =
          setting_at(factor.key, alternative.value, typed_in(factor.key, alternative.value).where);
      variants.push_back(scenario.overriding({&setting, 1}).compile(factor.variant));
    } catch (const rules::InputError& error) {
      alternative.refusal = error.diagnostics().front().message;
    }
  }
  if (variants.size() == 1) variants.clear();
  return variants;
}

void record_factor(Factor& factor, const Results& results,
                   const std::vector<rules::MetricInfo>& focus) {
  auto variant = results.variants.begin();
  for (Alternative& alternative : factor.alternatives) {
    if (!alternative.refusal.empty()) continue;
    ++variant;
    for (const rules::MetricInfo& info : focus) {
      if (const MetricResult* metric = variant->find(info.name))
        alternative.metrics.push_back(*metric);
    }
  }
}

}  // namespace

const MetricResult* Alternative::find(std::string_view metric) const {
  const auto found = std::ranges::find_if(
      metrics, [&](const MetricResult& m) { return m.info.name == metric && m.difference; });
  return found == metrics.end() ? nullptr : &*found;
}

std::string Factor::label() const {
  const bool has_prefix = key.starts_with("rules.") || key.starts_with("caster.");
  return has_prefix ? key.substr(key.find('.') + 1) : key;
}

std::string Factor::brief_value() const {
  constexpr std::size_t longest = 11;
  return current.size() <= longest ? current : "formula";
}

double Factor::swing(std::string_view metric) const {
  double lowest = 0;
  double highest = 0;
  for (const Alternative& alternative : alternatives) {
    const MetricResult* moved = alternative.find(metric);
    if (moved == nullptr || !moved->difference->is_real()) continue;
    lowest = std::min(lowest, moved->difference->estimate.mean);
    highest = std::max(highest, moved->difference->estimate.mean);
  }
  return highest - lowest;
}

std::vector<Alternative> steps_around(std::int64_t number, std::int64_t step,
                                      const rules::Range& allowed) {
  if (step == 0) step = std::max<std::int64_t>(1, std::abs(number) / 20);
  std::vector<Alternative> steps;
  for (const std::int64_t value : {number - step, number + step}) {
    if (allowed.contains(value)) steps.push_back({std::to_string(value), value - number});
  }
  return steps;
}

Factor factor_of(const rules::Scenario& scenario, const std::string& variant,
                 const rules::RuleInfo& rule, std::int64_t step) {
  Factor factor{.key = "rules." + rule.name,
                .kind = rule.kind == rules::RuleKind::ruling       ? "ruling"
                        : rule.kind == rules::RuleKind::assumption ? "assumption"
                                                                   : "rule",
                .variant = variant,
                .current = rule.value,
                .description = rule.description};
  if (!rule.readings.empty()) {
    for (const std::string& reading : rule.readings) {
      if (reading != rule.value) factor.alternatives.push_back({reading});
    }
  } else if (rule.value == "true" || rule.value == "false") {
    factor.alternatives = {{rule.value == "true" ? "false" : "true"}};
  } else if (rule.is_numeric && rule.number) {
    factor.current = std::to_string(*rule.number);
    factor.alternatives = steps_around(*rule.number, step);
  } else if (rule.is_numeric) {
    const std::string formula = formula_in_force(scenario, variant, rule.name);
    const std::int64_t size = std::max<std::int64_t>(step, 1);
    factor.alternatives = {{fmt::format("{} - {}", formula, size), -size},
                           {fmt::format("{} + {}", formula, size), size}};
  }
  return factor;
}

void measure_factors(const rules::Scenario& scenario, FactorStudy& study,
                     const EvaluateOptions& options) {
  std::vector<Factor>& factors = study.factors;
  std::size_t measured = 0;
  const ManyRuns runs{
      .count = factors.size(),
      .compile =
          [&](std::size_t i) { return compile_factor(scenario, factors[i], study.as_written); },
      .take =
          [&](std::size_t i, const Results& results) {
            record_factor(factors[i], results, study.focus);
            measured = i + 1;
          },
      .refused =
          [&](std::size_t i, const rules::InputError& error) {
            for (Alternative& each : factors[i].alternatives) {
              each.refusal = error.diagnostics().front().message;
            }
          },
      .alpha = usual_alpha / std::max(1.0, static_cast<double>(factors.size()))};
  EvaluateOptions means_only = options;
  means_only.distributions = false;
  study.partial = study.as_written.partial || !evaluate_many(runs, means_only);
  if (study.partial) factors.resize(measured);
}

}  // namespace leysim::analysis
