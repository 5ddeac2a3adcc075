// Holds the hosts to every branch that a test can reach (EVIDENCE-10).
#pragma once

#include "plumbcheck/strength/coverage_export.h"

namespace plumbline::evidence {

/// It passes if the source's `reasons_file` explains each branch that was not taken.
void judge_hosts(const os::Path& source, const std::string& reasons_file, const Covered& covered,
                 Record& record);

}  // namespace plumbline::evidence
