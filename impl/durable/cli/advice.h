// Internal. What a flow's user must do for it to go on.
#pragma once

#include "durable/cli/stored_run.h"
#include "durable/core/status.h"

namespace plumbline::cli {

/// Each of these gives lines of advice, each after a line feed, and adds the same to `details`.
[[nodiscard]] std::string describe(const durable::Outlook::Next& next, Json& details);
[[nodiscard]] std::string advise_reconciling(const durable::History& history,
                                             const std::string& reference, const StoredRun& stored,
                                             Json& details);
[[nodiscard]] std::string list_corrections(const durable::History& history, Json& details);

inline constexpr const char* advice_to_acknowledge =
    "\nIf the flow should go on as it is, run it again with --acknowledge.";

}  // namespace plumbline::cli
