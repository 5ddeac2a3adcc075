#include "os/interrupt.h"

#include <array>
#include <atomic>

#include <dirent.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include "plumbline/internal/text.h"

namespace plumbline::os {
namespace {

template <class T>
using Slots = std::array<std::atomic<T>, 64>;

Slots<int> watched_groups;
Slots<const char*> watched_folders;
std::atomic<int> uninterrupted_threads;
std::atomic<bool> is_interrupted;

template <class T>
void replace_slot(Slots<T>& slots, T from, T to) {
  for (std::atomic<T>& slot : slots) {
    if (T expected = from; slot.compare_exchange_strong(expected, to)) return;
  }
}

/// A handler may not allocate, so another program does it.
void remove_folder(const char* path) {
  const pid_t child = ::_Fork();
  if (child == 0) {
    ::execl("/bin/rm", "rm", "-rf", "--", path, nullptr);
    ::_exit(1);
  }
  if (child > 0) ::waitpid(child, nullptr, 0);
}

/// `kill` cannot tell, since it counts the dead that nobody has reaped. A process loses its working
/// folder just after its files are closed. It does not allocate.
bool has_live_member(int group) {
  const int all = ::open("/proc", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  alignas(dirent64) std::array<char, 8192> entries{};
  bool found = false;
  for (ssize_t size = 1; !found && size > 0;) {
    size = ::getdents64(all, entries.data(), entries.size());
    for (ssize_t at = 0; !found && at < size;) {
      const auto* entry = reinterpret_cast<const dirent64*>(entries.data() + at);
      at += entry->d_reclen;
      const auto id = text::to_integer<int>(std::data(entry->d_name));
      if (!id || ::getpgid(*id) != group) continue;
      const int process = ::openat(all, std::data(entry->d_name), O_PATH | O_CLOEXEC);
      found = ::faccessat(process, "cwd", F_OK, 0) == 0;
      ::close(process);
    }
  }
  ::close(all);
  return found;
}

void pause_a_millisecond() { ::poll(nullptr, 0, 1); }

/// CLI-4
void clean_up(int signal) {
  is_interrupted = true;
  while (uninterrupted_threads > 0) pause_a_millisecond();
  for (const std::atomic<int>& slot : watched_groups) {
    if (const int group = slot; group != 0) {
      ::kill(-group, SIGKILL);
      await_end_of_group(group);
    }
  }
  for (const std::atomic<const char*>& slot : watched_folders) {
    if (const char* path = slot) remove_folder(path);
  }
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

}  // namespace

Uninterrupted::Uninterrupted() {
  sigset_t all{};
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, &blocked_before_);
  ++uninterrupted_threads;
  if (!is_interrupted) return;
  --uninterrupted_threads;
  while (true) ::pause();  // Another thread is cleaning up, and then ends the process.
}

Uninterrupted::~Uninterrupted() {
  --uninterrupted_threads;
  pthread_sigmask(SIG_SETMASK, &blocked_before_, nullptr);
}

/// CLI-4
void await_end_of_group(int group) {
  // Bounded, since a process that waits for a broken disk cannot be ended.
  for (int left = 10'000; left > 0 && ::kill(-group, 0) == 0 && has_live_member(group); --left) {
    pause_a_millisecond();
  }
}

void watch_group(int group) { replace_slot(watched_groups, 0, group); }
void forget_group(int group) { replace_slot(watched_groups, group, 0); }
void watch_folder(const char* path) { replace_slot<const char*>(watched_folders, nullptr, path); }
void forget_folder(const char* path) { replace_slot<const char*>(watched_folders, path, nullptr); }

void clean_up_on_interrupt() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE}) {
    if (std::signal(signal, clean_up) == SIG_IGN) std::signal(signal, SIG_IGN);  // As under nohup.
  }
}

}  // namespace plumbline::os
