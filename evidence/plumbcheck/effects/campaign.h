// Tries a program with each fault that was asked for.
#pragma once

#include "plumbcheck/effects/findings.h"

namespace plumbline::evidence {

struct EffectsRun {
  /// Those of a calm run.
  Names effects;
  std::size_t jobs = 1;
  EffectFindings findings;
};

/// It is refused only if the options are wrong, or the program cannot be judged.
[[nodiscard]] Result<EffectsRun> try_faults(const EffectsOptions& options, std::uint32_t seed);

}  // namespace plumbline::evidence
