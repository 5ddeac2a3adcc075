// Internal. Keeps a file from being more readable than the one that it is made from.
#pragma once

#include <sys/types.h>

#include "os/file.h"

namespace plumbline::os {

inline constexpr mode_t any_mode = 07777;
inline constexpr mode_t owner_only = 07700;

/// The bits of a mode that `copy`, which need not exist yet, may have. It is any, if there is no
/// such original.
[[nodiscard]] mode_t mode_allowed_by(const Path& original, const Path& copy);

/// Takes the other bits from `copy`. A pipe says nothing of who may read what it carries, so that
/// original changes nothing.
[[nodiscard]] Result<> keep_as_private_as(const Path& original, const Path& copy);

}  // namespace plumbline::os
