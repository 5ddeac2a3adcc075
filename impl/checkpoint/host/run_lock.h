// Internal. One runner for each run (CHECKPOINT-26).
#pragma once

#include <string_view>

#include "os/file.h"

namespace plumbline::host {

/// Holds the run until the descriptor is closed, or is `RunBusy`.
[[nodiscard]] Result<os::Descriptor> lock_run(const os::Path& store, std::string_view id);

/// `RunBusy` if the run is held. It creates no file, so it can come before any other check.
[[nodiscard]] Result<> check_idle(const os::Path& store, std::string_view id);

}  // namespace plumbline::host
