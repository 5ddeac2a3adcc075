// Internal. Finds the prompts in Python, JavaScript and TypeScript (PLAYGROUND-16, 17 and 24).
//
// A mark is for the first literal of its statement, passing over keys, types and a chat message's
// role, and never one in a nested block. A comment that trails a line of code marks only a literal
// that starts the next line of code.
//
// A source is `Limit` if it would take over 12 seconds, 22 million steps or 400 MiB to parse, or 17
// seconds to parse and search, or if its nested joins hold over 32 MiB.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "playground/core/notes.h"
#include "plumbline/error.h"

namespace plumbline::host {

inline constexpr std::size_t max_source_bytes = std::size_t{4} << 20U;

/// Raise it with any change to what is found, so that unchanged files are parsed again.
inline constexpr std::uint64_t scanner_edition = 2;

using playground::Literal;

struct ScanRules {
  /// A project's own words for a prompt, in lower case.
  std::span<const std::string> own_words{};
  /// What the file held when it was last scanned. An error that seems to hide one is `Syntax`.
  std::span<const playground::Prompt> earlier{};
};

[[nodiscard]] bool is_scannable(const std::filesystem::path& path);

/// In source order. The path chooses the language, and may be named for prompts.
/// `Unsupported`, `Limit`, `Encoding`, or `Syntax` if it has an error that could hide a prompt.
[[nodiscard]] Result<std::vector<Literal>> find_prompts(const std::filesystem::path& path,
                                                        std::string_view saved,
                                                        const ScanRules& rules = {});

/// Equal only for the same text and the same words.
[[nodiscard]] std::string digest_of_source(std::string_view text,
                                           std::span<const std::string> own_words);

}  // namespace plumbline::host
