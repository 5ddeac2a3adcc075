// Internal. What must not outlive an interrupted program (CLI-4).
#pragma once

#include <csignal>

namespace plumbline::os {

/// While one lives, in any thread, an interrupt waits. Hold it from before a child or a folder is
/// made until that is watched. Once an interrupt has come, making one never returns.
class Uninterrupted {
 public:
  Uninterrupted();
  Uninterrupted(const Uninterrupted&) = delete;
  Uninterrupted& operator=(const Uninterrupted&) = delete;
  ~Uninterrupted();

 private:
  sigset_t blocked_before_{};
};

// Each is a slot in a small table that a signal handler can read. Past its size, more are not
// watched.

void watch_group(int group);
void forget_group(int group);
/// The text must stay where it is until it is forgotten.
void watch_folder(const char* path);
void forget_folder(const char* path);

/// For a group that was killed: waits until its processes have let go of their files. A kill only
/// starts their end. A signal handler may call it.
void await_end_of_group(int group);

/// Makes SIGINT, SIGTERM, SIGHUP, SIGQUIT and SIGPIPE end those process groups and remove those
/// folders before they end this process. A terminal does not signal other groups. It replaces
/// handlers, so it is for `main` to call.
void clean_up_on_interrupt();

}  // namespace plumbline::os
