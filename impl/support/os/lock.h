// Internal. Locks that the kernel drops when their holder dies.
#pragma once

#include <cstdint>
#include <optional>

#include "os/file.h"

namespace plumbline::os {

/// Locks one of a file's 2^62 slots until the descriptor is closed, and creates the file if need
/// be. Nothing if it is held, even by this process. Programs that this process starts do not
/// inherit it.
[[nodiscard]] Result<std::optional<Descriptor>> try_lock(const Path& path, std::uint64_t slot);

/// Only looks: it takes no lock and creates no file.
[[nodiscard]] bool is_locked(const Path& path, std::uint64_t slot);

}  // namespace plumbline::os
