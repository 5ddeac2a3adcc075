// How long a trial waits for a silent program (PROTOCOL-18).
#pragma once

#include <algorithm>
#include <atomic>
#include <mutex>

#include "plumbcheck/effects/calm.h"

namespace plumbline::evidence {

/// An engine may wait for a lease or a timer to run out before it recovers, which no calm run
/// shows. But one that is slow to start is also slow in that. Any number of threads may use it.
class Patience {
 public:
  explicit Patience(const Calm& calm) : given_(calm.options.timeout), calm_(calm.longest_silence) {}

  /// Once one trial has hung the verdict is known, and the others need not wait as long.
  [[nodiscard]] os::Clock::duration for_an_end() {
    if (given_.count() > 0) return given_;
    return for_a_sign() + (has_hung_ ? os::Clock::duration() : long_wait + (30 * calm_));
  }

  /// For a second copy, which may rightly wait for the first for ever.
  [[nodiscard]] os::Clock::duration for_a_sign() {
    const std::scoped_lock lock(mutex_);
    return given_.count() > 0 ? given_ : std::chrono::seconds(1) + (3 * std::max(calm_, longest_));
  }

  void learn(os::Clock::duration silence, bool has_hung) {
    const std::scoped_lock lock(mutex_);
    longest_ = std::max(longest_, silence);
    if (has_hung) has_hung_ = true;
  }

 private:
  static constexpr std::chrono::seconds long_wait{30};

  os::Clock::duration given_;
  os::Clock::duration calm_;
  std::mutex mutex_;
  os::Clock::duration longest_{};
  std::atomic<bool> has_hung_ = false;
};

}  // namespace plumbline::evidence
