// Internal. What every command on lessons does first.
#pragma once

#include <map>
#include <string>

#include "os/file.h"

namespace plumbline::host {

inline constexpr std::size_t max_lesson_bytes = std::size_t{128} << 20U;

/// Finds the names that look like one that is missing. It lists each folder once.
class LookalikeNames {
 public:
  /// What to add to the message that `path` is missing, or empty.
  [[nodiscard]] std::string hint(const os::Path& path);
  /// Adds that to a `FileNotFound`.
  [[nodiscard]] Error explained(Error error, const os::Path& path);

 private:
  /// Each folder's names, by their loose form.
  std::map<os::Path, std::map<std::string, std::string>> folders_;
};

/// The path with links resolved, or `FileNotFound` unless it is a regular file.
[[nodiscard]] Result<os::Path> find_lesson(const os::Path& path);

/// Its bytes, BOM and all, or `Encoding` unless they are UTF-8 text.
[[nodiscard]] Result<std::string> read_lesson(const os::Path& path);

/// `Limit` if `read_lesson` would refuse this text for its size, once it was written.
[[nodiscard]] Result<> check_size(std::string_view text);

/// As UTF-8 with no BOM. A workbook is refused by name.
[[nodiscard]] Result<std::string> read_table_file(const os::Path& path);

}  // namespace plumbline::host
