// A run as bytes. CHECKPOINT-10 in spec/checkpoint.md gives the layout.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "plumbline/checkpoint/checkpoint.h"

namespace plumbline::checkpoint {

/// What a durable flow needs, besides its checkpoint, to take the same path again.
struct FlowMemory {
  enum class Answer : std::uint8_t { No, Yes };

  std::array<std::uint8_t, 16> digest{};
  /// How many of the checkpoint's corrections, from the first.
  std::uint64_t acknowledged = 0;
  /// Of the probes, in the order in which they ran.
  std::vector<Answer> answers{};
  bool operator==(const FlowMemory&) const = default;
};

struct Run {
  Checkpoint checkpoint{};
  std::optional<FlowMemory> flow{};
  bool operator==(const Run&) const = default;
};

/// Equal runs give equal bytes. `Archive` if the flow's memory breaks a rule, since such bytes
/// could not be read again.
[[nodiscard]] Result<std::string> to_record(const Run& run);

/// The whole run, or else `Archive` or `NewerVersion`. The bytes need not be trusted.
[[nodiscard]] Result<Run> from_record(std::string_view bytes);

}  // namespace plumbline::checkpoint
