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

}  // namespace plumbline::evidence
