// Internal. Decides which entry each file is, for `scan` and `serve` (PLAYGROUND-26).
#pragma once

#include "playground/host/memory.h"

namespace plumbline::host {

struct Pairing {
  /// Nothing if the file is new.
  std::optional<playground::FileMatch> match;
  /// Its work ran out (PLAYGROUND-28), so some of its prompts may be new only for that reason.
  bool was_cut_short = false;
};

/// Told how many files have their entry so far.
using OnPaired = std::function<void(std::size_t)>;

/// One for each file. Their paths are distinct, and no entry is given twice.
[[nodiscard]] std::vector<Pairing> pair_files(const playground::Map& map, const Notes& notes,
                                              std::span<const Scanned> files,
                                              const playground::Gone& gone,
                                              const OnPaired& on_progress = {});

}  // namespace plumbline::host
