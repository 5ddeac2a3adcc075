// The disks that a loss of power could leave (EVIDENCE-17).
//
// The `full` profile takes every subset of a few calls that are not synced. If there are more, it
// takes each prefix, each call alone, and all but each call. The other profiles take a sample,
// which after each effect and at the exit always has the two likeliest.
#pragma once

#include "plumbcheck/crash/disk_model.h"

namespace plumbline::evidence::disk {

/// Of more calls than this that are not synced, not every subset is taken.
inline constexpr std::size_t most_for_all_subsets = 8;

/// Both are places in the trace's calls.
struct Loss {
  std::vector<std::size_t> lost{};
  /// A write of which only the first half is there.
  std::optional<std::size_t> torn{};
};

/// A point in a trace, which only moves forward. The disks there are numbered. The trace must
/// outlive it.
class Outage {
 public:
  explicit Outage(const Trace& trace) : trace_(trace) {}

  /// To just before the call at that place.
  void advance_to(std::size_t point);

  [[nodiscard]] std::vector<std::size_t> disks() const;
  /// The two on which a missing sync most often shows: with all that is not synced lost, or only
  /// the last of it.
  [[nodiscard]] bool is_likely_to_fail(std::size_t disk) const;

  /// Any number will do, since another run may have made other calls.
  [[nodiscard]] Loss loss_on(std::size_t disk) const;
  [[nodiscard]] Nodes nodes_after(const Loss& loss) const;

 private:
  [[nodiscard]] bool takes_all() const { return unsynced_.size() <= most_for_all_subsets; }
  [[nodiscard]] std::size_t subsets() const;
  [[nodiscard]] bool keeps(std::size_t subset, std::size_t index) const;

  const Trace& trace_;
  std::size_t point_ = 0;
  std::vector<std::size_t> unsynced_;
};

}  // namespace plumbline::evidence::disk
