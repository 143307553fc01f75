#include "analysis/gate/verdict.h"

#include <fmt/format.h>

#include <array>

namespace leysim::analysis {

std::string_view name_of(Status status) {
  constexpr std::array names{"passed", "failed", "undecided", "missing"};
  return names.at(static_cast<std::size_t>(status));
}

std::string qualified(std::string_view variant, std::string_view metric) {
  return variant == "base" ? std::string(metric) : fmt::format("{}:{}", variant, metric);
}

Table verdict_table(std::span<const Verdict> verdicts) {
  Table table;
  for (const char* title : {"verdict", "what", "wanted", "found"}) {
    table.columns.push_back({title, Align::left});
  }
  for (const Verdict& verdict : verdicts) {
    table.rows.push_back(
        {std::string(name_of(verdict.status)), verdict.subject, verdict.wanted, verdict.found});
  }
  return table;
}

}  // namespace leysim::analysis
