// Internal. Decides which entry each file of a project is (PLAYGROUND-26).
//
// Past 256 lines likeness is judged from a sample. Past 1,024 pairs a file meets only the entries
// that share its rarest words, lines and folder names.
#pragma once

#include "notes.h"

namespace plumbline::playground {

struct Pairing {
  /// Nothing if the file is new.
  std::optional<FileMatch> match;
  /// What is left of the file's work (PLAYGROUND-28). Below 0, prompts may be new for want of more.
  std::int64_t work = 2'000'000'000;
};

/// Told how many files have their entry so far.
using OnPaired = std::function<void(std::size_t)>;

/// One for each file. Their paths are distinct, and no entry is given twice.
[[nodiscard]] std::vector<Pairing> pair_files(const Map& map, const Notes& notes,
                                              std::span<const Scanned> files, const Gone& gone,
                                              const OnPaired& on_progress = {});

}  // namespace plumbline::playground
