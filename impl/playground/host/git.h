// Internal. What is asked of git, so that the answers are its own.
#pragma once

#include <optional>
#include <set>

#include "os/file.h"

namespace plumbline::host {

[[nodiscard]] bool is_a_checkout(const os::Path& folder);

/// The nearest that is or holds this real path. Empty if there is none.
[[nodiscard]] os::Path checkout_of(os::Path path);

/// Whether two checkouts have a first commit in common.
[[nodiscard]] bool share_a_history(const os::Path& one, const os::Path& other);

/// What git does not ignore under a folder. It does not look inside another checkout.
class Unignored {
 public:
  /// `CommandFailed` if git cannot be run. A folder that is itself ignored is taken as if it were
  /// in no checkout, since someone has asked for it.
  [[nodiscard]] static Result<Unignored> under(const os::Path& folder);

  /// Whether it has this file, or anything in this folder.
  [[nodiscard]] bool has(const std::string& path) const;

 private:
  std::set<std::string> paths_;
};

}  // namespace plumbline::host
