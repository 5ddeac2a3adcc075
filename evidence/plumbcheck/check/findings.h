// Keeps what a failed check found, in a form that can be read and replayed.
#pragma once

#include "plumbcheck/check/drivers.h"

namespace plumbline::evidence {

/// Saves the check's log and its smallest input, and points its record at them.
[[nodiscard]] Result<> keep_findings(CheckRun& check_run);

}  // namespace plumbline::evidence
