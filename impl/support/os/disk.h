// Internal. Puts bytes on a disk: every file that Plumbline replaces is replaced here.
#pragma once

#include <string_view>

#include <sys/types.h>

#include "os/file.h"

namespace plumbline::os {

/// The system calls that put bytes on a disk. Tests derive from it to fail each in turn.
class Disk {
 public:
  virtual ~Disk() = default;
  virtual ssize_t write(int descriptor, std::string_view bytes);
  virtual int sync(int descriptor);
  virtual int rename(const Path& from, const Path& to);

  /// Goes on after a write that was partial or interrupted. False, with `errno` set, if one fails.
  [[nodiscard]] bool write_all(int descriptor, std::string_view bytes);

  /// Writes and syncs `draft`, and renames it over `path`, so a reader sees the old bytes or the
  /// new, whole. The file takes the mode and owner of `model`, if that exists. No other writer may
  /// be using the name `draft`.
  [[nodiscard]] Result<> replace(const Path& path, std::string_view bytes, const Path& draft,
                                 const Path& model);
};

}  // namespace plumbline::os
