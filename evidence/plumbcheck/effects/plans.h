// The trials that a fault calls for, in the order in which a sample takes them (PROTOCOL-18).
#pragma once

#include <map>

#include "plumbcheck/effects/trial.h"

namespace plumbline::evidence {

class Plans {
 public:
  explicit Plans(std::uint32_t seed) : seed_(seed) {}

  /// Those of any fault but `Recovery`.
  void add_all(Fault fault, const Calm& calm);
  /// A second kill at each step that followed this trial's first.
  void add_recoveries(const Trial& trial);
  /// Likely ones come before the others.
  void add(FaultPlan plan, bool is_likely = false);

  /// It may leave out some of very many.
  [[nodiscard]] std::vector<FaultPlan> in_order() const;
  [[nodiscard]] std::uint64_t count() const { return count_; }

 private:
  void add_power_losses(const Calm& calm);

  std::uint32_t seed_;
  /// By whether it is unlikely, and then by a hash, so that the order of adding has no bearing.
  std::multimap<std::pair<bool, std::size_t>, FaultPlan> kept_;
  std::uint64_t count_ = 0;
};

}  // namespace plumbline::evidence
