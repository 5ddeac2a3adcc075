// Simulated loss of power (EVIDENCE-17).
//
//     expect_survival(trace(here.command(...)), [&](const Moment& moment) {
//       return looks_right(here, moment) ? "" : "what is wrong";
//     });
#pragma once

#include <functional>

#include "support/power/trace.h"

namespace plumbline::support::power {

/// What the world had seen when the power went.
struct Moment {
  /// How many programs had been started.
  std::size_t commands = 0;
  /// Whether the program had exited, and so acknowledged its work.
  bool has_exited = false;
};

/// Is called with the traced folder in one state. An empty text is no objection.
using Judge = std::function<std::string(const Moment&)>;

/// Has states judged, as many as the profile asks for, and gives the first objection.
[[nodiscard]] std::string first_objection(const Trace& traced, const Judge& judge);

/// The same for the states that a kill leaves, in which each call so far has been made.
[[nodiscard]] std::string first_objection_after_a_kill(const Trace& traced, const Judge& judge);

/// Fails the test on an objection. It also fails it unless the judge does object once the syncs of
/// files are taken out of the trace, and once those of folders are.
void expect_survival(const Trace& traced, const Judge& judge);

}  // namespace plumbline::support::power
