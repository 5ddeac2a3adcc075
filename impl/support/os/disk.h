// Internal. Puts bytes on a disk: every file that Plumbline replaces is replaced here.
#pragma once

#include <functional>
#include <string_view>

#include <sys/stat.h>
#include <sys/types.h>

#include "os/privacy.h"

namespace plumbline::os {

/// Asked when all that is slow is done, just before a rename. A refusal calls the rename off.
using LastCheck = std::function<Result<>()>;

/// The system calls that put bytes on a disk. Tests derive from it to fail each in turn.
class Disk {
 public:
  virtual ~Disk() = default;
  virtual ssize_t write(int descriptor, std::string_view bytes);
  virtual int sync(int descriptor);
  virtual int rename(const Path& from, const Path& to);

  /// Goes on after a write that was partial or interrupted. False, with `errno` set, if one fails.
  [[nodiscard]] bool write_all(int descriptor, std::string_view bytes);

  /// Creates a file with the mode, owner, access list and extended attributes of `model`, if that
  /// exists, and does not sync it. Its mode has no bit that `most` lacks, nor one that would let in
  /// others because its group could not be kept. On failure the descriptor is negative, and `errno`
  /// is set.
  [[nodiscard]] Descriptor write_new(const Path& path, std::string_view bytes, const Path& model,
                                     mode_t most = any_mode);

  /// Writes and syncs `draft`, and renames it over `path`, so a reader sees the old bytes or the
  /// new, whole. The file is made as by `write_new`. No other writer may
  /// be using the name `draft`.
  [[nodiscard]] Result<> replace(const Path& path, std::string_view bytes, const Path& draft,
                                 const Path& model, mode_t most = any_mode,
                                 const LastCheck& last_check = {});

  /// Makes the names that were created, renamed or removed in a folder survive a loss of power.
  [[nodiscard]] Result<> sync_folder(const Path& folder);

  /// Creates a folder and those above it, and syncs the name of each that is new.
  [[nodiscard]] Result<> make_folders(const Path& folder);
};

/// Gives an open file the owner and group of `model`, as far as this user may.
void give_owner(int descriptor, const struct stat& model);

}  // namespace plumbline::os
