// Internal. Replaces users' files atomically, under a lock (LESSON-16 to 18).
#pragma once

#include <chrono>
#include <string_view>

#include "os/disk.h"

namespace plumbline::os {

/// A folder that no other `LockedFolder`, in any process, holds.
///
/// The lock is on the folder because a file's own would be lost when it is replaced, and a lock
/// file would be litter. The kernel drops it when its holder dies.
class LockedFolder {
 public:
  /// Waits for it, and is `Timeout` if that takes too long. `disk` must outlive the result.
  [[nodiscard]] static Result<LockedFolder> lock(
      const Path& path, Disk& disk, std::chrono::milliseconds patience = std::chrono::seconds(60));

  /// `HardLinked` or `Io` if `replace` would be refused for what the file or the folder is.
  [[nodiscard]] Result<> check_replaceable(const Path& name) const;

  /// Creates or replaces a file in this folder. After a failure it is as it was. It keeps its mode
  /// and owner.
  [[nodiscard]] Result<> replace(const Path& name, std::string_view bytes);

  /// Makes what `replace` did survive a loss of power.
  [[nodiscard]] Result<> sync();

 private:
  LockedFolder(Descriptor folder, Path path, Disk& disk)
      : folder_(std::move(folder)), path_(std::move(path)), disk_(&disk) {}

  Descriptor folder_;
  Path path_;
  Disk* disk_;
};

}  // namespace plumbline::os
