// Internal. Line numbers as people type them.
#pragma once

#include <string_view>
#include <vector>

#include "plumbline/lesson/lesson.h"

namespace plumbline::lesson::internal {

/// Reads a list such as "3,10-14", or is `Usage`.
[[nodiscard]] Result<std::vector<LineRange>> parse_selection(std::string_view list);

}  // namespace plumbline::lesson::internal
