// Internal. Where a run stands (CHECKPOINT-33).
#pragma once

#include "durable/core/walk.h"

namespace plumbline::durable {

/// Probes and lists are not counted.
struct Outlook {
  struct Next {
    std::string path;
    std::string command;
    std::string item;
    /// Those that the command mentions, or if it mentions none, all that are not 0.
    std::vector<std::pair<std::string, std::int64_t>> variables;
  };

  std::uint64_t done = 0;
  /// Nothing if it depends on an answer, or lies very far ahead.
  std::optional<std::uint64_t> total{};
  /// The first step that is not finished.
  std::optional<Next> next{};
};

enum class Look : std::uint8_t { ToTheNextStep, ToTheEnd };

[[nodiscard]] Outlook look_ahead(const History& history, Look look);

enum class State : std::uint8_t { Running, Finished, Stopped };
[[nodiscard]] std::string_view name(State state);

/// Nothing if no flow has used the run.
[[nodiscard]] std::optional<State> state_of(const History& history, bool is_busy);

/// The effect for an operator to find out about now, or null.
[[nodiscard]] const Effect* to_reconcile(const History& history, State state);

}  // namespace plumbline::durable
