#include "store/store_name.h"

#include <array>
#include <cerrno>

#include <fcntl.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "os/disk.h"
#include "plumbline/internal/text.h"

namespace plumbline::host {
namespace {

namespace fs = std::filesystem;

constexpr const char* used_attribute = "user.plumbline.store";
/// SQLite takes 512 bytes, and adds "-journal".
constexpr std::size_t max_path_bytes = 504;
constexpr std::size_t max_name_bytes = 247;

std::unexpected<Error> bad_file(Code code, const os::Path& path, const std::string& what) {
  return refuse(code, text::quote_path(path.native()) + " " + what);
}

/// SQLite overwrites or deletes whatever has the name of its journal or its log.
Result<> check_neighbours(const os::Path& real) {
  for (const auto& [suffix, magic] :
       {std::pair("-journal", "\xD9\xD5\x05"), {"-wal", "\x37\x7F\x06"}}) {
    const os::Path beside = real.native() + suffix;
    const os::Descriptor file(::open(beside.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC));
    if (file.get() < 0 && errno == ENOENT) continue;
    // Until it is synced, a journal starts with zeros.
    std::array<char, 4> start{};
    if (file.get() < 0 || ::read(file.get(), start.data(), 3) < 0) {
      return os::file_error("read", beside, errno);
    }
    if (start == decltype(start){} || start.data() == std::string_view(magic)) continue;
    return bad_file(Code::Usage, beside,
                    "would be destroyed, since SQLite needs its name; rename it, or the store");
  }
  return {};
}

/// The signs are looked for before the size, since a creator leaves them only after its commit.
Result<> check_contents(const os::Path& path, const os::Path& real) {
  std::error_code error;
  const bool was_used = ::getxattr(path.c_str(), used_attribute, nullptr, 0) >= 0 ||
                        fs::exists(real.native() + "-lock", error);
  // SQLite would wait for ever on a pipe, and would take a file of one byte for an empty one.
  if (!fs::is_regular_file(path, error) || fs::file_size(path, error) == 1) {
    return bad_file(Code::NotAStore, path, "is not a store");
  }
  if (!was_used || fs::file_size(path, error) != 0) return {};
  return bad_file(Code::StoreDamaged, path,
                  "was a store, and has been cut to nothing\nRestore a backup under a new name. "
                  "To forget all that its runs did, and do it again, delete this file.");
}

Result<> create_empty(const os::Path& path, const os::Path& real, mode_t mode) {
  if (os::main_file_of(real) != real) {
    return bad_file(Code::Usage, path, "ends as the files beside a store do; choose another name");
  }
  if (auto made = os::Disk().make_folders(path.parent_path()); !made) return made;
  // That of a store which was deleted would make this one look as if it had been used.
  if (std::error_code absent; fs::file_size(real.native() + "-lock", absent) == 0) {
    fs::remove(real.native() + "-lock", absent);
  }
  const os::Descriptor file(
      ::open(real.c_str(), O_RDONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode & 0644U));
  return file.get() >= 0 || errno == EEXIST ? Result<>() : os::file_error("create", path, errno);
}

}  // namespace

/// CHECKPOINT-16
Result<> prepare_file(const os::Path& path, bool create, mode_t mode) {
  if (auto expanded = os::check_expanded(path); !expanded) return expanded;
  const os::Path real = os::destination(path);
  if (real.native().size() > max_path_bytes || real.filename().native().size() > max_name_bytes) {
    return bad_file(Code::Limit, path,
                    "has a full path of over 504 bytes, or a name of over 247, which SQLite cannot "
                    "open; keep the store at a shorter one");
  }
  std::error_code error;
  const fs::file_type type = fs::status(path, error).type();
  const bool is_new = create && type == fs::file_type::not_found;
  if (error && !is_new) return os::file_error("open", path, error.value());
  if (auto harmless = check_neighbours(real); !harmless) return harmless;
  return is_new ? create_empty(path, real, mode) : check_contents(path, real);
}

void mark_as_used(const os::Path& path) {
  ::setxattr(path.c_str(), used_attribute, "", 0, XATTR_CREATE);
}

}  // namespace plumbline::host
