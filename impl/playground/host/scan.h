// Internal. Resolves many files at once (PLAYGROUND-19 and 27).
#pragma once

#include "playground/host/pairing.h"
#include "playground/host/sources.h"

namespace plumbline::host {

/// What became of one file.
struct Outcome {
  playground::Slot slot{};
  playground::Matches matches{};
  std::vector<playground::Prompt> removed{};
  /// Its entry's path before, if that was another.
  std::optional<std::string> was{};
  bool was_cut_short = false;
  /// A copy, since saving takes in other processes' changes to the map.
  playground::File entry{};
};

struct Deleted {
  playground::File entry;
  /// An earlier scan found it so.
  bool is_old_news;
};

struct ScanReport {
  /// One for each file.
  std::vector<Outcome> outcomes;
  /// In order of path.
  std::vector<Deleted> deleted;
  /// The entries to store again.
  std::vector<playground::Slot> changed;
};

[[nodiscard]] ScanReport resolve_scan(Memory& memory, std::span<const Scanned> files,
                                      const Sources& sources, const OnPaired& on_progress);

}  // namespace plumbline::host
