// Internal. How a command ended, and what that means.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "durable/core/history.h"

namespace plumbline::durable {

/// The most that a `list` may print. A host need keep only one byte more.
inline constexpr std::size_t max_list_bytes = std::size_t{128} << 20U;

struct Ending {
  /// Nothing if a signal ended it.
  std::optional<int> status = 0;
  /// Completes "the command ...", as in "exited with status 3".
  std::string how{};
  /// Whether the shell came to the words `exit 75` in the command's text.
  bool came_to_exit_75 = false;
  /// Only of a `list`.
  std::string output{};
};

/// Of an `exec` or an `ensure`. One that was refused with `Io` may have started, and no other did.
[[nodiscard]] Effect::Kind effect_of(std::string_view command, const Result<Ending>& ending);

/// Of a probe.
[[nodiscard]] Result<bool> answer_of(const Ending& ending);

/// Of a `list`: each item, with LF after it.
[[nodiscard]] Result<std::string> items_of(const Ending& ending);

}  // namespace plumbline::durable
