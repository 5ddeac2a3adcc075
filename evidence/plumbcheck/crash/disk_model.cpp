#include "plumbcheck/crash/disk_model.h"

#include <algorithm>
#include <array>
#include <fstream>
#include <set>

#include <fcntl.h>

namespace plumbline::evidence::disk {

namespace fs = std::filesystem;

void Call::apply_to(Nodes& nodes) const {
  if (kind == Kind::Sync || kind == Kind::SyncAll) return;
  Node& it = nodes.at(node);
  it.modified = modified;
  if (kind == Kind::Write) {
    it.bytes.resize(std::max(it.bytes.size(), number + bytes.size()));
    it.bytes.replace(number, bytes.size(), bytes);
  }
  if (kind == Kind::Resize) it.bytes.resize(number);
  if (kind == Kind::Mode) it.mode = static_cast<mode_t>(number);
  for (const Entry& entry : entries) {
    nodes.at(entry.folder).names.erase(entry.name);
    if (entry.node) nodes[entry.folder].names[entry.name] = *entry.node;
  }
}

std::map<os::Path, std::size_t> paths_of(const Nodes& nodes) {
  std::map<os::Path, std::size_t> paths;
  // A lost rename can leave a folder with two names, which no disk does.
  std::set<std::size_t> seen = {0};
  for (std::vector<std::pair<os::Path, std::size_t>> folders(1); !folders.empty();) {
    const auto [path, folder] = folders.back();
    folders.pop_back();
    for (const auto& [name, index] : nodes[folder].names) {
      if (S_ISDIR(nodes[index].mode)) {
        if (!seen.insert(index).second) continue;
        folders.emplace_back(path / name, index);
      }
      paths[path / name] = index;
    }
  }
  return paths;
}

std::string spelling_of(const Nodes& nodes) {
  std::string spelt;
  for (const auto& [path, index] : paths_of(nodes)) {
    const Node& node = nodes[index];
    spelt += path.native() + '\0' + std::to_string(node.mode) + " " +
             std::to_string(node.bytes.size()) + " " + node.bytes;
  }
  return spelt;
}

void write_folder(const os::Path& folder, const Nodes& nodes) {
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    if (fs::is_directory(entry.symlink_status())) fs::permissions(entry, fs::perms::owner_all);
  }
  for (const os::Path& path : std::set<os::Path>(fs::directory_iterator(folder), {})) {
    fs::remove_all(path);
  }
  std::map<std::size_t, os::Path> written;
  for (const auto& [name, index] : paths_of(nodes)) {
    const os::Path path = folder / name;
    const Node& node = nodes[index];
    if (const auto [first, is_new] = written.emplace(index, path); !is_new) {
      fs::create_hard_link(first->second, path);
    } else if (S_ISDIR(node.mode)) {
      fs::create_directory(path);
    } else if (S_ISLNK(node.mode)) {
      fs::create_symlink(node.bytes, path);
    } else {
      std::ofstream(path, std::ios::binary) << node.bytes;
    }
  }
  // Last, since a folder may be read-only, and filling it changes its time.
  for (const auto& [index, path] : written) {
    const Node& node = nodes[index];
    if (!S_ISLNK(node.mode)) ::chmod(path.c_str(), node.mode & ALLPERMS);
    const std::array times = {node.modified, node.modified};
    ::utimensat(AT_FDCWD, path.c_str(), times.data(), AT_SYMLINK_NOFOLLOW);
  }
}

}  // namespace plumbline::evidence::disk
