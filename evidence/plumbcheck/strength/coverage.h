// Measures how much of the source the tests and the fuzzers' corpora reach (EVIDENCE-10).
//
// In a core nothing is excused: code that cannot be reached is deleted. A condition that is a
// constant is not counted.
#pragma once

#include "plumbcheck/check/checks.h"

namespace plumbline::evidence {

/// Each check is of its subject, under the checks of the components that it names.
[[nodiscard]] Result<> measure_coverage(const Installation& installation,
                                        std::span<const Check> checks, std::size_t jobs,
                                        const Keep& keep);

}  // namespace plumbline::evidence
