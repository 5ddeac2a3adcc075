// Internal. Starts programs: every child of Plumbline is started by `spawn`.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "plumbline/error.h"

namespace plumbline::os {

struct Command {
  /// The program, which is looked for on PATH, then its arguments. No shell is involved.
  std::vector<std::string> arguments;
  /// Added to this process's environment.
  std::map<std::string, std::string> environment{};
  /// Empty for this process's own.
  std::string directory{};
  /// The entries of this process's environment that start so are not inherited.
  std::vector<std::string> hidden{};
};

struct Exit {
  int status = 0;
  int signal = 0;  ///< Not 0 if a signal ended it.
  bool timed_out = false;

  [[nodiscard]] bool succeeded() const { return status == 0 && signal == 0 && !timed_out; }
  /// Completes "it ...", as in "exited with status 3".
  [[nodiscard]] std::string describe() const;
};

/// For each of the child's descriptors, the one of this process that it is a copy of.
using Streams = std::map<int, int>;

/// No signal of a child's is blocked. With `Own` none is ignored either, and it leads a new
/// session. An interrupt then ends its group, until `end_group` has.
enum class Group : std::uint8_t { Shared, Own };

/// Gives the child's process id. `CommandFailed` and `Limit` mean that it certainly did not start.
///
/// It uses `posix_spawn`. libuv's way was turned down: it takes over the host's SIGCHLD, and would
/// undo `nohup` for a flow's commands.
[[nodiscard]] Result<int> spawn(const Command& command, const Streams& streams, Group group);

/// Waits for a child of this process to end. Nothing, with `errno` set, if that cannot be learnt.
[[nodiscard]] std::optional<Exit> wait_for(int child);

/// Kills the group of a child that has its own, and waits until all of it has ended.
Exit end_group(int child);

/// Quotes a word for `sh`, if it needs that. The result is one printable line, whatever the bytes.
[[nodiscard]] std::string shell_word(std::string_view word);

}  // namespace plumbline::os
