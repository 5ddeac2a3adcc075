// Keeps what a failed check found, in a form that can be read and replayed.
#pragma once

#include "plumbcheck/run/drivers.h"

namespace plumbline::evidence {

/// Saves the check's log and its smallest input, and points its record at them.
///
/// A check that crashed could neither shrink its case nor say which requirements it is about. Both
/// are done here, through the adapter, where a crash is just another result.
[[nodiscard]] Result<> keep_findings(CheckRun& check_run);

/// Relative to the working directory if it lies under it.
[[nodiscard]] std::string display_path(const os::Path& path);

}  // namespace plumbline::evidence
