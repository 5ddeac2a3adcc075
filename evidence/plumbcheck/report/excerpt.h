// Chooses the lines to show for a place. It goes by indentation, which clang-format keeps regular.
#pragma once

#include <cstddef>
#include <string_view>

#include "plumbcheck/report/sources.h"

namespace plumbline::evidence {

/// Indexes of lines, with `end` one past the last.
struct Extent {
  std::size_t begin = 0;
  std::size_t end = 0;
};

/// The comment that holds the line, and the definition or statement below it.
[[nodiscard]] Extent cited_extent(const Lines& lines, std::size_t index);

/// The whole of the outermost definition that holds the line.
[[nodiscard]] Extent enclosing_extent(const Lines& lines, std::size_t index);

[[nodiscard]] bool is_assertion(std::string_view line);

}  // namespace plumbline::evidence
