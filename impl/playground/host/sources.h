// Internal. Finds the source files to scan, and reads them (PLAYGROUND-19).
#pragma once

#include "os/file.h"
#include "playground/host/memory.h"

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
};

[[nodiscard]] Result<Sources> list_sources(std::span<const std::string> paths);

/// Parses it, with the prompts of the entry at its path in mind.
[[nodiscard]] Result<Scanned> scan_text(const std::string& path, std::string_view text,
                                        const playground::Map& map,
                                        std::span<const std::string> own_words);

/// If the file is as it was, its prompts come from the memory, and have no spans.
[[nodiscard]] Result<Scanned> scan_file(const std::string& path, const Memory& memory,
                                        std::span<const std::string> own_words);

/// One that merely cannot be seen, as in a folder that may not be read, is not gone.
[[nodiscard]] bool is_gone(const std::string& path);

}  // namespace plumbline::host
