#include "os/disk.h"

#include <cerrno>
#include <cstdio>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace plumbline::os {

ssize_t Disk::write(int descriptor, std::string_view bytes) {
  return ::write(descriptor, bytes.data(), bytes.size());
}

int Disk::sync(int descriptor) { return ::fsync(descriptor); }

int Disk::rename(const Path& from, const Path& to) { return std::rename(from.c_str(), to.c_str()); }

bool Disk::write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(descriptor, bytes);
    if (count < 0 && errno != EINTR) return false;
    if (count > 0) bytes.remove_prefix(static_cast<std::size_t>(count));
  }
  return true;
}

Descriptor Disk::write_new(const Path& path, std::string_view bytes, const Path& model,
                           mode_t most) {
  struct stat old{};
  const bool has_model = ::stat(model.c_str(), &old) == 0;
  // It stays private until it has the mode of the file that it stands for.
  Descriptor file(::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                         has_model ? 0600 : 0666 & most));
  if (file.get() < 0 || !write_all(file.get(), bytes)) return Descriptor();
  if (!has_model) return file;
  give_owner(file.get(), old);
  return ::fchmod(file.get(), old.st_mode & most) == 0 ? std::move(file) : Descriptor();
}

/// CLI-6 and LESSON-16
Result<> Disk::replace(const Path& path, std::string_view bytes, const Path& draft,
                       const Path& model, mode_t most) {
  ::unlink(draft.c_str());  // Left by a writer that was killed.
  const Descriptor file = write_new(draft, bytes, model, most);
  if (file.get() >= 0 && sync(file.get()) == 0 && rename(draft, path) == 0) return {};
  const int error = errno;
  ::unlink(draft.c_str());
  return file_error("write", path, error);
}

Result<> Disk::sync_folder(const Path& folder) {
  const Descriptor opened(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (opened.get() >= 0 && sync(opened.get()) == 0) return {};
  return file_error("make the change safe from a loss of power in", folder, errno);
}

Result<> Disk::make_folders(const Path& folder) {
  if (auto expanded = check_expanded(folder / ""); !expanded) return expanded;
  Path above = ".";
  for (const Path& name : folder) {
    const Path next = above / name;
    if (std::error_code absent; !std::filesystem::is_directory(next, absent)) {
      // Another process that has just made it may not have synced it yet.
      if (::mkdir(next.c_str(), 0777) != 0 && errno != EEXIST) {
        return file_error("create the folder", folder, errno);
      }
      if (auto synced = sync_folder(above); !synced) return synced;
    }
    above = next;
  }
  return {};
}

void give_owner(int descriptor, const struct stat& model) {
  // Only root may give a file away, but any member may give it to its group.
  if (::fchown(descriptor, model.st_uid, model.st_gid) != 0) {
    std::ignore = ::fchown(descriptor, static_cast<uid_t>(-1), model.st_gid);
  }
}

}  // namespace plumbline::os
