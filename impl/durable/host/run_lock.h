// Internal. One runner for each run (CHECKPOINT-26).
#pragma once

#include <string_view>

#include "os/file.h"

namespace plumbline::host {

/// People delete a lock file that looks stale, so the store's folder is locked as well, if it can
/// be.
struct RunLock {
  os::Descriptor file;
  os::Descriptor folder;
};

/// Holds the run while the result lives, or is `RunBusy`.
[[nodiscard]] Result<RunLock> lock_run(const os::Path& store, std::string_view id);

/// `RunBusy` if the run is held. It creates no file, so it can come before any other check.
[[nodiscard]] Result<> check_idle(const os::Path& store, std::string_view id);

}  // namespace plumbline::host
