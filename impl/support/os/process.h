// Internal. Child processes, behind a blocking interface with deadlines.
#pragma once

#include <chrono>
#include <cstddef>
#include <memory>
#include <string>

#include "os/command.h"

namespace plumbline::os {

using Clock = std::chrono::steady_clock;
using Deadline = Clock::time_point;

/// At most the last `kept_bytes` of a stream are kept, so that a flood cannot exhaust memory.
inline constexpr std::size_t kept_bytes = std::size_t{64} << 20U;

struct Finished {
  Exit exit;
  std::string output;
  std::string errors;
  /// The start of its output was dropped.
  bool is_cut = false;

  /// The end of its errors, or else of its output, fit to follow a sentence: ", saying:" and a few
  /// lines. Empty if it said nothing.
  [[nodiscard]] std::string last_words() const;
};

/// A running program, in a process group of its own, with pipes for its three streams.
///
/// While its output is being read, only the last 64 KiB of its errors are kept.
/// Destroying it kills the whole group. Writing to a dead child raises no SIGPIPE. Use each from
/// one thread at a time.
class Child {
 public:
  /// `CommandFailed` if it cannot be started.
  static Result<Child> start(const Command& command);
  Child(Child&& other) noexcept;
  Child& operator=(Child&& other) noexcept;
  ~Child();

  /// Queues bytes for its input. They are sent while this process waits in a call below.
  void write(std::string bytes);

  /// Whether some of those bytes are still queued.
  [[nodiscard]] bool is_writing() const;

  /// The next line, without its end. `Timeout`; `Limit` if it is longer than `kept_bytes`; or
  /// `CommandFailed` if the child's output ended first.
  Result<std::string> read_line(Deadline deadline);

  /// Whatever output has come, waiting until the deadline only if none has, and only until its
  /// input has drained if that is being written. `CommandFailed` once the child or its output has
  /// ended.
  Result<std::string> read_some(Deadline deadline);

  /// Ends its input, and waits for it to exit. At the deadline it is killed. Either way, what it
  /// left running in its group is killed too.
  Finished finish(Deadline deadline);

  /// Kills its group at once, with its input still open.
  Finished kill();

 private:
  class State;
  explicit Child(std::unique_ptr<State> state);
  std::unique_ptr<State> state_;
};

/// Runs a command to its end, with `input` as its standard input.
[[nodiscard]] Result<Finished> run(const Command& command, Clock::duration timeout,
                                   std::string input = {});

}  // namespace plumbline::os
