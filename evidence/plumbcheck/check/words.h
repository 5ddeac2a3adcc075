// The words of a command line.
#pragma once

#include <algorithm>
#include <span>
#include <sstream>
#include <string>
#include <vector>

#include "os/command.h"

namespace plumbline::evidence {

/// Each word may be several, with commas between.
[[nodiscard]] inline std::vector<std::string> split_at_commas(std::span<const std::string> words) {
  std::vector<std::string> parts;
  for (std::string word : words) {
    std::ranges::replace(word, ',', ' ');
    std::istringstream stream(word);
    for (std::string part; stream >> part;) parts.push_back(part);
  }
  return parts;
}

/// As one would type them for `sh`.
[[nodiscard]] inline std::string as_typed(std::span<const std::string> words) {
  std::string line;
  for (const std::string& word : words) line += (line.empty() ? "" : " ") + os::shell_word(word);
  return line;
}

}  // namespace plumbline::evidence
