// What a program does when nothing goes wrong, which every trial is held to (PROTOCOL-15).
//
// Trials are taken to share something if there is a --setup or a --teardown, if both calm runs
// change one file outside the state, or if a second run cannot finish while a first waits in an
// effect.
#pragma once

#include "plumbcheck/effects/scene.h"

namespace plumbline::evidence {

/// The options must outlive it.
class Calm {
 public:
  /// Runs the program calmly, twice. It is refused if the program cannot be judged.
  [[nodiscard]] static Result<std::unique_ptr<Calm>> learn(const EffectsOptions& options,
                                                           bool wants_tracing, bool wants_the_disk);

  /// Whether two trials can run at once. It may run the program twice more.
  [[nodiscard]] Result<bool> shares_nothing() const;

  /// Whether a calm run that holds these calls open gets them all open at once. Any number of
  /// threads may ask.
  [[nodiscard]] Result<bool> can_overlap(const std::set<Step>& calls);

  const EffectsOptions& options;
  Names effects{};
  std::vector<Taken> steps{};
  os::Clock::duration longest_silence{};
  /// Whether the calls on the state are followed, or why they cannot be.
  Result<bool> is_traced = false;
  /// Or why there is none.
  Result<disk::Trace> disk{};

 private:
  explicit Calm(const EffectsOptions& asked) : options(asked) {}
  Result<History> run(bool wants_the_disk);
  /// Calls `then` if the program gets as far as to have these calls open.
  Result<> hold(const std::set<Step>& calls, const std::function<Result<>()>& then) const;
  [[nodiscard]] os::Clock::duration patience() const;

  bool shares_a_file_ = false;
  std::mutex mutex_;
  std::map<std::set<Step>, bool> overlaps_;
};

}  // namespace plumbline::evidence
