#include "plumbcheck/ledger/project.h"

#include <algorithm>
#include <sstream>

#include "json/json.h"
#include "plumbcheck/ledger/requirements.h"

namespace plumbline::evidence {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view any_depth = "**";

std::string all_with(const std::string& extension) { return std::string(any_depth) + extension; }

/// From its folder (PROTOCOL-14).
std::set<os::Path> files_of_a_contract(const os::Path& folder) {
  std::set<os::Path> files = {"contract.json", "vectors/" + all_with(".json")};
  for (const Requirement& one : read_requirements(folder).value_or(Requirements())) {
    files.insert(one.page);
  }
  if (fs::is_directory(folder / "vectors")) return files;
  // These vectors lie among other JSON, such as what a run printed.
  for (const os::Path& file : files_under(folder, ".json")) {
    if (os::read_text(file, max_json_bytes).value_or("").contains("plumbline-cases")) {
      files.insert(file.lexically_relative(folder));
    }
  }
  return files;
}

/// A word may be a whole shell script.
std::set<std::string> possible_paths(std::span<const std::string> commands) {
  std::set<std::string> paths(commands.begin(), commands.end());
  for (std::string script : commands) {
    std::ranges::replace_if(
        script, [](char c) { return std::string_view("'\";|&()=").contains(c); }, ' ');
    std::istringstream words(script);
    for (std::string word; words >> word;) paths.insert(word);
  }
  return paths;
}

}  // namespace

std::set<os::Path> files_under(const os::Path& folder, std::string_view extension) {
  std::set<os::Path> files;
  std::set<os::Path> seen;
  std::error_code as_if_empty;
  for (std::vector<os::Path> folders = {folder}; !folders.empty();) {
    const os::Path next = std::move(folders.back());
    folders.pop_back();
    if (!seen.insert(os::real_path(next)).second) continue;
    for (const fs::directory_entry& entry : fs::directory_iterator(next, as_if_empty)) {
      const std::string name = entry.path().filename();
      if (name.starts_with('.')) continue;
      if (!entry.is_directory(as_if_empty)) {
        if (entry.path().extension() == extension) files.insert(entry);
      } else if (name != "node_modules" &&
                 !fs::exists(entry.path().native() + ".jsonl", as_if_empty)) {
        folders.push_back(entry);
      }
    }
  }
  return files;
}

Inputs their_inputs(const os::Path& project, std::span<const std::string> commands,
                    const std::string& contract) {
  std::set<std::string> inputs;
  for (const os::Path& file :
       contract.empty() ? std::set<os::Path>() : files_of_a_contract(project / contract)) {
    inputs.insert((contract / file).lexically_normal());
  }
  for (const os::Path path : possible_paths(commands)) {
    std::error_code is_no_file;
    if (!fs::is_regular_file(project / path, is_no_file)) continue;
    const os::Path inside = (project / path).lexically_normal().lexically_relative(project);
    if (*inside.begin() == "..") {
      inputs.insert(path);
    } else {
      inputs.insert(inside);
      if (inside.has_extension()) {
        inputs.insert(inside.parent_path() / all_with(inside.extension()));
      }
    }
  }
  Inputs digests;
  for (const std::string& input : inputs) digests[input] = digest_of_their_input(project, input);
  return digests;
}

std::string digest_of_their_input(const os::Path& project, const std::string& input) {
  const os::Path path = project / input;
  const std::string name = path.filename();
  std::string lines;
  for (const os::Path& file : name.starts_with(any_depth)
                                  ? files_under(path.parent_path(), name.substr(any_depth.size()))
                                  : std::set{path}) {
    std::error_code is_no_file;
    if (!fs::is_regular_file(file, is_no_file)) continue;
    lines += sha256(os::read_file(file, std::size_t{1} << 30U).value_or("")) + "  " +
             file.lexically_relative(path.parent_path()).native() + "\n";
  }
  return sha256(lines).substr(0, 16);
}

}  // namespace plumbline::evidence
