#include "os/disk.h"

#include <cerrno>
#include <cstdio>
#include <optional>

#include <fcntl.h>
#include <linux/limits.h>
#include <linux/posix_acl.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

namespace plumbline::os {
namespace {

constexpr const char* access_list_name = "system.posix_acl_access";

/// What `getxattr` or `listxattr` gives. Empty if there is no such thing, and nothing on failure.
std::optional<std::string> attribute_bytes(const auto& fetch) {
  std::string bytes;
  ssize_t size = fetch(nullptr, 0);
  if (size > 0) {
    bytes.resize(XATTR_SIZE_MAX);  // It may have grown since.
    size = fetch(bytes.data(), bytes.size());
  }
  if (size >= 0) return bytes.substr(0, static_cast<std::size_t>(size));
  return errno == ENODATA || errno == ENOTSUP ? std::optional(std::string()) : std::nullopt;
}

std::optional<std::string> attribute_of(const Path& path, const char* name) {
  return attribute_bytes(
      [&](char* into, std::size_t room) { return ::getxattr(path.c_str(), name, into, room); });
}

/// All but the access list, and those that vouch for the old bytes (LESSON-16).
bool copy_attributes(const Path& model, int file) {
  const auto names = attribute_bytes(
      [&](char* into, std::size_t room) { return ::listxattr(model.c_str(), into, room); });
  if (!names) return false;
  for (std::size_t at = 0; at < names->size(); at = names->find('\0', at) + 1) {
    const std::string name = &(*names)[at];
    if (name == access_list_name || name == "security.capability" || name == "security.ima" ||
        name == "security.evm") {
      continue;
    }
    const auto value = attribute_of(model, name.c_str());
    if (value && ::fsetxattr(file, name.c_str(), value->data(), value->size(), 0) == 0) continue;
    // A copy may go where there are no attributes, and a security label is the system's to give.
    if (errno != ENOTSUP && !name.starts_with("security.")) return false;
  }
  return true;
}

/// Where an access list holds the rights of the entry with this tag. After a header of 4 bytes,
/// each entry has a tag in 2, rights in 2 and an id in 4, with the low byte first.
char* rights_in(std::string& list, char tag) {
  for (std::size_t at = 4; at + 8 <= list.size(); at += 8) {
    if (list[at] == tag) return &list[at + 2];
  }
  return nullptr;
}

/// At no moment does the file let in anyone whom the model shuts out (LESSON-16).
bool copy_access(const Path& model, const struct stat& old, mode_t most, int file) {
  auto list = attribute_of(model, access_list_name);
  struct stat now{};
  if (!list || ::fstat(file, &now) != 0) return false;
  mode_t mode = old.st_mode & most;
  // With a list, the mode's group bits are only a mask over the entries.
  mode_t group = (mode >> 3U) & 7U;
  if (const char* own = rights_in(*list, ACL_GROUP_OBJ)) group &= static_cast<unsigned char>(*own);
  if (now.st_gid != old.st_gid && group != (mode & 7U)) mode &= owner_only | ((group & mode) * 011);

  if (char* mask = rights_in(*list, ACL_MASK)) *mask = static_cast<char>((mode >> 3U) & 7U);
  if (char* others = rights_in(*list, ACL_OTHER)) *others = static_cast<char>(mode & 7U);
  // With no list of the model's, the file must lose the one that its folder gave it.
  const int failed = list->empty()
                         ? ::fremovexattr(file, access_list_name)
                         : ::fsetxattr(file, access_list_name, list->data(), list->size(), 0);
  return (failed == 0 || errno == ENODATA || errno == ENOTSUP) && ::fchmod(file, mode) == 0;
}

}  // namespace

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
  const bool is_alike =
      copy_attributes(model, file.get()) && copy_access(model, old, most, file.get());
  return is_alike ? std::move(file) : Descriptor();
}

/// CLI-6 and LESSON-16
Result<> Disk::replace(const Path& path, std::string_view bytes, const Path& draft,
                       const Path& model, mode_t most, const LastCheck& last_check) {
  ::unlink(draft.c_str());  // Left by a writer that was killed.
  const Descriptor file = write_new(draft, bytes, model, most);
  Result<> done;
  if (file.get() < 0 || sync(file.get()) != 0) done = file_error("write", path, errno);
  if (done && last_check) done = last_check();
  if (done && rename(draft, path) != 0) done = file_error("write", path, errno);
  if (!done) ::unlink(draft.c_str());
  return done;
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
