// Results go to stdout, and everything else to stderr.
#pragma once

#include <span>
#include <string_view>

#include "analysis/document/document.h"
#include "cli/invocation.h"
#include "rules/diagnostic.h"

namespace leysim::cli {

/// Throws std::system_error if the pipe is closed or the disk is full.
void print(std::string_view text);

/// Prints the answer in the format that `--format` asks for.
void present(const Invocation& invocation, const analysis::Answer& answer);

/// These write to stderr, unless `--quiet`.
void warn(const Invocation& invocation, std::span<const rules::Diagnostic> warnings);
void remark(const Invocation& invocation, std::string_view line);

}  // namespace leysim::cli
