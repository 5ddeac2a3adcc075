// Shows mutants of the cores and the hosts to the checks (EVIDENCE-12).
#pragma once

#include "plumbcheck/check/checks.h"

namespace plumbline::evidence {

struct MutationOptions {
  /// How many to draw from all of the files together, or 0 for every one.
  std::size_t sample = 0;
  std::uint32_t seed = 0;
  std::size_t jobs = 1;
};

/// Whether it is the check of a file with nothing to mutate, such as most headers.
[[nodiscard]] bool has_no_mutants(const Check& check, const Installation& installation);

/// Each check is of one file. They share one build.
[[nodiscard]] Result<> try_mutants(const Installation& installation, std::span<const Check> checks,
                                   const MutationOptions& options, const Keep& keep);

}  // namespace plumbline::evidence
