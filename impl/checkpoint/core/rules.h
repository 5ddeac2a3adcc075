// Internal. The rules that operations, archives and stores all hold a run to.
#pragma once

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

/// Null if no effect is `Unknown`.
[[nodiscard]] const Effect* first_unknown(const Checkpoint& checkpoint);

/// `EffectUnknown` if any is.
[[nodiscard]] Result<> check_known(const Checkpoint& checkpoint);

/// CHECKPOINT-7. `what` starts the message, as in "a step".
[[nodiscard]] Result<> check_text(std::string_view what, std::string_view text,
                                  std::size_t most_bytes = max_name_bytes);

}  // namespace plumbline::checkpoint::internal
