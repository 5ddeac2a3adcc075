// Internal. One runner for each run, and one attempt at each step (CHECKPOINT-26).
#pragma once

#include <string_view>

#include "durable/core/history.h"
#include "durable/host/mark.h"

namespace plumbline::host {

/// People delete a lock file that looks stale, so the store's folder is locked as well, if it can
/// be.
struct RunLock {
  os::Descriptor file;
  os::Descriptor folder;
};

/// Holds the run while the result lives, or is `RunBusy`.
[[nodiscard]] Result<RunLock> lock_run(const os::Path& store, std::string_view id);

/// That of the run's step under way.
[[nodiscard]] Mark mark_of(const os::Path& store, std::string_view id,
                           const durable::History& history);

// Each of these may be `RunBusy`. They create no file.

[[nodiscard]] Result<> check_no_runner(const os::Path& store, std::string_view id);
[[nodiscard]] Result<> check_no_command(const os::Path& store, std::string_view id,
                                        const durable::History& history);
/// Both. Ask it after the history was read, or it could miss the attempt that the history shows.
[[nodiscard]] Result<> check_idle(const os::Path& store, std::string_view id,
                                  const durable::History& history);

}  // namespace plumbline::host
