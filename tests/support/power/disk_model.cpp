#include "support/power/disk_model.h"

#include <algorithm>
#include <fstream>

#include "support/files.h"

namespace plumbline::support::power {

namespace fs = std::filesystem;

void Call::apply_to(Nodes& nodes) const {
  Node& it = nodes.at(node);
  if (kind == Kind::Write) {
    it.bytes.resize(std::max(it.bytes.size(), number + text.size()));
    it.bytes.replace(number, text.size(), text);
  }
  if (kind == Kind::Truncate) it.bytes.resize(number);
  if (kind == Kind::Mode) it.mode = static_cast<unsigned>(number);
  if (kind == Kind::Name) it.names.erase(removed);
  if (kind == Kind::Name && !text.empty()) it.names[text] = number;
}

Tree tree_of(const Nodes& nodes) {
  Tree tree;
  for (std::vector<std::pair<os::Path, std::size_t>> folders(1); !folders.empty();) {
    const auto [path, folder] = folders.back();
    folders.pop_back();
    for (const auto& [name, index] : nodes[folder].names) {
      const Node& node = nodes[index];
      tree[path / name] = {node.is_folder, node.mode, node.bytes};
      if (node.is_folder) folders.emplace_back(path / name, index);
    }
  }
  return tree;
}

std::string spelling_of(const Tree& tree) {
  std::string spelt;
  for (const auto& [path, node] : tree) {
    spelt += path + (node.is_folder ? "/ " : " ") + std::to_string(node.mode) + " " +
             std::to_string(node.bytes.size()) + " " + node.bytes;
  }
  return spelt;
}

Nodes read_folder(const os::Path& folder, const std::set<std::string>& outside) {
  Nodes nodes = {{true}};
  std::map<os::Path, std::size_t> index_of = {{folder, 0}};
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    if (outside.contains(entry.path().lexically_relative(folder))) continue;
    index_of[entry.path()] = nodes.size();
    nodes[index_of.at(entry.path().parent_path())].names[entry.path().filename()] = nodes.size();
    nodes.push_back({entry.is_directory(),
                     static_cast<unsigned>(entry.symlink_status().permissions()),
                     entry.is_regular_file() ? contents(entry.path()) : ""});
  }
  return nodes;
}

void write_folder(const os::Path& folder, const Tree& tree, const std::set<std::string>& outside) {
  for (const os::Path& path : std::set<os::Path>(fs::directory_iterator(folder), {})) {
    if (!outside.contains(path.filename())) fs::remove_all(path);
  }
  for (const auto& [path, node] : tree) {
    if (node.is_folder) fs::create_directory(folder / path);
    if (!node.is_folder) std::ofstream(folder / path, std::ios::binary) << node.bytes;
    fs::permissions(folder / path, static_cast<fs::perms>(node.mode));
  }
}

}  // namespace plumbline::support::power
