// Internal. Finds the source files to scan (PLAYGROUND-19).
#pragma once

#include <map>
#include <span>
#include <vector>

#include "os/file.h"

namespace plumbline::host {

struct Skipped {
  os::Path path;
  Error why;
};

struct Sources {
  /// Real paths, each once: in the order given, and then by name.
  std::vector<std::string> files;
  /// Those that were named, each with a final slash.
  std::vector<std::string> folders;
  /// The folders that could not be listed.
  std::vector<Skipped> skipped;
  /// How many sources in other languages were passed over, by extension.
  std::map<std::string, std::size_t> unread{};
};

[[nodiscard]] Result<Sources> list_sources(std::span<const std::string> paths,
                                           std::span<const std::string> excluded = {});

}  // namespace plumbline::host
