// Internal. Locks that the kernel drops when their holder dies.
#pragma once

#include <cstdint>
#include <optional>

#include "os/file.h"

namespace plumbline::os {

/// Locks one of the 2^62 slots of a file or a folder until the descriptor is closed. Nothing if it
/// is held, even by this process. Programs that this process starts do not inherit it. If the file
/// must be created, it gets the owner of `model`.
[[nodiscard]] Result<std::optional<Descriptor>> try_lock(const Path& path, std::uint64_t slot,
                                                         const Path& model);

/// Only looks: it takes no lock and creates no file.
[[nodiscard]] bool is_locked(const Path& path, std::uint64_t slot);

}  // namespace plumbline::os
