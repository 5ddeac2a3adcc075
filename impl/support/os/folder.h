// Internal. Replaces users' files atomically, under a lock (LESSON-16 to 18).
#pragma once

#include <array>
#include <chrono>
#include <string_view>

#include "os/disk.h"

namespace plumbline::os {

/// What a file was like when this was made. Make it before reading the file.
class Stamp {
 public:
  explicit Stamp(const Path& path);
  bool operator==(const Stamp&) const = default;

 private:
  /// Its device, inode and size, and when it or its status last changed. Zeros if it is not there.
  std::array<std::int64_t, 5> facts_{};
};

/// `FileChanged`, for a file that another program saved.
[[nodiscard]] std::unexpected<Error> changed_meanwhile(const Path& path);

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

  /// Replaces a file that had this stamp and held `before`, with one made as by `Disk::write_new`.
  /// Other programs ignore the lock, so it is `FileChanged` if the file is no longer so. After a
  /// failure the file is as it was.
  [[nodiscard]] Result<> replace(const Path& name, const Stamp& stamp, std::string_view before,
                                 std::string_view after);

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
