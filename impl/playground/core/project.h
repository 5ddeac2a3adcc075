// Internal. Gives the prompts of a whole project their ids, as `scan` and `serve` need them.
// See "Identity in a project" in spec/playground.md. These are values and pure functions.
#pragma once

#include "pairing.h"

namespace plumbline::playground {

/// What may be asked of the files that are not being resolved.
struct Disk {
  std::function<bool(const std::string& path)> is_gone;
  /// Whether the entry's file, which is there, is known to have no prompt with this text any more.
  std::function<bool(const File& entry, std::string_view content)> has_lost;
};

/// What becomes of one file.
struct Outcome {
  Slot slot{};
  /// Against its entry as that was. A prompt whose id was not there is `New`.
  Matches matches{};
  /// For a prompt that moved or came back, by its index, the path that had it.
  std::map<std::size_t, std::string> came_from{};
  /// Those that now have no place in any file.
  std::vector<Prompt> removed{};
  /// Its entry's path before, if that was another.
  std::optional<std::string> was{};
  bool is_new = false;
  bool was_cut_short = false;
  File entry{};
};

struct Resolution {
  /// One for each file.
  std::vector<Outcome> outcomes;
  /// The entries that change, of these files and of others, as they are to be.
  std::map<Slot, std::pair<File, Note>> changes;
  /// Those that lose their path to another entry.
  std::vector<Slot> displaced;
};

/// PLAYGROUND-26 and PLAYGROUND-29. The files' paths are distinct. It changes nothing, so an editor
/// may first ask which entry a file would be.
[[nodiscard]] Resolution resolve_project(const Map& map, const Notes& notes,
                                         std::span<const Scanned> files, const Disk& disk, Time now,
                                         const std::function<std::string()>& fresh_id,
                                         const OnPaired& on_progress = {});

/// Makes the changes, and gives the entries to store again.
std::vector<Slot> carry_out(const Resolution& resolution, Map& map, Notes& notes, Time now);

}  // namespace plumbline::playground
