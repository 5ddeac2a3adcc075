// The resolver's memory, and how a file's prompts keep their ids in it.
// See "Matching files" in spec/playground.md. These are values and pure functions.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>

#include "plumbline/playground/match.h"

namespace plumbline::playground {

/// In any unit. It is only ever copied.
using Time = std::uint64_t;

struct Prompt {
  std::string id;
  std::string content;
  Time updated_at = 0;
  bool operator==(const Prompt&) const = default;
};

struct File {
  std::string id;
  std::string path;
  Time updated_at = 0;
  std::vector<Prompt> prompts{};
  bool operator==(const File&) const = default;
};

/// An entry's place in the order of addition.
enum class Slot : std::uint64_t {};

class Map {
 public:
  [[nodiscard]] const std::map<Slot, File>& files() const { return files_; }
  [[nodiscard]] std::optional<Slot> find(const std::string& path) const;

  /// Replaces what was in the slot, and removes any other entry at the file's path.
  void put(Slot slot, File file);

  bool operator==(const Map&) const = default;

  Time updated_at = 0;

 private:
  std::map<Slot, File> files_;
  std::map<std::string, Slot> by_path_;
};

/// Gives the entries whose paths no longer exist. Finding out is slow, so it is called only when
/// the entry at a file's own path will not do.
using Gone = std::function<const std::set<Slot>&(const Map&)>;

/// Asks about each entry's path, to make what a `Gone` gives.
[[nodiscard]] std::set<Slot> find_gone(const Map& map,
                                       const std::function<bool(const std::string&)>& is_gone);

struct FileMatch {
  Slot slot;
  Matches matches;
  Score score;
};

/// The candidate with the best score, if that is at least 0.4.
[[nodiscard]] std::optional<FileMatch> match_file_by_distance(const Map& map,
                                                              const std::string& path,
                                                              Contents prompts, const Gone& gone);

/// The entry that is this file, or nothing if it is new.
[[nodiscard]] std::optional<FileMatch> match_file(const Map& map, const std::string& path,
                                                  Contents prompts, const Gone& gone);

struct Resolved {
  Map map;
  Slot slot;
  Matches matches;
  /// The entry as it was, if there was one.
  std::optional<File> before;
  /// The slots to store again: none if nothing changed. An entry that was displaced is among them.
  std::vector<Slot> changed;
};

/// Brings the map up to date with a file. Move the map in, so that the cost is the file's alone.
[[nodiscard]] Resolved resolve_map(Map map, const std::string& path, Contents prompts,
                                   const Gone& gone, Time now,
                                   const std::function<std::string()>& fresh_id);

/// The same, for a host that has its own way to tell which entry the file is. With nothing found,
/// the file is new, and takes the place of any entry at its path.
[[nodiscard]] Resolved resolve_match(Map map, const std::string& path, Contents prompts,
                                     std::optional<FileMatch> found, Time now,
                                     const std::function<std::string()>& fresh_id);

}  // namespace plumbline::playground
