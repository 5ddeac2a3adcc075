#include "plumbcheck/effects/crash_runner.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

namespace plumbline::evidence {
namespace {

using namespace std::chrono_literals;

/// Each is killed at three times, and each kill runs the whole program.
constexpr std::size_t most_effects = 2'000;

/// Long enough for a program to start recording the effect, and too short for a lazy one to finish.
constexpr std::chrono::milliseconds soon = 10ms;

/// Each execution has a socket of its own, so that no call of an earlier one is taken for its.
Result<os::Descriptor> listen_in(const os::Path& folder) {
  const os::Descriptor opened(::open(folder.c_str(), O_PATH | O_CLOEXEC));
  // The folder's own path may be too long for an address.
  const std::string path = fmt::format("/proc/self/fd/{}/socket", opened.get());
  sockaddr_un address{AF_UNIX, {}};
  path.copy(std::data(address.sun_path), sizeof address.sun_path - 1);
  ::unlink(path.c_str());
  os::Descriptor socket(::socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0));
  if (socket.get() < 0 ||
      ::bind(socket.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0 ||
      ::listen(socket.get(), 128) != 0) {
    return os::file_error("make a socket in", folder, errno);
  }
  return socket;
}

/// Watches one execution. `os::Child` cannot wait for a socket as well as for its child.
class Watcher {
 public:
  Watcher(int child, os::Descriptor socket, os::Descriptor output,
          const std::optional<KillPoint>& point)
      : child_(child), socket_(std::move(socket)), output_(std::move(output)), point_(point) {}

  Result<Execution> watch(os::Clock::duration timeout) && {
    Result<> outcome;
    for (os::Deadline deadline = os::Clock::now() + timeout;
         outcome && os::Clock::now() < kill_at_ && !has_ended();) {
      std::array<pollfd, 2> watched = {{{socket_.get(), POLLIN, 0}, {output_.get(), POLLIN, 0}}};
      ::poll(watched.data(), watched.size(), 1);
      if (watched[1].revents != 0 && !read_output()) output_ = os::Descriptor();
      if (watched[0].revents != 0 && serve_call()) deadline = os::Clock::now() + timeout;
      if (os::Clock::now() > deadline) {
        outcome =
            refuse(Code::Timeout, "it hung: it made no effect, and did not end, within --timeout");
      }
      if (execution_.effects.size() > most_effects) {
        outcome = refuse(Code::Limit, "it made over 2000 effects");
      }
    }
    execution_.end.exit = os::end_group(child_);
    read_output();
    if (!outcome) {
      return refuse(outcome.error().code, outcome.error().message + execution_.end.last_words());
    }
    return std::move(execution_);
  }

 private:
  /// It is left unreaped, which keeps its group's id from being used again.
  [[nodiscard]] bool has_ended() const {
    siginfo_t about{};
    return ::waitid(P_PID, static_cast<id_t>(child_), &about, WEXITED | WNOHANG | WNOWAIT) != 0 ||
           about.si_pid != 0;
  }

  /// False at the output's end.
  bool read_output() {
    std::string block(std::size_t{1} << 16U, '\0');
    const ssize_t count = ::read(output_.get(), block.data(), block.size());
    std::string& kept = execution_.end.errors;
    kept.erase(0, kept.size() - std::min<std::size_t>(kept.size(), 1024));
    kept.append(block, 0, static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
    return count != 0;
  }

  /// False if the caller went away (PROTOCOL-15).
  bool serve_call() {
    os::Descriptor call(::accept4(socket_.get(), nullptr, nullptr, SOCK_CLOEXEC));
    std::string name(1024, '\0');
    pollfd said{call.get(), POLLIN, 0};
    const ssize_t count =
        ::poll(&said, 1, 1'000) == 1 ? ::read(call.get(), name.data(), name.size()) : 0;
    if (count <= 0) return false;
    name.resize(static_cast<std::size_t>(count));
    const bool is_it =
        point_ && name == point_->name &&
        std::cmp_equal(std::ranges::count(execution_.effects, name), point_->occurrence);
    // An effect that comes while a kill is due does not happen.
    const bool is_late =
        std::exchange(execution_.has_met_its_point, execution_.has_met_its_point || is_it);
    if (!is_late && (!is_it || point_->moment != Moment::Before)) {
      execution_.effects.push_back(name);
    }
    if (is_late || (is_it && point_->moment != Moment::Returned)) {
      kill_at_ = {};
      // Closing it now would fail the call, and the program might record that before it died.
      held_ = std::move(call);
    } else {
      ::send(call.get(), "1", 1, MSG_NOSIGNAL);
      if (is_it) kill_at_ = os::Clock::now() + soon;
    }
    return true;
  }

  int child_;
  os::Descriptor socket_;
  os::Descriptor output_;
  os::Descriptor held_;
  const std::optional<KillPoint>& point_;
  os::Deadline kill_at_ = os::Deadline::max();
  Execution execution_;
};

}  // namespace

Result<CrashRunner> CrashRunner::set_up(const os::Path& effect_program) {
  if (::access(effect_program.c_str(), X_OK) != 0) {
    return os::file_error("run", effect_program, errno);
  }
  auto folder = os::TemporaryFolder::create();
  if (!folder) return std::unexpected(folder.error());
  std::filesystem::create_directory(folder->path() / "state");
  std::filesystem::create_symlink(effect_program, folder->path() / "effect");
  return CrashRunner(std::move(*folder));
}

Result<Execution> CrashRunner::run(os::Command command, os::Clock::duration timeout,
                                   const std::optional<KillPoint>& point) const {
  auto socket = listen_in(folder());
  if (!socket) return std::unexpected(socket.error());
  std::array<int, 2> ends{-1, -1};
  if (::pipe2(ends.data(), O_CLOEXEC) != 0) {
    return os::file_error("make a pipe for", command.arguments.at(0), errno);
  }
  os::Descriptor output(ends[0]);
  os::Descriptor its_output(ends[1]);
  ::fcntl(output.get(), F_SETFL, O_NONBLOCK);
  const os::Descriptor nothing(::open("/dev/null", O_RDONLY | O_CLOEXEC));
  command.environment.insert(
      {{"PLUMBCHECK_STATE", folder() / "state"}, {"PLUMBCHECK_EFFECT", folder() / "effect"}});
  const auto child = os::spawn(command,
                               {{STDIN_FILENO, nothing.get()},
                                {STDOUT_FILENO, its_output.get()},
                                {STDERR_FILENO, its_output.get()}},
                               os::Group::Own);
  if (!child) return std::unexpected(child.error());
  its_output = os::Descriptor();
  return Watcher(*child, std::move(*socket), std::move(output), point).watch(timeout);
}

}  // namespace plumbline::evidence
