// Tells what came of a run of `conform`: on the screen, in JSON, in files, and for the report.
#pragma once

#include "console/console.h"
#include "plumbcheck/conform/conformance.h"
#include "plumbcheck/conform/options.h"

namespace plumbline::evidence {

/// The options that make a run, or a replay, hold the same implementation to the same things.
[[nodiscard]] std::string same_terms(const ConformOptions& options);

/// Saves each unexpected group's case in `folder`, and adds each group to the record that it came
/// from.
[[nodiscard]] Result<> print_failures(Conformance& run, Implementation& implementation,
                                      const ConformOptions& options, const os::Path& folder,
                                      console::Console& console);

/// Returns the counts as a phrase.
std::string print_counts(const Conformance& run, console::Console& console);

}  // namespace plumbline::evidence
