#include "os/folder.h"

#include <cerrno>
#include <fstream>
#include <thread>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "plumbline/internal/text.h"

namespace plumbline::os {
namespace {

/// It reads a block at a time, since the caller already holds the file twice.
bool file_holds(const Path& path, std::string_view bytes) {
  std::ifstream file(path, std::ios::binary);
  std::array<char, 65536> block{};
  while (file.read(block.data(), block.size()).gcount() > 0) {
    const std::string_view read(block.data(), static_cast<std::size_t>(file.gcount()));
    if (!bytes.starts_with(read)) return false;
    bytes.remove_prefix(read.size());
  }
  return bytes.empty();
}

}  // namespace

Stamp::Stamp(const Path& path) {
  if (struct stat status{}; ::lstat(path.c_str(), &status) == 0) {
    facts_ = {static_cast<std::int64_t>(status.st_dev), static_cast<std::int64_t>(status.st_ino),
              status.st_size, status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
  }
}

std::unexpected<Error> changed_meanwhile(const Path& path) {
  return refuse(Code::FileChanged, "another program changed " + text::quote_path(path.native()) +
                                       " meanwhile, so it is left alone; run the command again");
}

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

/// LESSON-16 and LESSON-18
Result<> LockedFolder::replace(const Path& name, const Stamp& stamp, std::string_view before,
                               std::string_view after) {
  const Path path = path_ / name;
  // One name will do under the lock, and so a killed writer's draft is cleared by the next.
  const Path draft = path_ / ".plumbline-draft";
  return disk_->replace(path, after, draft, path, any_mode, [&]() -> Result<> {
    std::error_code absent;
    const bool has_its_mode = std::filesystem::status(draft, absent).permissions() ==
                              std::filesystem::status(path, absent).permissions();
    // Two saves within one tick of the clock differ only in their bytes. The stamp goes last, since
    // it is quick.
    if (!file_holds(path, before) || Stamp(path) != stamp) return changed_meanwhile(path);
    if (has_its_mode) return {};
    return refuse(Code::Io, "a new " + text::quote_path(path.native()) +
                                " could not keep its group, which would change who may use it; "
                                "run the command as a member of that group");
  });
}

Result<> LockedFolder::sync() { return disk_->sync_folder(path_); }

}  // namespace plumbline::os
