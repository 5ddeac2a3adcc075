// Tells a broken promise from another convention, and makes a failure small (PROTOCOL-8 and 13).
#pragma once

#include "plumbcheck/conform/implementation.h"

namespace plumbline::evidence {

/// Says whether it is only a convention, and which features would leave it out. If its case leans
/// on a convention and fails alike without that, it becomes the shorter case.
void triage(Verdict& failure, Implementation& implementation);

/// The verdict on the smallest case, of those found in time, that has the same signature. A broken
/// promise stays one.
[[nodiscard]] Verdict shrunk(Verdict failure, Implementation& implementation,
                             os::Clock::duration patience = std::chrono::seconds(5));

/// The simplest way in which the parts of a failing case fail.
struct Cause {
  Signature signature;
  /// The operation at which it first goes wrong, even if only a look at the state shows that. For
  /// a refusal that changed the state it is the code, since several operations may share the fault.
  std::string step;
  std::vector<std::string> requirements;
};

/// A broken promise stays one, and it is never one of the `excused`. Nothing if there was no time.
[[nodiscard]] std::optional<Cause> cause_of(Verdict failure, Implementation& implementation,
                                            const std::set<Signature>& excused,
                                            os::Clock::duration patience);

}  // namespace plumbline::evidence
