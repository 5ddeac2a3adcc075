#include "os/folder.h"

#include <cerrno>
#include <thread>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "plumbline/internal/text.h"

namespace plumbline::os {

/// LESSON-18
Result<LockedFolder> LockedFolder::lock(const Path& path, Disk& disk,
                                        std::chrono::milliseconds patience) {
  Descriptor folder(::open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (folder.get() < 0) return file_error("open the folder", path, errno);
  const auto deadline = std::chrono::steady_clock::now() + patience;
  while (::flock(folder.get(), LOCK_EX | LOCK_NB) != 0) {
    if (errno != EWOULDBLOCK) return file_error("lock", path, errno);
    if (std::chrono::steady_clock::now() > deadline) {
      return refuse(Code::Timeout, "another command holds " + text::quote_path(path.native()));
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  return LockedFolder(std::move(folder), path, disk);
}

/// LESSON-16
Result<> LockedFolder::check_replaceable(const Path& name) const {
  const Path path = path_ / name;
  if (::access(path_.c_str(), W_OK) != 0) return file_error("write in", path_, errno);
  struct stat status{};
  if (::stat(path.c_str(), &status) != 0) return {};
  // A rename needs no leave to write the file, but whoever took that away meant it.
  if (::access(path.c_str(), W_OK) != 0) return file_error("write", path, errno);
  if (status.st_nlink == 1) return {};
  return refuse(Code::HardLinked, text::quote_path(path.native()) +
                                      " has hard links, which would keep the old text; make them "
                                      "copies or symbolic links");
}

/// LESSON-16
Result<> LockedFolder::replace(const Path& name, std::string_view bytes) {
  const Path path = path_ / name;
  // One name will do under the lock, and so a killed writer's draft is cleared by the next.
  return disk_->replace(path, bytes, path_ / ".plumbline-draft", path);
}

Result<> LockedFolder::sync() { return disk_->sync_folder(path_); }

}  // namespace plumbline::os
