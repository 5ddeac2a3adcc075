#include "os/file.h"

#include <array>
#include <cerrno>
#include <cstdlib>
#include <system_error>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "os/interrupt.h"
#include "plumbline/internal/text.h"

namespace plumbline::os {

/// CLI-5
std::unexpected<Error> file_error(std::string_view action, const Path& path, int error_number) {
  const Code code = error_number == ENAMETOOLONG ? Code::Limit : Code::Io;
  return refuse(error_number == ENOENT ? Code::FileNotFound : code,
                "cannot " + std::string(action) + " " + text::quote_path(path.native()) + ": " +
                    std::generic_category().message(error_number));
}

Path real_path(const Path& path) {
  std::error_code error;
  const Path absolute = std::filesystem::absolute(path, error);
  const Path real = std::filesystem::weakly_canonical(absolute, error);
  return error ? absolute.lexically_normal() : real;
}

/// CLI-6
Result<> check_expanded(const Path& path) {
  const std::string& name = path.native();
  const bool is_a_folder = name.contains('/') || name == "~";
  if (!is_a_folder || (name[0] != '~' && name[0] != '$')) return {};
  return refuse(Code::Usage,
                "no shell expanded the start of " + text::quote_path(name) +
                    "; write the folder in full, or put ./ before it if that is its name");
}

Descriptor::~Descriptor() {
  if (number_ >= 0) ::close(number_);
}

/// CLI-2
Result<std::string> read_file(const Path& path, std::size_t most_bytes) {
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  struct stat status{};
  if (file.get() < 0 || ::fstat(file.get(), &status) != 0) return file_error("read", path, errno);

  const auto too_large = [&] {
    return refuse(Code::Limit, text::quote_path(path.native()) + " is larger than the limit of " +
                                   std::to_string(most_bytes) + " bytes");
  };
  if (std::cmp_greater(status.st_size, most_bytes)) return too_large();
  std::string bytes;
  bytes.reserve(static_cast<std::size_t>(status.st_size));
  std::array<char, 65536> block{};
  while (true) {
    const ssize_t count = ::read(file.get(), block.data(), block.size());
    if (count == 0) return bytes;
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) return file_error("read", path, errno);
    // A pipe has no size to check beforehand.
    if (static_cast<std::size_t>(count) > most_bytes - bytes.size()) return too_large();
    bytes.append(block.data(), static_cast<std::size_t>(count));
  }
}

Result<std::string> read_text(const Path& path, std::size_t most_bytes) {
  auto bytes = read_file(path, most_bytes);
  if (!bytes) return bytes;
  auto decoded = text::decode(*bytes);
  if (!decoded) decoded.error().message.insert(0, text::quote_path(path.native()) + ": ");
  return decoded;
}

Result<TemporaryFolder> TemporaryFolder::create() {
  const Uninterrupted until_watched;
  std::error_code error;
  Path base = std::filesystem::temp_directory_path(error);
  if (error) base = "/tmp";
  std::string name = (std::filesystem::absolute(base, error) / "plumbline-XXXXXX").native();
  if (::mkdtemp(name.data()) == nullptr) return file_error("create a folder in", base, errno);
  return TemporaryFolder(name);
}

TemporaryFolder::TemporaryFolder(const Path& path) : path_(std::make_unique<const Path>(path)) {
  watch_folder(path_->c_str());
}

TemporaryFolder::~TemporaryFolder() {
  if (!path_) return;
  std::error_code ignored;
  std::filesystem::remove_all(*path_, ignored);
  forget_folder(path_->c_str());
}

Result<Path> own_executable() {
  const Path link = "/proc/self/exe";
  std::error_code error;
  Path path = std::filesystem::read_symlink(link, error);
  if (error) return file_error("read", link, error.value());
  return path;
}

}  // namespace plumbline::os
