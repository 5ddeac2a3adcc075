// Internal. Finds the prompts in Python, JavaScript and TypeScript (PLAYGROUND-16 and 17).
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "plumbline/error.h"

namespace plumbline::host {

inline constexpr std::size_t max_source_bytes = std::size_t{4} << 20U;

struct Literal {
  std::string content;
  /// In bytes, with the quotes and any prefix.
  std::size_t start = 0;
  std::size_t end = 0;
  std::size_t line = 1;
};

[[nodiscard]] bool is_scannable(const std::filesystem::path& path);

/// In source order. The path only chooses the language.
/// `Unsupported`, `Limit`, `Encoding`, or `Syntax` if any part of the text does not parse.
[[nodiscard]] Result<std::vector<Literal>> find_prompts(const std::filesystem::path& path,
                                                        std::string_view text);

}  // namespace plumbline::host
