// Internal. Files and their URIs, however a server spells them (LANGUAGE-21).
//
// Every byte but A-Za-z0-9-._~/ is escaped. A server's URI is decoded once, since clangd turns +
// into %2B.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace plumbline::lsp {

/// Absolute, with no "." or "..". Links stay, those by which the shell reached the working
/// directory too, unless a ".." follows them.
[[nodiscard]] std::filesystem::path absolute_as_given(const std::filesystem::path& path);

/// Of `absolute_as_given`.
[[nodiscard]] std::string uri_of(const std::filesystem::path& path);

/// Nothing unless it is a `file:` URI of this machine.
[[nodiscard]] std::optional<std::filesystem::path> path_of(std::string_view uri);

/// The same for every URI of one file: links are resolved as far as the path exists.
[[nodiscard]] std::string canonical_uri(std::string_view uri);

/// The text of the file, or empty if that cannot be had.
[[nodiscard]] std::string text_at(std::string_view uri);

/// Whether the file starts with a BOM, of UTF-8 or UTF-16.
[[nodiscard]] bool has_bom(std::string_view uri);

}  // namespace plumbline::lsp
