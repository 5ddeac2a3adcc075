// Internal. Looks at a store's bytes, and the files beside it, before SQLite acts on them.
//
// A store that was cut to nothing is known by an extended attribute that each writer leaves on it,
// or by its -lock file. A copy that lacks its write-ahead log is refused only if it holds nothing
// at all. If another process has such a store open, the log stays, and is emptied into the main
// file at each change.
#pragma once

#include <memory>

#include "os/file.h"
#include "os/interrupt.h"

struct sqlite3;

namespace plumbline::host {

/// How long to wait for another process (CHECKPOINT-15).
inline constexpr int patience_ms = 60'000;

inline constexpr std::string_view name_of_copy = "store";

/// No interrupt comes while it lives, so none leaves it behind.
struct PrivateCopy {
  os::Uninterrupted until_removed;
  Result<os::TemporaryFolder> folder = os::TemporaryFolder::create();
};

/// For a connection that has run nothing yet. It refuses a store that is beside another's
/// write-ahead log, or has plainly been parted from its own.
///
/// SQLite must write in order to read a store that has such a log, or whose writer was killed in a
/// commit. For a reader, such a store is copied to a private folder, which is returned, or else
/// null. A refusal's message is to follow the store's name.
[[nodiscard]] Result<std::unique_ptr<PrivateCopy>> inspect(sqlite3* connection, bool is_reader);

}  // namespace plumbline::host
