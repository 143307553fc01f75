// What `--out` writes.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "analysis/charts/charts.h"
#include "analysis/document/document.h"
#include "analysis/files/output_folder.h"
#include "analysis/plot/gnuplot.h"
#include "cli/invocation.h"

namespace leysim::cli {

/// The answer as Markdown, JSON and CSV, and each chart as SVG, PNG and CSV.
std::vector<analysis::OutputFile> files_of(const Invocation& invocation,
                                           const analysis::Answer& answer, analysis::Charts charts);

/// Writes all of the files or none, and says so.
void save(const Invocation& invocation, const std::string& folder,
          std::span<const analysis::OutputFile> files);

/// Shown once, even with `--quiet`, since something that was asked for is left out.
void warn_of(const analysis::plot::GnuplotMissing& missing);

}  // namespace leysim::cli
