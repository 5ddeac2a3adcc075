// Starts a program, and stays the ancestor of every process that it starts, whatever their group or
// session. So it can stop or kill them all (PROTOCOL-15). process_tree.cpp is the other side.
//
// It does that too when plumbcheck dies, since its orders then end.
#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <string>
#include <vector>

#include <dirent.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "../keeper.h"

namespace plumbline::evidence::keeper {
namespace {

void tell(int descriptor, int number) { ::send(descriptor, &number, sizeof number, MSG_NOSIGNAL); }

/// 0 if it is gone, or is no process.
pid_t parent_of(const std::string& id) {
  std::array<char, 512> line{};
  const int file = ::open(("/proc/" + id + "/stat").c_str(), O_RDONLY);
  const bool is_read = ::read(file, line.data(), line.size() - 1) > 0;
  ::close(file);
  // As in "12 (a name) S 1", where the name may hold anything.
  const char* end_of_name = is_read ? std::strrchr(line.data(), ')') : nullptr;
  return end_of_name ? static_cast<pid_t>(std::strtol(end_of_name + 3, nullptr, 10)) : 0;
}

/// Each comes after its parent.
std::vector<pid_t> descendants() {
  std::multimap<pid_t, pid_t> children;
  if (DIR* all = ::opendir("/proc")) {
    while (const dirent* entry = ::readdir(all)) {
      const auto id = static_cast<pid_t>(std::strtol(std::data(entry->d_name), nullptr, 10));
      if (id > 0) children.emplace(parent_of(std::data(entry->d_name)), id);
    }
    ::closedir(all);
  }
  std::vector<pid_t> found = {::getpid()};
  for (std::size_t next = 0; next < found.size(); ++next) {
    while (const auto child = children.extract(found[next])) found.push_back(child.mapped());
  }
  found.erase(found.begin());
  return found;
}

/// Gives them, once no more have been born meanwhile.
std::vector<pid_t> stop_all() {
  std::vector<pid_t> stopped;
  for (auto now = descendants(); now != stopped; now = descendants()) {
    for (const pid_t one : now) ::kill(one, SIGSTOP);
    stopped = std::move(now);
  }
  return stopped;
}

/// Reports the program's end. False if no child is left.
bool reap(pid_t program) {
  int status = 0;
  pid_t ended = 0;
  while ((ended = ::waitpid(-1, &status, WNOHANG)) > 0) {
    if (ended == program) tell(orders, status);
  }
  return ended == 0;
}

void kill_all(pid_t program, pollfd& deaths) {
  // Bounded, since a process of another user's cannot be killed.
  for (int left = 1'000; left > 0 && reap(program); --left) {
    // Stopped first, so that none sees another die and acts on that.
    for (const pid_t one : stop_all()) ::kill(one, SIGKILL);
    signalfd_siginfo ignored{};
    while (reap(program) && ::poll(&deaths, 1, 10) == 1 &&
           ::read(deaths.fd, &ignored, sizeof ignored) > 0) {
    }
  }
}

[[noreturn]] void become_the_program(char** words) {
  tell(start, ::getpid());
  std::array<sock_filter, BPF_MAXINSNS> filter{};
  const ssize_t size = ::recv(start, filter.data(), sizeof filter, 0);
  if (size <= 0) ::_exit(127);
  const sock_fprog program{
      static_cast<unsigned short>(static_cast<std::size_t>(size) / sizeof filter[0]),
      filter.data()};
  if (program.len > 0 && (::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 ||
                          ::prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) != 0)) {
    tell(start, -errno);
  } else {
    ::execvp(words[0], words);
    tell(start, errno);
  }
  ::_exit(127);
}

void keep(char** words, pid_t group) {
  ::prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0);
  const pid_t program = ::fork();
  if (program == 0) {
    ::setpgid(0, group);
    become_the_program(words);
  }
  for (const int unused : {STDOUT_FILENO, STDERR_FILENO, start}) ::close(unused);
  sigset_t signals{};
  sigemptyset(&signals);
  sigaddset(&signals, SIGCHLD);
  ::sigprocmask(SIG_BLOCK, &signals, nullptr);
  std::array<pollfd, 2> watched = {{{orders, POLLIN, 0}, {::signalfd(-1, &signals, 0), POLLIN, 0}}};
  while (true) {
    reap(program);
    ::poll(watched.data(), watched.size(), -1);
    signalfd_siginfo ignored{};
    if (watched[1].revents != 0 && ::read(watched[1].fd, &ignored, sizeof ignored) > 0) continue;
    int signal = 0;
    if (::recv(orders, &signal, sizeof signal, 0) <= 0) break;
    for (const pid_t one : signal == SIGSTOP ? stop_all() : descendants()) ::kill(one, signal);
    tell(orders, done);
  }
  kill_all(program, watched[1]);
}

}  // namespace
}  // namespace plumbline::evidence::keeper

int main(int argc, char** argv) {
  using namespace plumbline::evidence::keeper;
  if (argc < 2 || ::fcntl(start, F_SETFD, FD_CLOEXEC) != 0 ||
      ::fcntl(orders, F_SETFD, FD_CLOEXEC) != 0) {
    std::fputs("only plumbcheck runs this\n", stderr);
    return 2;
  }
  // An interrupt of plumbcheck kills this process's group, so the program joins that and the keeper
  // leaves it. Not leading a group also keeps `setsid` from forking and returning at once.
  const pid_t group = ::getpid();
  if (::fork() == 0) {
    ::setpgid(0, 0);
    keep(argv + 1, group);
    return 0;
  }
  for (const int unused : {STDOUT_FILENO, STDERR_FILENO, start, orders}) ::close(unused);
  ::wait(nullptr);
  return 0;
}
