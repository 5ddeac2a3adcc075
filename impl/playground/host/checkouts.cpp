#include "playground/host/checkouts.h"

#include <algorithm>

#include "playground/host/git.h"

namespace plumbline::host {
namespace {

using playground::File;
using playground::Slot;

bool is_in(std::string_view path, const os::Path& folder) {
  const std::string start = folder / "";
  return path.starts_with(start) || path == folder.native();
}

/// Moves the entries that `is_chosen` from one folder to another. If that would cost an entry its
/// path, the two are different projects to this store, and nothing moves.
std::vector<Slot> move_entries(playground::Map& map, const os::Path& from, const os::Path& to,
                               const std::function<bool(const std::string&)>& is_chosen) {
  std::map<Slot, File> moved;
  for (const auto& [slot, entry] : map.files()) {
    if (!is_chosen(entry.path)) continue;
    moved[slot] = entry;
    moved[slot].path = to / entry.path.substr((from / "").native().size());
    if (map.find(moved[slot].path)) return {};
  }
  std::vector<Slot> slots;
  for (auto& [slot, entry] : moved) {
    map.put(slot, std::move(entry));
    slots.push_back(slot);
  }
  return slots;
}

/// For a store that does not say where it was: the folder from which most of its entries' paths
/// lead to files here too.
os::Path guess_old_home(const playground::Map& map, const os::Path& home) {
  std::map<os::Path, std::size_t> votes;
  constexpr std::size_t most_asked = 64;
  for (std::size_t asked = 0; const auto& [slot, entry] : map.files()) {
    if (is_in(entry.path, home)) return home;
    if (++asked > most_asked) continue;
    for (os::Path folder = entry.path; folder.has_relative_path();) {
      folder = folder.parent_path();
      std::error_code absent;
      if (exists(home / os::Path(entry.path).lexically_relative(folder), absent)) ++votes[folder];
    }
  }
  const auto most = std::ranges::max_element(votes, {}, [](auto& vote) { return vote.second; });
  const bool is_clear =
      most != votes.end() && 2 * most->second > std::min(map.files().size(), most_asked);
  return is_clear ? most->first : home;
}

/// PLAYGROUND-30. The store in a/.cache that is now in b/.cache went with a.
std::vector<Slot> follow_store(Memory& memory, const os::Path& home,
                               std::span<const os::Path> given) {
  os::Path from = memory.home.empty() ? guess_old_home(memory.map, home) : os::Path(memory.home);
  os::Path to = memory.home = home;
  if (from == to) return {};
  const auto holds_one = [&](const os::Path& folder) {
    return std::ranges::any_of(given,
                               [&](const os::Path& path) { return is_in(path.native(), folder); });
  };
  while (!holds_one(to) && from.filename() == to.filename()) {
    from = from.parent_path();
    to = to.parent_path();
  }
  // A store that was moved out of its project has left the files behind.
  if (!holds_one(to) || (holds_one(from) && is_in(from.native(), to))) return {};
  const bool is_nested = is_in(to.native(), from);
  return move_entries(memory.map, from, to, [&](const std::string& path) {
    return is_in(path, from) && (!is_nested || !is_in(path, to));
  });
}

/// PLAYGROUND-30
std::vector<Slot> follow_checkout(playground::Map& map, const os::Path& checkout,
                                  const std::set<os::Path>& in_use) {
  std::map<os::Path, os::Path> by_folder;
  const auto checkout_with = [&](const std::string& path) -> const os::Path& {
    const auto [known, is_new] = by_folder.try_emplace(os::Path(path).parent_path());
    return is_new ? known->second = checkout_of(known->first) : known->second;
  };
  std::set<os::Path> others;
  for (const auto& [slot, entry] : map.files()) {
    if (checkout_with(entry.path) == checkout) return {};
    others.insert(checkout_with(entry.path));
  }
  for (const os::Path& other : others) {
    if (other.empty() || in_use.contains(other) || !share_a_history(other, checkout)) continue;
    return move_entries(map, other, checkout,
                        [&](const std::string& path) { return checkout_with(path) == other; });
  }
  return {};
}

}  // namespace

std::vector<Slot> follow_project(Memory& memory, const os::Path& home,
                                 std::span<const os::Path> given) {
  std::vector<Slot> moved = follow_store(memory, home, given);
  std::set<os::Path> in_use;
  for (const os::Path& path : given) in_use.insert(checkout_of(path));
  for (const os::Path& checkout : in_use) {
    if (checkout.empty()) continue;
    std::ranges::copy(follow_checkout(memory.map, checkout, in_use), std::back_inserter(moved));
  }
  return moved;
}

}  // namespace plumbline::host
