#include "language/host/selector.h"

#include <algorithm>
#include <filesystem>

#include <fnmatch.h>

#include "json/json.h"
#include "language/host/uri.h"

namespace plumbline::lsp {
namespace {

constexpr std::size_t max_filters = 256;
constexpr std::size_t max_pattern_bytes = 4096;
/// Each pair of braces multiplies the patterns to try.
constexpr std::size_t max_expansions = 4096;

/// For a pattern with no braces. One that does not start with a slash may start in any folder.
bool matches_segments(const std::filesystem::path& pattern, const std::filesystem::path& path) {
  const std::vector<std::filesystem::path> names(path.begin(), path.end());
  // Whether the pattern so far matches the first so many names.
  std::vector<bool> reached(names.size() + 1, pattern.is_relative());
  reached[0] = true;
  for (const std::filesystem::path& segment : pattern) {
    std::vector<bool> next(reached.size(), segment == "**" && reached[0]);
    for (std::size_t i = 0; i < names.size(); ++i) {
      next[i + 1] = segment == "**"
                        ? next[i] || reached[i + 1]
                        : reached[i] && ::fnmatch(segment.c_str(), names[i].c_str(), 0) == 0;
    }
    reached = std::move(next);
  }
  return reached.back();
}

bool matches_glob(const std::string& glob, const std::string& path) {
  std::vector<std::string> left = {glob};
  for (std::size_t tried = 0; !left.empty() && tried < max_expansions; ++tried) {
    const std::string pattern = std::move(left.back());
    left.pop_back();
    const std::size_t close = pattern.find('}');
    const std::size_t open = pattern.rfind('{', close);
    if (close == std::string::npos || open == std::string::npos) {
      if (matches_segments(pattern, path)) return true;
      continue;
    }
    for (std::size_t from = open + 1, to = open; to != close; from = to + 1) {
      to = pattern.find_first_of(",}", from);
      left.push_back(pattern.substr(0, open) + pattern.substr(from, to - from) +
                     pattern.substr(close + 1));
    }
  }
  return false;
}

/// A glob, or one with the folder that it is relative to.
std::string read_pattern(const Field& pattern) {
  if (pattern.json().is_string()) return pattern.text();
  const Field base = pattern["baseUri"];
  const auto folder = path_of((base.json().is_string() ? base : base["uri"]).text());
  std::string glob;
  for (const char c : folder.value_or("/dev/null").string()) {
    if (std::string_view("*?[\\").contains(c)) glob += '\\';
    glob += c;
  }
  return glob + "/" + pattern["pattern"].text();
}

}  // namespace

/// LANGUAGE-17
Selector read_selector(const Field& options) {
  if (!options.json().is_object() || !options.find_value("documentSelector")) return Selector(1);
  const Field given = options["documentSelector"];
  if (given.json().size() > max_filters) given.reject("too many filters");
  Selector selector;
  for (const Field& item : given.items()) {
    if (item.json().is_string()) {  // As LSP had it before filters.
      selector.push_back({.language_id = item.text()});
      continue;
    }
    const auto scheme = item.find_value("scheme");
    if (item.find_value("notebook") ||
        (scheme && scheme->text() != "file" && scheme->text() != "*")) {
      continue;
    }
    DocumentFilter& filter = selector.emplace_back();
    if (const auto id = item.find_value("language")) filter.language_id = id->text();
    if (const auto pattern = item.find_value("pattern")) filter.pattern = read_pattern(*pattern);
    if (filter.pattern.size() > max_pattern_bytes) item.reject("its pattern is too long");
  }
  return selector;
}

/// LANGUAGE-17
bool selects(const Selector& selector, const DocumentKind& document) {
  return std::ranges::any_of(selector, [&](const DocumentFilter& filter) {
    return (filter.language_id == "*" || filter.language_id == document.language_id) &&
           matches_glob(filter.pattern, document.path);
  });
}

}  // namespace plumbline::lsp
