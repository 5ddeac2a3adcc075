// Which checks a run of `verify` is to make, and in what order (EVIDENCE-2 and 13).
#pragma once

#include "plumbcheck/check/checks.h"
#include "plumbcheck/check/parallel.h"

namespace plumbline::evidence {

struct VerifyOptions {
  std::vector<std::string> components;
  /// Empty for `standard` if that is built, and otherwise `core`.
  std::string profile;
  std::optional<std::uint64_t> seed;
  std::string ledger_folder;
  std::string only;
  std::string shard = "1/1";
  std::uint64_t mutants = 0;
  std::optional<std::string> reuse;
  bool refreshes = false;
  std::uint64_t jobs = default_jobs();
};

/// Timed benchmarks need a quiet machine, and the last three take every core themselves.
enum class Stage : std::uint8_t { Canary, Tests, Benchmarks, Coverage, Faults, Mutants };

struct Plan {
  [[nodiscard]] static Result<Plan> make(const Installation& installation,
                                         const VerifyOptions& options);

  [[nodiscard]] std::vector<Check> checks_in(Stage stage) const;

  Profile profile;
  /// Of the whole run, even if this is one shard of it.
  std::set<std::string> components{};
  Shard shard{};
  std::vector<Check> checks{};
};

}  // namespace plumbline::evidence
