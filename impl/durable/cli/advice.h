// Internal. Where a flow stands, and what its user must do for it to go on.
#pragma once

#include "durable/cli/stored_run.h"
#include "durable/host/rehearsal.h"

namespace plumbline::cli {

/// "running", "finished" or "stopped". Nothing if no flow has used the run.
[[nodiscard]] std::optional<std::string_view> state_of(const host::History& history,
                                                       bool is_locked);

/// Nothing if the run's journal does not have its program.
[[nodiscard]] std::optional<host::Outlook> outlook_of(const host::History& history);

/// "Command: ..." and, if it has any, its variables, each line after a line feed.
[[nodiscard]] std::string describe(const host::Outlook::Next& next);

/// Each of these gives lines of advice, each after a line feed, and adds the same to `details`.
[[nodiscard]] std::string advise_reconciling(const host::History& history,
                                             const std::string& reference, const StoredRun& stored,
                                             Json& details);
[[nodiscard]] std::string advise_acknowledging(const host::History& history, Json& details);

}  // namespace plumbline::cli
