// Asking git was turned down: it needs a repository, and a folder that was unpacked has none.
#include "playground/host/ignore.h"

#include <algorithm>
#include <sstream>

#include <fnmatch.h>

#include "plumbline/internal/text.h"

namespace plumbline::host {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> split_at_slashes(std::string_view path) {
  std::vector<std::string> parts(1);
  for (const char c : path) {
    if (c == '/') parts.emplace_back();
    if (c != '/') parts.back() += c;
  }
  return parts;
}

bool fits(const std::string& pattern, const std::string& name) {
  return ::fnmatch(pattern.c_str(), name.c_str(), 0) == 0;
}

bool fits(const std::vector<std::string>& pattern, const std::vector<std::string>& names) {
  // Whether the pattern so far can take each number of names.
  std::vector<bool> takes(names.size() + 1);
  takes[0] = true;
  for (const std::string& part : pattern) {
    // A final ** stands for what is inside a folder, and not for the folder.
    const bool may_be_empty = part == "**" && &part != &pattern.back();
    std::vector<bool> next(takes.size());
    next[0] = may_be_empty && takes[0];
    for (std::size_t n = 1; n < takes.size(); ++n) {
      next[n] = (takes[n - 1] && fits(part, names[n - 1])) || (part == "**" && next[n - 1]) ||
                (may_be_empty && takes[n]);
    }
    takes = std::move(next);
  }
  return takes.back();
}

bool is_a_repository(const os::Path& folder) {
  std::error_code absent;
  return fs::exists(folder / ".git", absent);
}

}  // namespace

void Ignored::read(const os::Path& folder, const os::Path& file) {
  if (std::error_code absent; !fs::is_regular_file(file, absent)) return;
  List list{(folder / "").native()};
  std::istringstream lines(os::read_file(file, std::size_t{1} << 20U).value_or(""));
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with(text::utf8_bom)) line.erase(0, text::utf8_bom.size());
    if (line.ends_with('\r')) line.pop_back();
    while (line.ends_with(' ') && !line.ends_with("\\ ")) line.pop_back();
    if (line.empty() || line.starts_with('#')) continue;
    Pattern pattern{{}, false, line.starts_with('!'), line.ends_with('/')};
    if (pattern.needs_a_folder) line.pop_back();
    if (pattern.is_negated) line.erase(0, 1);
    pattern.is_anchored = line.contains('/');
    pattern.parts = split_at_slashes(line.starts_with('/') ? line.substr(1) : line);
    list.patterns.push_back(std::move(pattern));
  }
  // The last that fits decides.
  std::ranges::reverse(list.patterns);
  lists_.insert(lists_.begin(), std::make_shared<const List>(std::move(list)));
}

Ignored Ignored::above(const os::Path& folder) {
  std::vector<os::Path> upwards = {folder};
  while (!is_a_repository(upwards.back()) && upwards.back().has_relative_path()) {
    upwards.push_back(upwards.back().parent_path());
  }
  Ignored ignored;
  if (!is_a_repository(upwards.back())) return ignored;
  for (; upwards.size() > 1; upwards.pop_back()) ignored.enter(upwards.back());
  return ignored;
}

void Ignored::enter(const os::Path& folder) {
  if (is_a_repository(folder)) {
    lists_.clear();
    read(folder, folder / ".git/info/exclude");
  }
  read(folder, folder / ".gitignore");
}

bool Ignored::has(std::string_view path, bool is_folder) const {
  for (const auto& list : lists_) {
    const std::vector<std::string> names = split_at_slashes(path.substr(list->folder.size()));
    for (const Pattern& pattern : list->patterns) {
      if (pattern.needs_a_folder && !is_folder) continue;
      const bool can_fit = fits(pattern.parts.back(), names.back());
      if (can_fit && (!pattern.is_anchored || fits(pattern.parts, names))) {
        return !pattern.is_negated;
      }
    }
  }
  return false;
}

}  // namespace plumbline::host
