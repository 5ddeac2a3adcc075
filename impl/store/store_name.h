// Internal. What is checked of a store's name, and of the files beside it, before SQLite sees it.
#pragma once

#include <sys/types.h>

#include "os/file.h"

namespace plumbline::host {

/// Refuses a name under which SQLite would lose something, or would take a store for a new one.
/// With `create`, it makes a missing file, empty, with at most this mode.
[[nodiscard]] Result<> prepare_file(const os::Path& path, bool create, mode_t mode);

/// Leaves a sign that outlasts the file's contents, where the file system allows.
void mark_as_used(const os::Path& path);

}  // namespace plumbline::host
