// Internal. Resolves many files at once (PLAYGROUND-19 and 27).
//
// A file may have moved to a skipped source that has no entry if that has its file name, or
// contains the first 16 bytes of one of its prompts.
#pragma once

#include "playground/host/listing.h"
#include "playground/host/sources.h"

namespace plumbline::host {

struct Deleted {
  playground::File entry;
  /// An earlier scan found it so.
  bool is_old_news;
};

struct ScanReport {
  /// One for each file.
  std::vector<playground::Outcome> outcomes;
  /// In order of path.
  std::vector<Deleted> deleted;
  /// The entries to store again.
  std::vector<playground::Slot> changed;
};

[[nodiscard]] ScanReport resolve_scan(Memory& memory, std::span<const playground::Scanned> files,
                                      const Sources& sources,
                                      const playground::OnPaired& on_progress);

}  // namespace plumbline::host
