// One run of a program through some faults, and what became of its effects (PROTOCOL-15).
#pragma once

#include "plumbcheck/effects/patience.h"

namespace plumbline::evidence {

/// A fault that was really brought about.
struct Strike {
  Point point;
  /// How many calls of effects had begun. The last of them was in flight, if `has_one_in_flight`.
  std::size_t calls = 0;
  bool has_one_in_flight = false;
  /// It came between two changes of one file.
  bool is_in_a_rewrite = false;
  /// Of the calls that were not synced.
  std::size_t lost_contents = 0;
  std::size_t lost_names = 0;
};

struct Trial {
  enum class End : std::uint8_t { Finished, Stopped, Hung, Damaged };

  FaultPlan plan;
  std::vector<Strike> strikes{};
  End end = End::Finished;
  bool was_reconciled = false;
  History history{};

  // What `judge` finds.
  Names repeated{};
  Names lost{};
  Names unexpected{};
  Names diverged{};
  /// Each repeat is of an effect that was in flight at a fault.
  bool repeats_only_in_flight = false;
};

/// Makes the trial, and judges it.
[[nodiscard]] Result<Trial> run_trial(const FaultPlan& plan, Calm& calm, Patience& patience);

}  // namespace plumbline::evidence
