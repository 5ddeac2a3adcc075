// Files for tests and benchmarks. These throw, which fails the test that called them.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include "os/file.h"

namespace plumbline::support {

/// The value of a step that the test needs, and is not about.
template <class T, class E>
T must(std::expected<T, E> result) {
  if (!result) throw std::runtime_error(result.error().message);
  if constexpr (!std::is_void_v<T>) return std::move(*result);
}

/// The folder that holds bin/, libexec/ and share/.
[[nodiscard]] os::Path installation();

/// A path under the copy of spec/ that was built with this check.
[[nodiscard]] os::Path spec_path(const os::Path& relative);

[[nodiscard]] std::string contents(const os::Path& path);

/// A private folder, removed with this object.
class Folder {
 public:
  [[nodiscard]] const os::Path& path() const { return folder_.path(); }
  [[nodiscard]] std::string operator/(const os::Path& name) const { return path() / name; }

  /// Returns the file's path.
  std::string write(const os::Path& name, std::string_view bytes);

 private:
  os::TemporaryFolder folder_ = must(os::TemporaryFolder::create());
};

}  // namespace plumbline::support
