#include "os/privacy.h"

#include <cerrno>

#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "plumbline/internal/text.h"

namespace plumbline::os {
namespace {

/// It may shut out anyone but the owner, whatever the mode says.
bool has_access_list(const Path& path, const char* kind = "system.posix_acl_access") {
  return ::getxattr(path.c_str(), kind, nullptr, 0) > 0;
}

/// Whom the group bits of a file, or of a new one there, let in. -1 if that is not just one group.
gid_t group_of(const Path& file) {
  constexpr auto several = static_cast<gid_t>(-1);
  struct stat status{};
  if (::stat(file.c_str(), &status) == 0) return has_access_list(file) ? several : status.st_gid;
  if (has_access_list(file.parent_path(), "system.posix_acl_default")) return several;
  const bool is_inherited =
      ::stat(file.parent_path().c_str(), &status) == 0 && (status.st_mode & S_ISGID) != 0;
  return is_inherited ? status.st_gid : ::getegid();
}

/// `needed` is what others need of it: to read a file, or to pass through a folder.
mode_t mode_allowed_past(const Path& obstacle, mode_t needed, gid_t group) {
  struct stat status{};
  if (::stat(obstacle.c_str(), &status) != 0) return any_mode;
  if (has_access_list(obstacle)) return owner_only;
  const mode_t by_group = (status.st_mode & (needed << 3U)) != 0 ? S_IRWXG : 0;
  const mode_t by_others = (status.st_mode & needed) != 0 ? S_IRWXO : 0;
  if (status.st_gid == group) return owner_only | by_group | by_others;
  // A member of either group may be in the other, or not.
  return by_group != 0 && by_others != 0 ? any_mode : owner_only;
}

}  // namespace

/// CHECKPOINT-37
mode_t mode_allowed_by(const Path& original, const Path& copy) {
  const Path real_copy = real_path(copy);
  const gid_t group = group_of(real_copy);
  mode_t allowed = mode_allowed_past(original, S_IROTH, group);
  // A folder that is above both guards both.
  for (Path folder = real_path(original).parent_path();
       folder.has_filename() && !real_copy.native().starts_with(folder.native() + '/');
       folder = folder.parent_path()) {
    allowed &= mode_allowed_past(folder, S_IXOTH, group);
  }
  return allowed;
}

/// CHECKPOINT-37
Result<> keep_as_private_as(const Path& original, const Path& copy) {
  struct stat status{};
  if (::stat(original.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return {};
  if (::stat(copy.c_str(), &status) != 0) return file_error("read", copy, errno);
  const mode_t kept = status.st_mode & mode_allowed_by(original, copy);
  if (kept == (status.st_mode & any_mode) || ::chmod(copy.c_str(), kept) == 0) return {};
  return refuse(Code::Io, text::quote_path(copy.native()) + " is more readable than " +
                              text::quote_path(original.native()) +
                              ", and only its owner can change that; use a file of your own, or "
                              "let the same users read both");
}

}  // namespace plumbline::os
