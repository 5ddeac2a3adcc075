#include "language/host/uri.h"

#include <array>
#include <cstdlib>
#include <fstream>

#include "os/file.h"
#include "plumbline/internal/text.h"
#include "plumbline/language/session.h"

namespace plumbline::lsp {
namespace {

/// A server can name anything, such as a pipe that would never end.
std::optional<os::Path> regular_file_at(std::string_view uri) {
  const auto path = path_of(uri);
  std::error_code unknown_is_not;
  return path && std::filesystem::is_regular_file(*path, unknown_is_not) ? path : std::nullopt;
}

os::Path working_directory() {
  const char* shells = std::getenv("PWD");
  std::error_code error;
  const bool is_right =
      shells != nullptr && shells[0] == '/' && std::filesystem::equivalent(shells, ".", error);
  return is_right ? shells : std::filesystem::current_path(error);
}

}  // namespace

/// LANGUAGE-21
std::filesystem::path absolute_as_given(const std::filesystem::path& path) {
  os::Path absolute;
  for (const os::Path& name : path.is_absolute() ? path : working_directory() / path) {
    if (std::error_code error; name == "..") {
      if (std::filesystem::is_symlink(absolute, error)) absolute = os::real_path(absolute);
      absolute = absolute.parent_path();
    } else if (!name.empty() && name != ".") {
      absolute /= name;
    }
  }
  return absolute;
}

/// LANGUAGE-21
std::string uri_of(const std::filesystem::path& path) {
  constexpr std::string_view plain =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._~/";
  constexpr std::string_view hex = "0123456789ABCDEF";
  std::string uri = "file://";
  for (const std::string whole = absolute_as_given(path); const char c : whole) {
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
  return path ? uri_of(os::real_path(*path)) : std::string(uri);
}

std::string text_at(std::string_view uri) {
  const auto path = regular_file_at(uri);
  return path ? os::read_text(*path, language::max_text_bytes).value_or("") : "";
}

bool has_bom(std::string_view uri) {
  std::array<char, 3> bytes{};
  if (const auto path = regular_file_at(uri)) std::ifstream(*path).read(bytes.data(), bytes.size());
  const std::string_view start(bytes.data(), bytes.size());
  return start == text::utf8_bom || start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF");
}

}  // namespace plumbline::lsp
