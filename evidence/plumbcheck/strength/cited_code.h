// Which functions stand for each requirement, so that a check's citations can be held to what it
// ran (EVIDENCE-9).
#pragma once

#include <set>

#include "plumbcheck/ledger/citations.h"

namespace plumbline::evidence {

/// As the counters of coverage name them.
using Functions = std::set<std::string>;

/// By requirement's id. `lcov` is what `llvm-cov export -format=lcov` prints.
///
/// A citation stands for the function that it is in or above. Any other stands for all that start
/// within the type or the namespace that it is in or above.
[[nodiscard]] Result<std::map<std::string, Functions>> cited_functions(const os::Path& source,
                                                                       const Citations& citations,
                                                                       const std::string& lcov);

}  // namespace plumbline::evidence
