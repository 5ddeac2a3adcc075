#include "os/interrupt.h"

#include <array>
#include <atomic>
#include <csignal>

#include <sys/wait.h>
#include <unistd.h>

namespace plumbline::os {
namespace {

template <class T>
using Slots = std::array<std::atomic<T>, 64>;

Slots<int> watched_groups;
Slots<const char*> watched_folders;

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

/// CLI-4
void clean_up(int signal) {
  for (const std::atomic<int>& slot : watched_groups) {
    if (const int group = slot; group != 0) ::kill(-group, SIGKILL);
  }
  for (const std::atomic<const char*>& slot : watched_folders) {
    if (const char* path = slot) remove_folder(path);
  }
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

}  // namespace

void watch_group(int group) { replace_slot(watched_groups, 0, group); }
void forget_group(int group) { replace_slot(watched_groups, group, 0); }
void watch_folder(const char* path) { replace_slot<const char*>(watched_folders, nullptr, path); }
void forget_folder(const char* path) { replace_slot<const char*>(watched_folders, path, nullptr); }

void clean_up_on_interrupt() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    if (std::signal(signal, clean_up) == SIG_IGN) std::signal(signal, SIG_IGN);  // As under nohup.
  }
}

}  // namespace plumbline::os
