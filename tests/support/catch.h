// The one place that names Catch's headers. Tests use the names of Catch2 2, which Debian 12 has.
#pragma once

#ifdef LEYSIM_CATCH_2
#include <catch2/catch.hpp>
#else
#include <catch2/catch_all.hpp>

using Catch::Approx;

namespace Catch {
using Matchers::EndsWith;
using Matchers::StartsWith;
inline constexpr auto Contains = [](const std::string& part) {  // NOLINT(*-identifier-naming)
  return Matchers::ContainsSubstring(part);
};
}  // namespace Catch
#endif
