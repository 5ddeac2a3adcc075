// Internal. The rules that operations, archives and stores all hold a run to.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>

#include "plumbline/checkpoint/checkpoint.h"

namespace plumbline::checkpoint::internal {

struct List {
  std::string_view name;
  std::size_t default_ceiling;

  [[nodiscard]] constexpr std::size_t ceiling(unsigned factor) const {
    return default_ceiling * factor;
  }
  /// `Limit` if the list, which now has `size` entries, is full.
  [[nodiscard]] Result<> check_room(std::size_t size, unsigned factor) const;
};

inline constexpr List step_list{"completed steps", 256};
inline constexpr List correction_list{"user corrections", 64};
inline constexpr List effect_list{"effect notes", 64};
inline constexpr List evidence_list{"evidence references", 64};
inline constexpr List answer_list{"probe answers", 65'536};

// These take any list of effects, since a durable flow's has no ceiling.

/// CHECKPOINT-3
[[nodiscard]] inline bool is_unknown(const Effect& effect) {
  return effect.kind == Effect::Kind::Unknown;
}

[[nodiscard]] std::size_t count_unknown(const auto& effects) {
  return static_cast<std::size_t>(std::ranges::count_if(effects, is_unknown));
}

/// Null if no effect is `Unknown`.
[[nodiscard]] const Effect* first_unknown(const auto& effects) {
  const auto found = std::ranges::find_if(effects, is_unknown);
  return found == effects.end() ? nullptr : &static_cast<const Effect&>(*found);
}

/// `EffectUnknown`, unless there is no such effect.
[[nodiscard]] Result<> check_known(const Effect* unknown);

/// CHECKPOINT-8, for a run with this checkpoint's evidence and this first unknown effect.
[[nodiscard]] Result<> check_claim(const Checkpoint& checkpoint,
                                   std::span<const std::string> references, const Effect* unknown);

/// CHECKPOINT-7. `what` starts the message, as in "a step".
[[nodiscard]] Result<> check_text(std::string_view what, std::string_view text,
                                  std::size_t most_bytes = max_name_bytes);

}  // namespace plumbline::checkpoint::internal
