#include "os/lock.h"

#include <cerrno>

#include <fcntl.h>

#include "os/disk.h"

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

bool is_held_by_another(const Descriptor& file, std::uint64_t slot) {
  struct flock range = range_of(slot);
  return ::fcntl(file.get(), F_OFD_GETLK, &range) == 0 && range.l_type != F_UNLCK;
}

/// Whoever may write `model` may write it, even if root made it. Anyone may look at it.
Result<> create_like(const Path& path, const Path& model) {
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0644));
  if (file.get() < 0) return errno == EEXIST ? Result<>() : file_error("create", path, errno);
  if (struct stat status{}; ::stat(model.c_str(), &status) == 0) {
    give_owner(file.get(), status);
    ::fchmod(file.get(), (status.st_mode & 0666U) | 0644U);
  }
  return {};
}

}  // namespace

// CHECKPOINT-26. A classic POSIX lock would be dropped when the process closed any descriptor of
// the file.
Result<std::optional<Descriptor>> try_lock(const Path& path, std::uint64_t slot,
                                           const Path& model) {
  if (auto made = create_like(path, model); !made) return std::unexpected(made.error());
  struct flock range = range_of(slot);
  Descriptor file(::open(path.c_str(), O_RDWR | O_CLOEXEC));
  if (file.get() < 0 && (errno == EACCES || errno == EISDIR)) {
    // It is another user's, or a folder. A reader's lock will do, if nobody else turns out to have
    // one.
    file = Descriptor(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
    range.l_type = F_RDLCK;
  }
  if (file.get() < 0) return file_error("lock", path, errno);
  if (::fcntl(file.get(), F_OFD_SETLK, &range) != 0) {
    if (errno == EAGAIN || errno == EACCES) return std::nullopt;
    return file_error("lock", path, errno);
  }
  if (is_held_by_another(file, slot)) return std::nullopt;
  return file;
}

bool is_locked(const Path& path, std::uint64_t slot) {
  return is_held_by_another(Descriptor(::open(path.c_str(), O_RDONLY | O_CLOEXEC)), slot);
}

}  // namespace plumbline::os
