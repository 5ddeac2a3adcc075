// Internal. A write may take only some of its bytes, or be interrupted.
#pragma once

#include <cerrno>
#include <string_view>

#include <sys/types.h>

namespace plumbline::os {

/// Calls `write` with what is left, until nothing is. Returns false, with `errno` set, if it fails.
template <class Write>
[[nodiscard]] bool write_all(std::string_view bytes, Write write) {
  while (!bytes.empty()) {
    const ssize_t count = write(bytes);
    if (count < 0 && errno != EINTR) return false;
    if (count > 0) bytes.remove_prefix(static_cast<std::size_t>(count));
  }
  return true;
}

}  // namespace plumbline::os
