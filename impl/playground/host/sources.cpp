#include "playground/host/sources.h"

#include <algorithm>
#include <array>
#include <unordered_set>

#include "playground/host/ignore.h"

namespace plumbline::host {
namespace {

namespace fs = std::filesystem;

bool holds_dependencies(const os::Path& folder) {
  constexpr auto names = std::to_array<std::string_view>(
      {"node_modules", "bower_components", "vendor", "venv", "site-packages", "__pycache__"});
  std::error_code absent;
  return std::ranges::count(names, folder.filename().native()) > 0 ||
         fs::exists(folder / "pyvenv.cfg", absent);
}

/// By name, a folder at a time: as if a slash came before every other character.
bool comes_before(const std::string& a, const std::string& b) {
  const auto [in_a, in_b] = std::ranges::mismatch(a, b);
  if (in_a == a.end() || in_b == b.end()) return in_b != b.end();
  const auto rank = [](unsigned char c) { return c == '/' ? 0 : c; };
  return rank(static_cast<unsigned char>(*in_a)) < rank(static_cast<unsigned char>(*in_b));
}

/// Links to folders are not followed, so there is no loop to fall into (PLAYGROUND-19).
std::vector<std::string> sources_under(const os::Path& root, std::vector<Skipped>& skipped) {
  std::vector<std::string> sources;
  for (std::vector folders = {std::pair(root, Ignored::above(root))}; !folders.empty();) {
    auto [folder, ignored] = std::move(folders.back());
    folders.pop_back();
    ignored.enter(folder);
    std::error_code error;
    std::error_code dangling;
    for (fs::directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
      const os::Path& path = entry->path();
      if (entry->is_regular_file(dangling)) {
        if (!is_scannable(path) || ignored.has(path.native(), false)) continue;
        sources.push_back(entry->is_symlink(dangling) ? os::real_path(path).native()
                                                      : path.native());
      } else if (entry->is_directory(dangling) && !entry->is_symlink(dangling) &&
                 !path.filename().native().starts_with('.') && !holds_dependencies(path) &&
                 !ignored.has(path.native(), true)) {
        folders.emplace_back(path, ignored);
      }
    }
    if (error) skipped.push_back({folder, os::file_error("list", folder, error.value()).error()});
  }
  std::ranges::sort(sources, comes_before);
  return sources;
}

}  // namespace

Result<Sources> list_sources(std::span<const std::string> paths) {
  Sources sources;
  std::unordered_set<std::string> seen;
  for (const std::string& given : paths) {
    std::error_code error;
    const os::Path real = fs::canonical(given, error);
    if (error) return os::file_error("find", given, error.value());
    const bool is_folder = fs::is_directory(real, error);
    if (is_folder) sources.folders.push_back(real / "");
    for (std::string& path :
         is_folder ? sources_under(real, sources.skipped) : std::vector{real.native()}) {
      if (seen.insert(path).second) sources.files.push_back(std::move(path));
    }
  }
  return sources;
}

Result<Scanned> scan_text(const std::string& path, std::string_view text,
                          const playground::Map& map, std::span<const std::string> own_words) {
  ScanRules rules{own_words};
  if (const auto slot = map.find(path)) rules.earlier = map.files().at(*slot).prompts;
  auto literals = find_prompts(path, text, rules);
  if (!literals) return std::unexpected(literals.error());
  return Scanned{path, digest_of_source(text, own_words), std::move(*literals)};
}

/// PLAYGROUND-19 and PLAYGROUND-23
Result<Scanned> scan_file(const std::string& path, const Memory& memory,
                          std::span<const std::string> own_words) {
  const os::Path file = path;
  const auto text = is_scannable(file) ? os::read_file(file, max_source_bytes) : "";
  if (!text) return std::unexpected(text.error());
  const auto slot = memory.map.find(path);
  const Note& note = note_of(memory.notes, slot.value_or(playground::Slot{}));
  if (!slot || note.source != digest_of_source(*text, own_words)) {
    return scan_text(path, *text, memory.map, own_words);
  }
  Scanned same{path, note.source, {}};
  for (const playground::Prompt& prompt : memory.map.files().at(*slot).prompts) {
    const auto& [name, line] = note.places.at(same.literals.size());
    same.literals.push_back({prompt.content, 0, 0, line, name});
  }
  return same;
}

bool is_gone(const std::string& path) {
  std::error_code error;
  return fs::status(path, error).type() == fs::file_type::not_found;
}

}  // namespace plumbline::host
