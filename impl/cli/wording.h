// Internal. Phrases that several commands print.
#pragma once

#include <cstdint>
#include <string>

namespace plumbline::cli {

/// "1 line", "2 lines".
[[nodiscard]] inline std::string counted(std::uint64_t count, const std::string& noun) {
  return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

}  // namespace plumbline::cli
