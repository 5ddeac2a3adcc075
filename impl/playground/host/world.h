// Internal. What the resolver is told of the real world: the time, fresh ids, and source files.
#pragma once

#include <span>
#include <vector>

#include "os/file.h"
#include "plumbline/playground/manager.h"

namespace plumbline::host {

struct Skipped {
  os::Path path;
  Error why;
};

/// Milliseconds since 1970, random ids, the scanner with UTF-16 offsets, and the file system.
/// A source that the scanner refuses is noted in `skipped`, if that is given.
[[nodiscard]] playground::Host real_host(std::optional<Skipped>* skipped = nullptr);

/// The real paths of the files named, and of the sources under the folders named: each once, in the
/// order given and then by name. A folder that cannot be listed is added to `skipped`.
[[nodiscard]] Result<std::vector<os::Path>> list_sources(std::span<const std::string> paths,
                                                         std::vector<Skipped>& skipped);

}  // namespace plumbline::host
