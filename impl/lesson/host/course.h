// Internal. Finds the lessons in folders, and checks them (LESSON-22).
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "os/file.h"
#include "plumbline/lesson/lesson.h"

namespace plumbline::host {

/// A folder stands for the lessons under it, in order of name. Any other path stands for itself.
[[nodiscard]] Result<std::vector<os::Path>> lessons_in(std::span<const std::string> paths);

/// As `lesson::check`, for a text that `read_lesson` gave. It also finds option lines that a lone
/// CR hides, and holds only a few problems at a time.
void check_lesson(std::string_view text, const std::function<void(const lesson::Problem&)>& report);

}  // namespace plumbline::host
