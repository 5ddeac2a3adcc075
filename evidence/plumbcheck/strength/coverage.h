// Measures how much of the source the tests and the fuzzers' corpora reach (EVIDENCE-10).
#pragma once

#include "plumbcheck/run/checks.h"

namespace plumbline::evidence {

/// A check with no subject is of the branches of its component's core, under that component's
/// checks. Any other is of the lines of its subject outside the cores, under every check.
[[nodiscard]] Result<> measure_coverage(const Installation& installation,
                                        std::span<const Check> checks, std::size_t jobs,
                                        const Keep& keep);

}  // namespace plumbline::evidence
