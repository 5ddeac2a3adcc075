// Internal. What a dry run would change, as a patch (LESSON-21).
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace plumbline::host {

struct ChangedLine {
  std::uint64_t line = 0;
  std::string before;  ///< With its ending.
  std::string after;
  bool reworded = false;
};

/// A unified diff of `text`, byte for byte. The changes are in order, and there is at least one.
[[nodiscard]] std::string unified_diff(std::string_view path, std::string_view text,
                                       std::span<const ChangedLine> changes);

}  // namespace plumbline::host
