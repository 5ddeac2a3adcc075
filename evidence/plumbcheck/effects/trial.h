// One kill of a program, and what became of its effects (PROTOCOL-15).
#pragma once

#include "plumbcheck/effects/crash_runner.h"

namespace plumbline::evidence {

struct EffectsOptions {
  std::vector<std::string> command;
  std::optional<std::string> reconcile;
  bool allows_in_flight = false;
  std::chrono::milliseconds timeout = std::chrono::seconds(10);
  std::string ledger_folder;
};

struct Trial {
  KillPoint point;
  /// What happened, a line for each step.
  std::vector<std::string> timeline{};
  /// Its effects in all, by which the shortest is chosen.
  std::size_t length = 0;
  std::vector<std::string> repeated{};
  std::vector<std::string> lost{};
  /// It ended otherwise than with 0, even after any reconciling.
  bool has_stopped = false;
  bool was_reconciled = false;

  /// Whether all that was repeated is the effect that was under way, once.
  [[nodiscard]] bool repeats_only_in_flight() const {
    return point.moment != Moment::Before && repeated == std::vector{point.name};
  }
};

/// The options and the path must outlive it.
class Trials {
 public:
  Trials(const EffectsOptions& options, const os::Path& effect_program)
      : options_(options), effect_program_(effect_program) {}

  /// Runs the program calmly, twice, and gives the points at which to kill it.
  [[nodiscard]] Result<std::vector<KillPoint>> learn();
  [[nodiscard]] const std::vector<std::string>& calm_effects() const { return calm_; }

  [[nodiscard]] Result<Trial> kill_at(const KillPoint& point) const;

 private:
  [[nodiscard]] Result<std::vector<std::string>> run_calmly() const;
  [[nodiscard]] Result<> reconcile(const CrashRunner& runner, std::span<const std::string> happened,
                                   Trial& trial) const;

  const EffectsOptions& options_;
  const os::Path& effect_program_;
  std::vector<std::string> calm_;
};

}  // namespace plumbline::evidence
