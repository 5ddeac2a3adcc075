// Follows the calls that a program and its descendants make on one folder, and can hold any back.
//
// It uses ptrace, with a seccomp filter so that other calls cost nothing. A preloaded library would
// miss static programs, and a file system of our own would need the right to mount it. Seccomp's
// notifications give no results, and a signal would make a held write fail.
#pragma once

#include <deque>
#include <mutex>
#include <set>
#include <thread>

#include "plumbcheck/crash/system_calls.h"

namespace plumbline::evidence {

/// It is called on the tracer's thread. Calls on the folder are made one at a time, so that they
/// have an order.
class Watcher {
 public:
  explicit Watcher(os::Path watched) : folder(std::move(watched)) {}
  Watcher(const Watcher&) = delete;
  Watcher& operator=(const Watcher&) = delete;
  virtual ~Watcher() = default;

  // If one of these two gives false, the caller goes no further.
  virtual bool before(const FileCall& call) = 0;
  /// Only of a call that succeeded.
  virtual bool after(const FileCall& call, std::uint64_t result) = 0;
  /// Before a call on any other file.
  virtual void elsewhere(const FileCall& call) = 0;

  /// A real path.
  const os::Path folder;
};

/// Destroying it kills what it traces. So does the end of this process.
class Tracer {
 public:
  explicit Tracer(Watcher& watcher) : watcher_(watcher) {}
  Tracer(const Tracer&) = delete;
  Tracer& operator=(const Tracer&) = delete;
  ~Tracer();

  /// Call it once, before the process takes the filter. Gives 0, or the number of the error.
  [[nodiscard]] int attach(int process);

 private:
  void follow();
  void note(int thread, int status);
  void take_stop(int thread, int status);
  void enter(int thread);
  void leave(int thread);

  Watcher& watcher_;
  /// The thread whose call on the folder is under way, and those that wait for it.
  std::optional<std::pair<int, FileCall>> current_;
  std::deque<int> waiting_;
  /// For the next two.
  std::mutex mutex_;
  std::set<int> threads_;
  bool is_ending_ = false;
  std::thread follower_;
};

}  // namespace plumbline::evidence
