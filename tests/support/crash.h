// Crashes the real program with the simulator that `plumbcheck effects` ships (EVIDENCE-17).
//
//     expect_survival(trace(here.command(...)), [&](const Moment& moment) {
//       return looks_right(here, moment) ? "" : "what is wrong";
//     });
//
// A command's folder is the one that is watched.
#pragma once

#include <functional>

#include "os/command.h"
#include "plumbcheck/crash/disk_model.h"

namespace plumbline::support::crash {

struct Traced {
  os::Path folder;
  evidence::disk::Trace trace;
  /// The places in its calls at which an effect happened.
  std::vector<std::size_t> effects{};
};

/// Each write to the file `log` is an effect, and that file is left out of the model. It throws
/// unless the command succeeds, and unless replaying the calls gives just what is on the real disk.
[[nodiscard]] Traced trace(const os::Command& command);

/// What the world had seen at the crash.
struct Moment {
  std::size_t effects = 0;
  /// Whether the program had exited, and so acknowledged its work.
  bool has_exited = false;
};

/// Is called with the traced folder in one state. An empty text is no objection.
using Judge = std::function<std::string(const Moment&)>;

/// Has disks that a loss of power could leave judged, as many as the profile asks for, and fails
/// the test on an objection. It also fails it unless the judge does object once the syncs of files
/// are taken out of the trace, and once those of folders are.
void expect_survival(const Traced& traced, const Judge& judge);

/// Kills all of its processes just before its call on the folder with this number, from 1, and
/// counts a kill. False if it succeeded first; it throws if it failed.
[[nodiscard]] bool kill_before_call(const os::Command& command, std::size_t number);

/// All that the folder holds, as one text.
[[nodiscard]] std::string spelling_of(const os::Path& folder);

}  // namespace plumbline::support::crash
