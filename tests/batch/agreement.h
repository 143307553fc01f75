// Compares the batch engine, on each vector target, with the reference executor.
#pragma once

#include <string>
#include <vector>

#include "rules/ir/program.h"
#include "sim/sampler.h"

namespace leysim::sim {

rules::Program optimised(rules::Program program, bool keep_choices = false);

/// Describes the first trial whose metrics or failure differ; empty if there is none.
std::string first_difference(const rules::Program& program, std::uint64_t first_trial,
                             std::uint64_t trials);

/// Whether all Samplers give the same counts, or the same error.
bool engines_agree(const std::vector<const rules::Program*>& programs,
                   const SampleOptions& options);

}  // namespace leysim::sim
