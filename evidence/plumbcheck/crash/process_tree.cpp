#include "plumbcheck/crash/process_tree.h"

#include <csignal>
#include <cstring>

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "plumbcheck/crash/keeper.h"
#include "plumbline/internal/text.h"

namespace plumbline::evidence {
namespace {

/// The second is the child's, and is above the numbers that it will be copied to.
std::array<os::Descriptor, 2> connected_ends(bool is_a_pipe) {
  std::array<int, 2> ends{-1, -1};
  std::ignore = is_a_pipe ? ::pipe2(ends.data(), O_CLOEXEC)
                          : ::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data());
  const os::Descriptor low(ends[1]);
  return {os::Descriptor(ends[0]),
          os::Descriptor(::fcntl(low.get(), F_DUPFD_CLOEXEC, keeper::orders + 1))};
}

std::optional<int> receive_number(const os::Descriptor& socket) {
  int number = 0;
  return ::recv(socket.get(), &number, sizeof number, 0) > 0 ? std::optional(number) : std::nullopt;
}

}  // namespace

Result<std::unique_ptr<ProcessTree>> ProcessTree::start(const os::Path& helpers,
                                                        os::Command command, Watcher* watcher) {
  const std::string name = command.arguments.at(0);
  command.arguments.insert(command.arguments.begin(), helpers / "plumbcheck-keeper");
  // LeakSanitizer traces its own process, and fails if another does.
  if (watcher) command.environment["LSAN_OPTIONS"] = "detect_leaks=0";
  std::unique_ptr<ProcessTree> tree(new ProcessTree());
  os::Descriptor start;
  {
    auto starts = connected_ends(false);
    auto orders = connected_ends(false);
    auto output = connected_ends(true);
    if (output[1].get() < 0) return os::file_error("make a pipe for", name, errno);
    const os::Descriptor nothing(::open("/dev/null", O_RDONLY | O_CLOEXEC));
    const auto child = os::spawn(command,
                                 {{STDIN_FILENO, nothing.get()},
                                  {STDOUT_FILENO, output[1].get()},
                                  {STDERR_FILENO, output[1].get()},
                                  {keeper::start, starts[1].get()},
                                  {keeper::orders, orders[1].get()}},
                                 os::Group::Own);
    if (!child) return std::unexpected(child.error());
    tree->group_ = *child;
    tree->orders_ = std::move(orders[0]);
    tree->output_ = std::move(output[0]);
    start = std::move(starts[0]);
  }
  ::fcntl(tree->output_.get(), F_SETFL, O_NONBLOCK);
  if (auto started = tree->let_start(start, name, watcher); !started) {
    return std::unexpected(started.error());
  }
  return tree;
}

Result<> ProcessTree::let_start(const os::Descriptor& start, const std::string& name,
                                Watcher* watcher) {
  const std::optional<int> program = receive_number(start);
  int error = program ? 0 : EAGAIN;
  if (program && watcher) {
    tracer_ = std::make_unique<Tracer>(*watcher);
    error = -tracer_->attach(*program);
  }
  if (error == 0) {
    const std::string filter = watcher ? seccomp_filter() : "-";
    ::send(start.get(), filter.data(), filter.size(), MSG_NOSIGNAL);
    error = receive_number(start).value_or(0);
  }
  if (error == 0) return {};
  const std::string why = std::generic_category().message(std::abs(error));
  if (error < 0) return refuse(Code::Unsupported, "this system does not allow tracing: " + why);
  return refuse(Code::CommandFailed, "cannot start " + text::quote_path(name) + ": " + why);
}

bool ProcessTree::hear() {
  const std::optional<int> status = receive_number(orders_);
  if (!status) orders_ = os::Descriptor();
  if (status == keeper::done) return false;
  if (!std::exchange(has_ended_, true)) {
    // With no status, something has killed the keeper.
    const int how = status.value_or(SIGKILL);
    end_.exit =
        WIFSIGNALED(how) ? os::Exit{.signal = WTERMSIG(how)} : os::Exit{.status = WEXITSTATUS(how)};
  }
  return status.has_value();
}

void ProcessTree::take_news() {
  if (pollfd said{orders_.get(), POLLIN, 0}; ::poll(&said, 1, 0) == 1) hear();
  std::array<char, 65536> block;  // As much as a pipe holds.
  const ssize_t count = ::read(output_.get(), block.data(), block.size());
  if (count == 0) output_ = os::Descriptor();
  if (count <= 0) return;
  std::string& kept = end_.errors;
  kept.append(block.data(), static_cast<std::size_t>(count));
  kept.erase(0, kept.size() - std::min<std::size_t>(kept.size(), 1024));
}

void ProcessTree::signal_all(int signal) {
  ::send(orders_.get(), &signal, sizeof signal, MSG_NOSIGNAL);
  while (hear()) {
  }
}

void ProcessTree::freeze() { signal_all(SIGSTOP); }
void ProcessTree::thaw() { signal_all(SIGCONT); }

/// PROTOCOL-15
void ProcessTree::kill() {
  if (group_ == 0) return;
  ::shutdown(orders_.get(), SHUT_WR);
  while (hear()) {
  }
  os::end_group(std::exchange(group_, 0));
  tracer_.reset();
  take_news();
}

}  // namespace plumbline::evidence
