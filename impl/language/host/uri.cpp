#include "language/host/uri.h"

#include "os/file.h"
#include "plumbline/internal/text.h"
#include "plumbline/language/session.h"

namespace plumbline::lsp {

/// LANGUAGE-21
std::string uri_of(const std::filesystem::path& path) {
  constexpr std::string_view plain =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._~/";
  constexpr std::string_view hex = "0123456789ABCDEF";
  std::string uri = "file://";
  for (const std::string real = os::real_path(path); const char c : real) {
    const auto byte = static_cast<unsigned char>(c);
    uri += plain.contains(c) ? std::string{c} : std::string{'%', hex[byte / 16], hex[byte % 16]};
  }
  return uri;
}

/// LANGUAGE-21
std::optional<std::filesystem::path> path_of(std::string_view uri) {
  if (text::ascii_lower(uri.substr(0, 5)) != "file:") return std::nullopt;
  uri.remove_prefix(5);
  if (uri.starts_with("//localhost/")) uri.remove_prefix(11);
  if (uri.starts_with("///")) uri.remove_prefix(2);
  if (!uri.starts_with('/') || uri.starts_with("//")) return std::nullopt;
  std::string path;
  while (!uri.empty()) {
    const auto escaped = uri.size() >= 3 && uri[0] == '%'
                             ? text::to_integer<unsigned char>(uri.substr(1, 2), 16)
                             : std::nullopt;
    path += escaped ? static_cast<char>(*escaped) : uri[0];
    uri.remove_prefix(escaped ? 3 : 1);
  }
  // The system would take a NUL for the path's end, and find another file.
  if (path.contains('\0')) return std::nullopt;
  return path;
}

/// LANGUAGE-21
std::string canonical_uri(std::string_view uri) {
  const auto path = path_of(uri);
  return path ? uri_of(*path) : std::string(uri);
}

std::string text_at(std::string_view uri) {
  const auto path = path_of(uri);
  // A server can name anything, such as a pipe that would never end.
  std::error_code unknown_is_not;
  if (!path || !std::filesystem::is_regular_file(*path, unknown_is_not)) return {};
  return os::read_text(*path, language::max_text_bytes).value_or("");
}

}  // namespace plumbline::lsp
