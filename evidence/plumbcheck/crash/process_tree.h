// A running program, with every process that it has started.
#pragma once

#include <memory>
#include <optional>

#include "os/process.h"
#include "plumbcheck/crash/tracer.h"

namespace plumbline::evidence {

/// Destroying it kills them all. Its input is empty. Use it from one thread.
class ProcessTree {
 public:
  /// `helpers` is the folder of plumbcheck-keeper. With a `watcher`, which must outlive it, it is
  /// traced. `CommandFailed` if it cannot start, and `Unsupported` if it may not be traced.
  [[nodiscard]] static Result<std::unique_ptr<ProcessTree>> start(const os::Path& helpers,
                                                                  os::Command command,
                                                                  Watcher* watcher);
  ProcessTree(const ProcessTree&) = delete;
  ProcessTree& operator=(const ProcessTree&) = delete;
  ~ProcessTree() { kill(); }

  /// When one of these can be read, call `take_news`. Each is -1 once it has ended.
  [[nodiscard]] std::array<int, 2> descriptors() const { return {orders_.get(), output_.get()}; }
  /// It does not wait.
  void take_news();

  /// Whether the program itself has. Others that it started may still run.
  [[nodiscard]] bool has_ended() const { return has_ended_; }
  /// Its `errors` have the end of all that it printed.
  [[nodiscard]] const os::Finished& end() const { return end_; }

  // Each of these returns once it is done to every process.
  void freeze();
  void thaw();
  void kill();

 private:
  ProcessTree() = default;
  Result<> let_start(const os::Descriptor& start, const std::string& name, Watcher* watcher);
  void signal_all(int signal);
  /// Waits for one message of the keeper's. False if that was its answer, or its end.
  bool hear();

  int group_ = 0;
  os::Descriptor orders_;
  os::Descriptor output_;
  std::unique_ptr<Tracer> tracer_;
  bool has_ended_ = false;
  os::Finished end_;
};

}  // namespace plumbline::evidence
