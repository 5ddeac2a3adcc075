// Internal. Runs a step's command, and passes interrupts on to it.
#pragma once

#include <csignal>

#include "durable/core/ending.h"
#include "durable/core/walk.h"
#include "durable/host/mark.h"

namespace plumbline::host {

enum class Output : std::uint8_t { Shared, ToErrors };

/// While one lives, SIGTERM, SIGINT and SIGHUP wait, so that a step's outcome can be stored. One
/// that came meanwhile then has its usual effect (CHECKPOINT-36). For a process with one thread.
class Shell {
 public:
  Shell();
  Shell(const Shell&) = delete;
  Shell& operator=(const Shell&) = delete;
  ~Shell();

  /// With this process's streams and folder, and no deadline. It refuses as `os::spawn` does, or
  /// with `Io` if the command's end is not known.
  [[nodiscard]] Result<durable::Ending> run(const durable::Step& step, const Mark& mark,
                                            Output output) const;

 private:
  sigset_t held_{};
  sigset_t blocked_before_{};
};

}  // namespace plumbline::host
