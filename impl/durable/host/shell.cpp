#include "durable/host/shell.h"

#include <array>
#include <cerrno>
#include <set>

#include <fcntl.h>
#include <poll.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include "flow/host/commands_in_listing.h"

namespace plumbline::host {
namespace {

using durable::Step;

// Both scripts get the text as $1.

/// An alias that ends in a space has the next word expanded too, so this tells the runner of the
/// very words `exit 75`, and of no other way to that status. SIGURG is harmless to any process.
constexpr const char* reporting_exit_75 =
    R"(alias exit='exit ' 75='75$(kill -s URG $PPID 2>/dev/null)'; eval "set --; $1")";

/// Runs the script in $2. The `sh` that lacks pipefail is an older dash, so bash is made to read
/// no file of settings, expand no braces, and echo as dash does.
constexpr const char* with_pipefail =
    R"(command set -o pipefail 2>/dev/null || )"
    R"(exec bash --norc --posix -p +B -o pipefail -c "alias echo='echo -e'; $2" sh "$1"; eval "$2")";

bool may_have_a_pipe(std::string_view text) {
  for (auto at = text.find('|'); at != std::string_view::npos; at = text.find('|', at + 2)) {
    if (text.substr(at, 2) != "||") return true;
  }
  return false;
}

/// CHECKPOINT-19. Most texts need neither script, and cost less without.
os::Command in_shell(const Step& step) {
  const std::string text(step.command);
  os::Command shell{{"sh", "-c", "--", text}, {{"PLUMBLINE_STEP", step.path}}};
  if (step.verb != Step::Verb::Probe && may_have_a_pipe(text)) {
    shell.arguments = {"sh", "-c", with_pipefail, "sh", text, reporting_exit_75};
  } else if (step.has_an_effect() && text.contains("exit") && text.contains("75")) {
    shell.arguments = {"sh", "-c", reporting_exit_75, "sh", text};
  }
  shell.hidden = {std::string(variable_prefix), std::string(item_variable) + '='};
  if (!step.item.empty()) shell.environment[std::string(item_variable)] = step.item;
  for (std::size_t i = 0; i < step.names.size(); ++i) {
    shell.environment[std::string(variable_prefix) + step.names[i]] =
        std::to_string(step.values[i]);
  }
  return shell;
}

/// One command, from its start until nothing more can be learnt of it.
struct Waiter {
  const Mark& mark;
  os::Descriptor signals;
  /// A list's output, until that has ended.
  os::Descriptor pipe{};
  int child = 0;
  std::optional<os::Exit> exit{};
  int interrupt = 0;
  durable::Ending ending{};

  /// CHECKPOINT-36. A terminal has already sent its SIGINT to this process's group.
  void pass_on(int signal, bool is_from_a_terminal) const {
    std::set<int> all;
    if (!exit) all.insert(child);
    for (const Mark::Process& process : mark.processes()) all.insert(process.id);
    for (const int id : all) {
      if (!is_from_a_terminal || ::getpgid(id) != ::getpgrp()) ::kill(id, signal);
    }
  }

  void take_signals() {
    for (signalfd_siginfo info{}; ::read(signals.get(), &info, sizeof info) > 0;) {
      const auto signal = static_cast<int>(info.ssi_signo);
      if (signal == SIGURG) ending.came_to_exit_75 = true;
      if (signal == SIGURG || signal == SIGCHLD) continue;
      interrupt = signal;
      if (child != 0) pass_on(signal, signal == SIGINT && info.ssi_code == SI_KERNEL);
    }
  }

  void take_output() {
    std::array<char, 65536> block{};
    const ssize_t count = ::read(pipe.get(), block.data(), block.size());
    if (count > 0) ending.output.append(block.data(), static_cast<std::size_t>(count));
    const bool is_too_long = ending.output.size() > durable::max_list_bytes;
    if (count <= 0 || is_too_long) pipe = os::Descriptor();
    if (is_too_long) pass_on(SIGTERM, false);
  }

  /// A command that succeeded may leave a server. After an interrupt, no other may leave anything.
  [[nodiscard]] bool is_over() const {
    if (!exit) return false;
    return exit->succeeded() ? pipe.get() < 0 : interrupt == 0 || mark.processes().empty();
  }

  /// False, with `errno` set, if the command's end cannot be learnt.
  bool wait() {
    while (!is_over()) {
      std::array<pollfd, 2> watched = {{{signals.get(), POLLIN, 0}, {pipe.get(), POLLIN, 0}}};
      // No signal tells of the end of a process that is not a child.
      ::poll(watched.data(), watched.size(), exit && interrupt != 0 ? 20 : -1);
      if (watched[1].revents != 0) take_output();
      take_signals();
      siginfo_t ended{};
      if (exit) continue;
      if (::waitid(P_PID, static_cast<id_t>(child), &ended, WEXITED | WNOHANG | WNOWAIT) != 0) {
        return false;
      }
      if (ended.si_pid != 0) exit = os::wait_for(child);
    }
    take_signals();  // The shell may have sent one just before it ended.
    return true;
  }
};

Result<> start(Waiter& waiter, const Step& step, Output output) {
  waiter.take_signals();
  waiter.ending = {};
  if (waiter.interrupt != 0) return refuse(Code::CommandFailed, "the command was not started");
  std::array<int, 2> ends = {-1, -1};
  const bool is_a_list = step.verb == Step::Verb::List;
  if (waiter.signals.get() < 0 || (is_a_list && ::pipe2(ends.data(), O_CLOEXEC) != 0)) {
    return refuse(Code::CommandFailed, os::file_error("start", "sh", errno).error().message);
  }
  waiter.pipe = os::Descriptor(ends[0]);
  const os::Descriptor its_end(ends[1]);
  const int shared = output == Output::ToErrors ? STDERR_FILENO : STDOUT_FILENO;
  const auto child =
      waiter.mark.spawn(in_shell(step), {{STDOUT_FILENO, is_a_list ? ends[1] : shared}});
  waiter.child = child.value_or(0);
  return child ? Result<>() : std::unexpected(child.error());
}

}  // namespace

/// CHECKPOINT-36
Shell::Shell() {
  sigemptyset(&held_);
  for (const int signal : {SIGTERM, SIGINT, SIGHUP}) {
    struct sigaction action{};
    ::sigaction(signal, nullptr, &action);
    if (action.sa_handler != SIG_IGN) sigaddset(&held_, signal);
  }
  sigaddset(&held_, SIGCHLD);
  sigaddset(&held_, SIGURG);
  ::pthread_sigmask(SIG_BLOCK, &held_, &blocked_before_);
}

Shell::~Shell() { ::pthread_sigmask(SIG_SETMASK, &blocked_before_, nullptr); }

/// CHECKPOINT-19, CHECKPOINT-35 and CHECKPOINT-36
Result<durable::Ending> Shell::run(const Step& step, const Mark& mark, Output output) const {
  Waiter waiter{mark, os::Descriptor(::signalfd(-1, &held_, SFD_NONBLOCK | SFD_CLOEXEC))};
  Result<> done = start(waiter, step, output);
  if (done && !waiter.wait()) {
    done = refuse(Code::Io, os::file_error("wait for", "sh", errno).error().message);
  }
  if (waiter.interrupt != 0) std::ignore = std::raise(waiter.interrupt);  // It is still held.
  if (!done) return std::unexpected(done.error());
  const os::Exit exit = waiter.exit.value();
  waiter.ending.how = exit.describe();
  waiter.ending.status = exit.signal == 0 ? std::optional(exit.status) : std::nullopt;
  return std::move(waiter.ending);
}

}  // namespace plumbline::host
