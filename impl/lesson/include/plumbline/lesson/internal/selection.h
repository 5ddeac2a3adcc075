// Internal. Line numbers as people type them.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "plumbline/lesson/lesson.h"

namespace plumbline::lesson::internal {

/// Digits only. One too large for 64 bits becomes the largest, which no lesson has either.
[[nodiscard]] std::optional<std::uint64_t> parse_line_number(std::string_view digits);

/// Reads a list such as "3,10-14", or is `Usage`.
[[nodiscard]] Result<std::vector<LineRange>> parse_selection(std::string_view list);

}  // namespace plumbline::lesson::internal
