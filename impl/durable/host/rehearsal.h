// Internal. Replays a program against a run's history, and starts no command.
#pragma once

#include "durable/host/walk.h"

namespace plumbline::host {

/// Whether a run would pass over this `exec` or `ensure`.
[[nodiscard]] bool is_done(const History& history, const std::string& step);

/// CHECKPOINT-31. `ProgramChanged`, naming a step, unless `amended` would replay every step that
/// the run has finished. The limits are enough for the run's own program to replay them.
[[nodiscard]] Result<> check_amendment(const History& history, const DurableProgram& amended,
                                       const flow::Limits& limits);

/// Where a run stands (CHECKPOINT-33). Probes are not counted.
struct Outlook {
  struct Next {
    std::string path;
    std::string command;
    /// Those that the command mentions, or if it mentions none, all that are not 0.
    std::vector<std::pair<std::string, std::int64_t>> variables;
  };

  std::uint64_t done = 0;
  /// Nothing if it depends on a probe, or lies very far ahead.
  std::optional<std::uint64_t> total{};
  /// The first step, or probe, that is not finished.
  std::optional<Next> next{};
};

[[nodiscard]] Outlook look_ahead(const History& history, const DurableProgram& program,
                                 const flow::Limits& limits);

}  // namespace plumbline::host
