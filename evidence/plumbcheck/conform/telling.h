// Tells what came of a run of `conform`: on the screen, in JSON, in files, and for the report.
#pragma once

#include "plumbcheck/commands.h"
#include "plumbcheck/conform/conformance.h"

namespace plumbline::evidence {

/// The options that make a run, or a replay, hold the same implementation to the same things.
[[nodiscard]] std::string same_terms(const ConformOptions& options);

/// Saves each unexpected group's case in `folder`, and adds each group to the record that it came
/// from.
[[nodiscard]] Result<> tell_failures(Conformance& run, Implementation& implementation,
                                     const ConformOptions& options, const os::Path& folder,
                                     Console& console);

/// Returns the counts as a phrase.
std::string tell_counts(const Conformance& run, Console& console);

}  // namespace plumbline::evidence
