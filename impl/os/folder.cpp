#include "os/folder.h"

#include <cerrno>
#include <cstdio>
#include <thread>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "os/write_all.h"
#include "plumbline/internal/text.h"

namespace plumbline::os {
namespace {

/// Returns false, with `errno` set, if it fails.
bool write_draft(Disk& disk, const Path& draft, std::string_view bytes, const Path& model) {
  struct stat old{};
  const bool has_model = ::stat(model.c_str(), &old) == 0;
  // It stays private until it has the mode of the file that it stands for.
  const Descriptor file(
      ::open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, has_model ? 0600 : 0666));
  const auto some = [&](std::string_view rest) { return disk.write(file.get(), rest); };
  if (file.get() < 0 || !write_all(bytes, some)) return false;
  if (has_model) {
    // Only root may give a file away, but any member may give it to its group.
    if (::fchown(file.get(), old.st_uid, old.st_gid) != 0) {
      std::ignore = ::fchown(file.get(), static_cast<uid_t>(-1), old.st_gid);
    }
    if (::fchmod(file.get(), old.st_mode & 07777U) != 0) return false;
  }
  return disk.sync(file.get()) == 0;
}

}  // namespace

ssize_t Disk::write(int descriptor, std::string_view bytes) {
  return ::write(descriptor, bytes.data(), bytes.size());
}

int Disk::sync(int descriptor) { return ::fsync(descriptor); }

int Disk::rename(const Path& from, const Path& to) { return std::rename(from.c_str(), to.c_str()); }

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

Result<> LockedFolder::replace(const Path& name, std::string_view bytes, const Path& model) {
  const Path path = path_ / name;
  // One name will do under the lock, and so a killed writer's draft is cleared by the next.
  const Path draft = path_ / ".plumbline-draft";
  ::unlink(draft.c_str());
  if (write_draft(*disk_, draft, bytes, model.empty() ? path : model) &&
      disk_->rename(draft, path) == 0) {
    return {};
  }
  const int error = errno;
  ::unlink(draft.c_str());
  return file_error("write", path, error);
}

Result<> LockedFolder::sync() {
  if (disk_->sync(folder_.get()) == 0) return {};
  return file_error("make the change safe from a loss of power in", path_, errno);
}

}  // namespace plumbline::os
