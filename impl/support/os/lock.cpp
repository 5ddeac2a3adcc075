#include "os/lock.h"

#include <cerrno>

#include <fcntl.h>

namespace plumbline::os {
namespace {

/// One byte, which may lie far past the file's end.
struct flock range_of(std::uint64_t slot) {
  struct flock range{};
  range.l_type = F_WRLCK;
  range.l_whence = SEEK_SET;
  range.l_start = static_cast<off_t>(slot % (std::uint64_t{1} << 62U));
  range.l_len = 1;
  return range;
}

}  // namespace

// A classic POSIX lock would be dropped when the process closed any descriptor of the file.
Result<std::optional<Descriptor>> try_lock(const Path& path, std::uint64_t slot) {
  Descriptor file(::open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
  struct flock range = range_of(slot);
  if (file.get() < 0) return file_error("create", path, errno);
  if (::fcntl(file.get(), F_OFD_SETLK, &range) == 0) return file;
  if (errno == EAGAIN || errno == EACCES) return std::nullopt;
  return file_error("lock", path, errno);
}

bool is_locked(const Path& path, std::uint64_t slot) {
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  struct flock range = range_of(slot);
  return ::fcntl(file.get(), F_OFD_GETLK, &range) == 0 && range.l_type != F_UNLCK;
}

}  // namespace plumbline::os
