// Plays a trace of spec/durable.pml on the real `plumbline`, one event at a time.
#pragma once

#include "support.h"

namespace plumbline::checkpoint {

/// A line that the model printed, such as "commit 0 fails".
struct TraceEvent {
  std::string name;
  /// A runner, a command or a step. The operator's paste counts as runner 2.
  std::size_t who = 0;
  std::string first{};
  std::string second{};
};

[[nodiscard]] std::vector<TraceEvent> events_in(const std::string& printed);

/// Where the real program first does something else than the trace says. Empty if it never does.
[[nodiscard]] std::string first_departure(const std::vector<TraceEvent>& trace);

}  // namespace plumbline::checkpoint
