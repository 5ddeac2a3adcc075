// Which checks a run of `verify` is to make, and in what order (EVIDENCE-2 and 13).
#pragma once

#include "plumbcheck/commands.h"
#include "plumbcheck/run/checks.h"

namespace plumbline::evidence {

/// Timed benchmarks need a quiet machine, and the last three take every core themselves.
enum class Stage : std::uint8_t { Canary, Tests, Benchmarks, Coverage, Faults, Mutants };

struct Plan {
  [[nodiscard]] static Result<Plan> make(const Installation& installation,
                                         const VerifyOptions& options);

  [[nodiscard]] std::vector<Check> checks_in(Stage stage) const;

  /// Of the whole run, even if this is one shard of it.
  std::set<std::string> components;
  Shard shard;
  std::vector<Check> checks;
};

}  // namespace plumbline::evidence
