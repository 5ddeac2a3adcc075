// The system calls that change files or make them durable, and what each one is about to do.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "os/file.h"

namespace plumbline::evidence {

struct FileCall {
  enum class Kind : std::uint8_t {
    Write,
    Resize,
    Attributes,  ///< Its mode or its times.
    Create,
    Remove,
    Link,  ///< `from` keeps its name.
    Rename,
    Map,  ///< It can then be written with no call.
    Sync,
    SyncAll,
  };
  Kind kind;
  /// Absolute, with no link on the way. Empty for `SyncAll`.
  os::Path path{};
  os::Path from{};
  /// Where the caller's descriptor is under /proc, if it gave one; otherwise `path`.
  os::Path handle{};
  /// Of a write that does not go to its descriptor's position.
  std::optional<std::uint64_t> offset{};

  [[nodiscard]] bool is_a_change() const { return kind <= Kind::Rename; }
  /// As "rename a.new to a", with paths from `folder`.
  [[nodiscard]] std::string describe(const os::Path& folder) const;
};

[[nodiscard]] bool is_within(const os::Path& path, const os::Path& folder);

/// The bytes of a filter that stops a process at those calls, and at no other.
[[nodiscard]] std::string seccomp_filter();

/// For a thread that is stopped at the start of a call. Nothing if it can only fail, or is not
/// about a file, a folder or a link that has a name.
[[nodiscard]] std::optional<FileCall> decode_call(int thread, std::uint64_t number,
                                                  std::span<const std::uint64_t, 6> arguments);

}  // namespace plumbline::evidence
