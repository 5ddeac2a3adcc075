// Internal. Finds the ids that prompts had before they moved, or went away (PLAYGROUND-29).
#pragma once

#include <unordered_set>

#include "project.h"

namespace plumbline::playground {

struct Claims {
  struct Claim {
    std::string id;
    /// Of the entry that had it, or remembered it.
    std::string path;
  };

  /// By file, and then by prompt.
  std::map<std::size_t, std::map<std::size_t, Claim>> made;
  std::unordered_set<std::string> taken;
  /// The entries that have one of those ids.
  std::set<Slot> givers;
};

/// `pairings` has each file's entry, and its first matches.
[[nodiscard]] Claims claim_ids(const Map& map, const Notes& notes, std::span<const Scanned> files,
                               std::span<const Pairing> pairings, const Disk& disk);

}  // namespace plumbline::playground
