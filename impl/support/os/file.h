// Internal. Whole files, and the few other things that Plumbline asks of a file system.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "plumbline/error.h"

namespace plumbline::os {

using Path = std::filesystem::path;

/// `FileNotFound`, `Limit` or `Io`, as "cannot <action> '<path>': <the system's reason>".
[[nodiscard]] std::unexpected<Error> file_error(std::string_view action, const Path& path,
                                                int error_number);

/// Absolute, with links resolved as far as the path exists.
[[nodiscard]] Path real_path(const Path& path);

/// Where a write would land: through every link, even one that dangles, and past each "..", even
/// after a folder that is missing. It stops at a descriptor, which is more than a name for a file.
[[nodiscard]] Path destination(const Path& given);

/// The file that SQLite or a flow would keep this one beside, going by its name; or else itself.
[[nodiscard]] Path main_file_of(const Path& path);

/// `Usage` if it starts with a `~` or a variable, which would become a folder of that name.
[[nodiscard]] Result<> check_expanded(const Path& path);

/// Owns a file descriptor.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  [[nodiscard]] int get() const { return number_; }

 private:
  int number_;
};

/// Reads a file or a pipe. More than `most_bytes` is `Limit`, found without holding the rest.
[[nodiscard]] Result<std::string> read_file(const Path& path, std::size_t most_bytes);

/// Reads a file that a person saved, as UTF-8 with no BOM.
[[nodiscard]] Result<std::string> read_text(const Path& path, std::size_t most_bytes);

enum class IfExists : std::uint8_t { Replace, Refuse };

/// CLI-6. Creates or replaces a file, and its folders, so that it survives a loss of power. A
/// reader sees the old bytes or the new, whole. It keeps its mode. A link is followed. A pipe, a
/// device or a stream such as /dev/stdout is written to where it stands. A store is refused.
/// It is no more readable than `original`, if that is given.
[[nodiscard]] Result<> write_file(const Path& given, std::string_view bytes,
                                  IfExists if_exists = IfExists::Replace,
                                  const Path& original = {});

/// Whether `write_file(given)` would replace `file`, or one that SQLite or a flow keeps beside it.
[[nodiscard]] bool is_or_is_beside(const Path& given, const Path& file);

/// A new file that only grows. What `append` has accepted survives the process being killed.
class AppendFile {
 public:
  /// Creates its folders too. Refuses if the file exists.
  static Result<AppendFile> create(const Path& path);
  Result<> append(std::string_view bytes);
  /// Makes the file and its name survive a loss of power.
  Result<> sync();

 private:
  AppendFile(Descriptor file, Path path) : file_(std::move(file)), path_(std::move(path)) {}
  Descriptor file_;
  Path path_;
};

/// A private folder that is removed with this object.
class TemporaryFolder {
 public:
  static Result<TemporaryFolder> create();
  TemporaryFolder(TemporaryFolder&& other) noexcept = default;
  TemporaryFolder& operator=(TemporaryFolder&&) = delete;
  ~TemporaryFolder();

  [[nodiscard]] const Path& path() const { return *path_; }

 private:
  explicit TemporaryFolder(const Path& path);
  /// Apart, so that a move leaves the text where an interrupt will look for it.
  std::unique_ptr<const Path> path_;
};

/// The running program, with links resolved.
[[nodiscard]] Result<Path> own_executable();

}  // namespace plumbline::os
