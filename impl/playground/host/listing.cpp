#include "playground/host/listing.h"

#include <algorithm>
#include <array>
#include <unordered_set>

#include <fnmatch.h>
#include <unistd.h>

#include "playground/host/git.h"
#include "playground/host/scanner.h"
#include "plumbline/internal/text.h"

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

/// Whether files with this extension are programs or templates, where prompts may be.
bool is_of_another_language(const std::string& extension) {
  constexpr std::string_view extensions =
      " .astro .baml .c .cc .cpp .cs .dart .ex .exs .go .hbs .ipynb .j2 .java .jinja .jinja2 .kt"
      " .lua .mdx .php .prompt .prompty .pyw .pyx .r .rb .rs .scala .sh .svelte .swift .vue ";
  return extensions.contains(' ' + extension + ' ');
}

/// By name, a folder at a time: as if a slash came before every other character.
bool comes_before(const std::string& a, const std::string& b) {
  const auto [in_a, in_b] = std::ranges::mismatch(a, b);
  if (in_a == a.end() || in_b == b.end()) return in_b != b.end();
  const auto rank = [](unsigned char c) { return c == '/' ? 0 : c; };
  return rank(static_cast<unsigned char>(*in_a)) < rank(static_cast<unsigned char>(*in_b));
}

/// PLAYGROUND-19. No glob sees the folders above the one given, or above the working one.
bool is_excluded(const os::Path& path, const os::Path& root, std::span<const std::string> globs) {
  return std::ranges::any_of(globs, [&](std::string glob) {
    if (glob.ends_with('/')) glob.pop_back();
    if (!glob.contains('/')) return ::fnmatch(glob.c_str(), path.filename().c_str(), 0) == 0;
    if (glob.starts_with('/')) return ::fnmatch(glob.c_str(), path.c_str(), 0) == 0;
    for (const std::string_view start : {"./", "**/"}) {
      if (glob.starts_with(start)) glob.erase(0, start.size());
    }
    std::error_code unknown;
    const os::Path here = fs::current_path(unknown);
    const os::Path base =
        path.native().starts_with((here / "").native()) ? here : root.parent_path();
    return ::fnmatch(("*/" + glob).c_str(), ("/" / path.lexically_relative(base)).c_str(), 0) == 0;
  });
}

using Listed = std::shared_ptr<const Unignored>;

/// Null where git has no say.
Result<Listed> unignored_in(const os::Path& folder, bool is_the_root, Listed above) {
  std::error_code absent;
  const bool starts_afresh = is_the_root ? !checkout_of(folder).empty() : is_a_checkout(folder);
  if (!starts_afresh && (above || !fs::is_regular_file(folder / ".gitignore", absent))) {
    return above;
  }
  auto listed = Unignored::under(folder);
  if (!listed) return std::unexpected(listed.error());
  return std::make_shared<const Unignored>(std::move(*listed));
}

/// Git also leaves out a folder that it cannot read, and that is to be reported.
bool is_ignored(const os::Path& path, bool is_folder, const Listed& unignored) {
  return unignored && !unignored->has(path) &&
         (!is_folder || ::access(path.c_str(), R_OK | X_OK) == 0);
}

/// Links to folders are not followed, so there is no loop to fall into (PLAYGROUND-19).
bool is_entered(const fs::directory_entry& folder) {
  std::error_code dangling;
  return !folder.is_symlink(dangling) && !folder.path().filename().native().starts_with('.') &&
         !holds_dependencies(folder.path());
}

void take_file(const fs::directory_entry& file, std::vector<std::string>& sources, Sources& all) {
  std::error_code dangling;
  const std::string ending = text::ascii_lower(file.path().extension().native());
  if (is_of_another_language(ending)) ++all.unread[ending];
  if (!is_scannable(file.path()) || !file.is_regular_file(dangling)) return;
  sources.push_back(file.is_symlink(dangling) ? os::real_path(file.path()) : file.path());
}

Result<std::vector<std::string>> sources_under(const os::Path& root,
                                               std::span<const std::string> excluded,
                                               Sources& all) {
  std::vector<std::string> sources;
  for (std::vector folders = {std::pair(root, Listed())}; !folders.empty();) {
    const auto [folder, above] = std::move(folders.back());
    folders.pop_back();
    const auto unignored = unignored_in(folder, folder == root, above);
    if (!unignored) return std::unexpected(unignored.error());
    std::error_code error;
    std::error_code dangling;
    for (fs::directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
      const os::Path& path = entry->path();
      const bool is_folder = entry->is_directory(dangling);
      if (is_ignored(path, is_folder, *unignored) || is_excluded(path, root, excluded)) continue;
      if (!is_folder) take_file(*entry, sources, all);
      if (is_folder && is_entered(*entry)) folders.emplace_back(path, *unignored);
    }
    if (error) {
      all.skipped.push_back({folder, os::file_error("list", folder, error.value()).error()});
    }
  }
  std::ranges::sort(sources, comes_before);
  return sources;
}

}  // namespace

Result<Sources> list_sources(std::span<const std::string> paths,
                             std::span<const std::string> excluded) {
  Sources sources;
  std::unordered_set<std::string> seen;
  for (const std::string& given : paths) {
    std::error_code error;
    const os::Path real = fs::canonical(given, error);
    if (error) return os::file_error("find", given, error.value());
    Result<std::vector<std::string>> found;
    if (fs::is_directory(real, error)) {
      sources.folders.push_back(real / "");
      found = sources_under(real, excluded, sources);
    } else if (!is_excluded(real, real, excluded)) {
      found = std::vector{real.native()};
    }
    if (!found) return std::unexpected(found.error());
    for (std::string& path : *found) {
      if (seen.insert(path).second) sources.files.push_back(std::move(path));
    }
  }
  return sources;
}

}  // namespace plumbline::host
