// Internal. Finds the prompts in Python, JavaScript and TypeScript (PLAYGROUND-16, 17 and 24).
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "plumbline/error.h"
#include "plumbline/playground/map.h"

namespace plumbline::host {

inline constexpr std::size_t max_source_bytes = std::size_t{4} << 20U;

struct Literal {
  std::string content;
  /// In bytes, with the quotes and any prefix.
  std::size_t start = 0;
  std::size_t end = 0;
  std::size_t line = 1;
  /// What it is bound to, in lower case. It may be empty.
  std::string name{};
  /// What a store of version 2 would hold of it, if anything: that has only named and marked
  /// literals, and joins none.
  std::optional<std::string> narrow_content{};
};

struct ScanRules {
  /// A project's own words for a prompt, in lower case.
  std::span<const std::string> own_words{};
  /// What the file held when it was last scanned. An error that seems to hide one is `Syntax`.
  std::span<const playground::Prompt> earlier{};
};

[[nodiscard]] bool is_scannable(const std::filesystem::path& path);

/// In source order. The path only chooses the language.
/// `Unsupported`, `Limit`, `Encoding`, or `Syntax` if it has an error that could hide a prompt.
[[nodiscard]] Result<std::vector<Literal>> find_prompts(const std::filesystem::path& path,
                                                        std::string_view text,
                                                        const ScanRules& rules = {});

/// Equal for two texts only if `find_prompts` finds the same in them, given one language.
[[nodiscard]] std::string digest_of_source(std::string_view text,
                                           std::span<const std::string> own_words);

}  // namespace plumbline::host
