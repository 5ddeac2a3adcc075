// Internal. Finds the processes that a command started, even once its runner is dead.
//
// A process can leave its group and session, clear its environment and close its descriptors. But
// it keeps its resource limits, which any user can read in /proc. So the mark is the soft limit on
// file locks, which Linux has not enforced since 2.4.25. The command also inherits a lock, which
// shows from another container, where its processes do not.
//
// A supervisor that adopts orphans was turned down: it can be killed too, and costs a fork.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "os/command.h"
#include "os/file.h"

namespace plumbline::host {

struct Mark {
  struct Process {
    int id;
    std::string name;
  };

  /// Below 2^62.
  std::uint64_t number;
  /// The store, and the file whose slot `number` is locked.
  os::Path store;
  os::Path lock_file;

  /// As `os::spawn`, in this process's group.
  [[nodiscard]] Result<int> spawn(const os::Command& command, os::Streams streams) const;

  /// Those that can be seen from here, and have not ended.
  [[nodiscard]] std::vector<Process> processes() const;
  [[nodiscard]] bool is_locked() const;
  [[nodiscard]] bool is_on_this_process() const;
};

}  // namespace plumbline::host
