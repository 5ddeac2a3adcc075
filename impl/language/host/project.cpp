#include <algorithm>
#include <array>
#include <optional>
#include <ranges>

#include "language/host/uri.h"
#include "plumbline/language_client.h"

namespace plumbline::host {
namespace {

using Folder = std::filesystem::path;

constexpr std::string_view repository_markers = ".git .hg .jj .svn .bzr .fslckout";

/// For each group of language ids, the files that only the top of one of their projects has.
constexpr auto project_markers = std::to_array<std::pair<std::string_view, std::string_view>>({
    {" c cpp cuda-cpp objective-c objective-cpp ",
     "compile_commands.json compile_flags.txt .clangd .ccls .ccls-root configure.ac"},
    {" python ", "pyproject.toml pyrightconfig.json setup.py setup.cfg Pipfile"},
    {" javascript javascriptreact typescript typescriptreact vue svelte astro css scss less html ",
     "package.json tsconfig.json jsconfig.json deno.json deno.jsonc"},
    {" rust ", "Cargo.toml rust-project.json"},
    {" go gomod gowork gosum ", "go.mod go.work"},
    {" java kotlin scala groovy ", "settings.gradle settings.gradle.kts build.sbt"},
    {" ruby ", "Gemfile"},
    {" php ", "composer.json"},
    {" lua ", ".luarc.json .luarc.jsonc"},
    {" elixir erlang ", "mix.exs rebar.config"},
    {" haskell ", "cabal.project stack.yaml"},
    {" ocaml ", "dune-project"},
    {" clojure ", "deps.edn project.clj"},
    {" dart ", "pubspec.yaml"},
    {" swift ", "Package.swift"},
    {" zig ", "build.zig"},
    {" julia ", "Project.toml"},
    {" fortran ", ".fortls fpm.toml"},
});

/// Folders at any depth of a project have these, so they count only where nothing else does.
constexpr std::string_view build_markers =
    "CMakeLists.txt Makefile meson.build pom.xml build.gradle build.gradle.kts requirements.txt";

bool has_any(const Folder& folder, std::string_view names) {
  return std::ranges::any_of(std::views::split(names, ' '), [&](const auto& name) {
    std::error_code unknown_is_not;
    return std::filesystem::exists(folder / std::string_view(name), unknown_is_not);
  });
}

/// `language_id` is empty for the markers of every language.
bool is_project(const Folder& folder, const std::string& language_id) {
  return std::ranges::any_of(project_markers, [&](const auto& row) {
    return (language_id.empty() || row.first.contains(" " + language_id + " ")) &&
           has_any(folder, row.second);
  });
}

/// The nearest folder from this one upwards that passes the test.
template <class Test>
std::optional<Folder> nearest(Folder folder, Test test) {
  for (; !test(folder); folder = folder.parent_path()) {
    if (!folder.has_relative_path()) return std::nullopt;
  }
  return folder;
}

}  // namespace

/// LANGUAGE-30
std::filesystem::path project_root_of(const std::filesystem::path& path,
                                      std::string_view language_id) {
  Folder start = lsp::absolute_as_given(path);
  std::string id(language_id);
  if (std::error_code unknown_is_not; !std::filesystem::is_directory(start, unknown_is_not)) {
    if (id.empty()) id = language_id_of(start);
    start = start.parent_path();
  }
  const auto is_own = [&](const Folder& folder) {
    return has_any(folder, repository_markers) || is_project(folder, id);
  };
  const auto is_any = [](const Folder& folder) {
    return is_project(folder, "") ||
           (has_any(folder, build_markers) && !has_any(folder.parent_path(), build_markers));
  };
  // A Python package is imported from the folder above it.
  const auto is_no_package = [](const Folder& folder) { return !has_any(folder, "__init__.py"); };
  if (auto own = nearest(start, is_own)) return *own;
  if (auto any = nearest(start, is_any)) return *any;
  return nearest(start, is_no_package).value_or(start);
}

}  // namespace plumbline::host
