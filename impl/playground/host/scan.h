// Internal. Resolves many files at once (PLAYGROUND-19).
#pragma once

#include "playground/host/scanner.h"
#include "plumbline/playground/map.h"

namespace plumbline::host {

struct ScannedFile {
  std::filesystem::path path;
  std::vector<Literal> literals;
  /// The rest is filled in by resolving it.
  playground::File entry{};
  playground::Matches matches{};
  std::optional<playground::File> before{};

  [[nodiscard]] std::vector<playground::Prompt> removed() const;
};

/// Gives the slots that changed. `on_progress` is told how many files are done.
std::vector<playground::Slot> resolve_scan(playground::Map& map, std::span<ScannedFile> files,
                                           const std::function<void(std::size_t)>& on_progress);

}  // namespace plumbline::host
