// Writing the files that users name (CLI-6).
#include <array>
#include <cerrno>
#include <fstream>

#include <fcntl.h>
#include <unistd.h>

#include "os/disk.h"
#include "plumbline/internal/text.h"

namespace plumbline::os {
namespace {

namespace fs = std::filesystem;

/// Whether it is /proc/PID/fd/N, where /dev/stdout and its like lead.
bool names_a_descriptor(const Path& path) {
  return path.native().starts_with("/proc/") && path.parent_path().filename() == "fd";
}

/// One that cannot be read may be a store, so it is refused too.
Result<> check_no_database(const Path& path, const Path& given) {
  if (std::error_code absent; !fs::is_regular_file(path, absent)) return {};
  std::array<char, 16> start{};
  std::ifstream file(path, std::ios::binary);
  if (!file) return file_error("tell whether a store would be lost with", path, errno);
  file.read(start.data(), start.size());
  if (start != std::to_array("SQLite format 3")) return {};
  return refuse(Code::Usage, text::quote_path(given.native()) +
                                 " belongs to a store or another database; name another file");
}

/// CLI-6
Result<> write_to_stream(const Path& path, const Path& given, std::string_view bytes) {
  // Opening one of this process's descriptors anew would lose its place in the file.
  const bool is_own = path.parent_path() == real_path("/proc/self/fd");
  const Descriptor stream(is_own
                              ? ::dup(text::to_integer<int>(path.filename().native()).value_or(-1))
                              : ::open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
  Disk disk;
  const bool written = stream.get() >= 0 && disk.write_all(stream.get(), bytes) &&
                       (disk.sync(stream.get()) == 0 || errno == EINVAL);  // As a pipe says.
  return written ? Result<>() : file_error("write", given, errno);
}

}  // namespace

Path destination(const Path& given) {
  std::error_code error;
  Path path = fs::absolute(given, error);
  for (int hops = 0; hops < 40; ++hops) {
    const Path plain = (real_path(path.parent_path()) / path.filename()).lexically_normal();
    if (names_a_descriptor(plain)) return plain;
    const Path link = fs::read_symlink(plain, error);
    if (error && plain == path) break;
    path = error ? plain : plain.parent_path() / link;
  }
  return path;
}

Path main_file_of(const Path& path) {
  for (const std::string_view suffix : {"-journal", "-wal", "-shm", "-lock"}) {
    const std::string& name = path.native();
    if (name.ends_with(suffix)) return name.substr(0, name.size() - suffix.size());
  }
  return path;
}

bool is_or_is_beside(const Path& given, const Path& file) {
  const Path path = destination(given);
  const Path real = destination(file);
  std::error_code absent_is_different;
  return path == real || main_file_of(path) == real ||
         fs::equivalent(path, real, absent_is_different);
}

/// CLI-6
Result<> write_file(const Path& given, std::string_view bytes, IfExists if_exists,
                    const Path& original) {
  if (auto expanded = check_expanded(given); !expanded) return expanded;
  const Path path = destination(given);
  for (const Path& each : {path, main_file_of(path)}) {
    if (auto harmless = check_no_database(each, given); !harmless) return harmless;
  }
  std::error_code error;
  if (names_a_descriptor(path) || fs::is_other(path, error)) {
    return write_to_stream(path, given, bytes);
  }
  if (fs::is_symlink(path, error)) return file_error("write", given, ELOOP);
  if (!path.has_filename()) return file_error("write", given, EISDIR);
  if (if_exists == IfExists::Refuse && fs::exists(path, error)) {
    return file_error("create", given, EEXIST);
  }
  Disk disk;
  const Path folder = path.parent_path();
  Result<> done = disk.make_folders(folder);
  // There is no lock here, so each thread has a draft of its own.
  const Path draft = folder / (".plumbline-draft-" + std::to_string(::gettid()));
  const mode_t most = original.empty() ? any_mode : mode_allowed_by(original, path);
  if (done) done = disk.replace(path, bytes, draft, path, most);
  return done ? disk.sync_folder(folder) : done;
}

Result<AppendFile> AppendFile::create(const Path& path) {
  if (auto made = Disk().make_folders(path.parent_path()); !made) {
    return std::unexpected(made.error());
  }
  Descriptor file(::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_APPEND | O_CLOEXEC, 0666));
  if (file.get() < 0) return file_error("create", path, errno);
  return AppendFile(std::move(file), path);
}

Result<> AppendFile::append(std::string_view bytes) {
  return Disk().write_all(file_.get(), bytes) ? Result<>() : file_error("write", path_, errno);
}

Result<> AppendFile::sync() {
  if (::fsync(file_.get()) != 0) return file_error("sync", path_, errno);
  return Disk().sync_folder(("." / path_).parent_path());
}

}  // namespace plumbline::os
