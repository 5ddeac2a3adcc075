// Internal. Phrases that several commands print.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "plumbline/internal/text.h"

namespace plumbline::console {

/// "1 line", "2 lines".
[[nodiscard]] inline std::string counted(std::uint64_t count, const std::string& noun) {
  return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

/// A real path as the user would type it: from the working directory, if it is under that.
[[nodiscard]] inline std::string from_here(const std::filesystem::path& path) {
  std::error_code empty_if_unknown;
  const auto relative = path.lexically_relative(std::filesystem::current_path(empty_if_unknown));
  return relative.empty() || *relative.begin() == ".." ? path : relative;
}

/// The same for a line of output, which it cannot break.
[[nodiscard]] inline std::string shown(const std::filesystem::path& path) {
  return text::one_line(from_here(path));
}

}  // namespace plumbline::console
