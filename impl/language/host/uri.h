// Internal. Gives each file one URI, however a server spells it (LANGUAGE-21).
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace plumbline::lsp {

/// Links are resolved as far as the path exists.
[[nodiscard]] std::string uri_of(const std::filesystem::path& path);

/// Nothing unless it is a `file:` URI of this machine.
[[nodiscard]] std::optional<std::filesystem::path> path_of(std::string_view uri);

[[nodiscard]] std::string canonical_uri(std::string_view uri);

/// The text of the file, or empty if that cannot be had.
[[nodiscard]] std::string text_at(std::string_view uri);

}  // namespace plumbline::lsp
