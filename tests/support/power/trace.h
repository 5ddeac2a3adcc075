// Runs a real program under strace, and gives its calls on one folder.
#pragma once

#include "os/command.h"
#include "support/power/disk_model.h"

namespace plumbline::support::power {

struct Trace {
  os::Path folder;
  /// Names that only the program's children write.
  std::set<std::string> outside;
  /// As they were before the first call. Those made later are here too, empty and with no name.
  Nodes start;
  std::vector<Call> calls;
};

/// The folder is the command's. It throws unless the command succeeds, and unless replaying the
/// calls gives just what is then on the real disk, which shows that none was missed.
[[nodiscard]] Trace trace(const os::Command& command, const std::set<std::string>& outside = {});

}  // namespace plumbline::support::power
