#include "playground/host/world.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <random>

#include "playground/host/scanner.h"
#include "plumbline/internal/text.h"

namespace plumbline::host {
namespace {

namespace fs = std::filesystem;
using playground::Found;

std::string random_id() {
  static thread_local std::random_device device;
  std::string id;
  for (int word = 0; word < 3; ++word) {
    for (unsigned bits = device(), digit = 0; digit < 8; ++digit, bits >>= 4U) {
      id += "0123456789abcdef"[bits % 16];
    }
  }
  return id;
}

std::optional<std::vector<Found>> scan(std::optional<Skipped>* skipped,
                                       const playground::Source& source) {
  auto literals = find_prompts(source.path, source.text);
  if (!literals && skipped) *skipped = {source.path, literals.error()};
  if (!literals) return std::nullopt;
  const std::string_view text = source.text;
  std::vector<Found> found;
  std::size_t byte = 0;
  std::uint64_t unit = 0;
  for (auto& [content, start, end, line] : *literals) {
    unit += text::count_utf16_units(text.substr(byte, start - byte));
    byte = start;
    found.push_back({std::move(content), unit,
                     unit + text::count_utf16_units(text.substr(start, end - start))});
  }
  return found;
}

/// One that merely cannot be seen, as in a folder that may not be read, is not gone.
bool is_gone(const std::string& path) {
  std::error_code error;
  return fs::status(path, error).type() == fs::file_type::not_found;
}

bool holds_dependencies(const os::Path& folder) {
  constexpr auto names = std::to_array<std::string_view>(
      {"node_modules", "bower_components", "vendor", "venv", "site-packages", "__pycache__"});
  std::error_code absent;
  return std::ranges::count(names, folder.filename().native()) > 0 ||
         fs::exists(folder / "pyvenv.cfg", absent);
}

/// Links to folders are not followed, so there is no loop to fall into.
std::set<os::Path> sources_under(const os::Path& root, std::vector<Skipped>& skipped) {
  std::set<os::Path> sources;
  for (std::vector folders = {root}; !folders.empty();) {
    const os::Path folder = std::move(folders.back());
    folders.pop_back();
    std::error_code error;
    std::error_code dangling;
    for (fs::directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
      const os::Path& path = entry->path();
      if (entry->is_regular_file(dangling) && is_scannable(path)) {
        sources.insert(entry->is_symlink(dangling) ? os::real_path(path) : path);
      } else if (entry->is_directory(dangling) && !entry->is_symlink(dangling) &&
                 !path.filename().native().starts_with('.') && !holds_dependencies(path)) {
        folders.push_back(path);
      }
    }
    if (error) skipped.push_back({folder, os::file_error("list", folder, error.value()).error()});
  }
  return sources;
}

}  // namespace

playground::Host real_host(std::optional<Skipped>* skipped) {
  const auto now = std::chrono::floor<std::chrono::milliseconds>(std::chrono::system_clock::now());
  return {static_cast<playground::Time>(now.time_since_epoch().count()), random_id,
          std::bind_front(scan, skipped), is_gone};
}

Result<std::vector<os::Path>> list_sources(std::span<const std::string> paths,
                                           std::vector<Skipped>& skipped) {
  std::vector<os::Path> sources;
  std::set<std::string> seen;
  for (const std::string& given : paths) {
    std::error_code error;
    const os::Path real = fs::canonical(given, error);
    if (error) return os::file_error("find", given, error.value());
    for (const os::Path& path :
         fs::is_directory(real, error) ? sources_under(real, skipped) : std::set{real}) {
      if (seen.insert(path).second) sources.push_back(path);
    }
  }
  return sources;
}

}  // namespace plumbline::host
