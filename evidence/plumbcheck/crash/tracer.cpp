#include "plumbcheck/crash/tracer.h"

#include <csignal>
#include <future>

#include <sys/ptrace.h>
#include <sys/wait.h>

namespace plumbline::evidence {
namespace {

__ptrace_syscall_info call_of(int thread) {
  __ptrace_syscall_info about{};
  ::ptrace(PTRACE_GET_SYSCALL_INFO, thread, sizeof about, &about);
  return about;
}

void resume(int thread, long signal = 0) { ::ptrace(PTRACE_CONT, thread, nullptr, signal); }

}  // namespace

int Tracer::attach(int process) {
  constexpr long options = PTRACE_O_TRACESECCOMP | PTRACE_O_TRACESYSGOOD | PTRACE_O_TRACECLONE |
                           PTRACE_O_TRACEFORK | PTRACE_O_TRACEVFORK | PTRACE_O_TRACEEXEC |
                           PTRACE_O_EXITKILL;
  std::promise<int> attached;
  std::future<int> error = attached.get_future();
  threads_.insert(process);
  // Only the thread that attached may trace.
  follower_ = std::thread([this, process, attached = std::move(attached)]() mutable {
    sigset_t all{};
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, nullptr);
    attached.set_value(::ptrace(PTRACE_SEIZE, process, nullptr, options) == 0 ? 0 : errno);
    follow();
  });
  return error.get();
}

Tracer::~Tracer() {
  {
    const std::scoped_lock lock(mutex_);
    is_ending_ = true;
    for (const int thread : threads_) ::kill(thread, SIGKILL);
  }
  if (follower_.joinable()) follower_.join();
}

void Tracer::follow() {
  int status = 0;
  for (int thread = 0; (thread = ::waitpid(-1, &status, __WALL | __WNOTHREAD)) > 0;) {
    note(thread, status);
    if (WIFSTOPPED(status)) take_stop(thread, status);
    if (current_ && current_->first == thread && !WIFSTOPPED(status)) current_.reset();
    for (; !current_ && !waiting_.empty(); waiting_.pop_front()) enter(waiting_.front());
  }
  const std::scoped_lock lock(mutex_);
  threads_.clear();
}

void Tracer::note(int thread, int status) {
  const std::scoped_lock lock(mutex_);
  if (unsigned long former = 0; status >> 16 == PTRACE_EVENT_EXEC) {
    // A thread that starts a program takes its process's id, and its own is free again.
    ::ptrace(PTRACE_GETEVENTMSG, thread, nullptr, &former);
    threads_.erase(static_cast<int>(former));
  }
  if (!WIFSTOPPED(status)) {
    threads_.erase(thread);
    return;
  }
  threads_.insert(thread);
  if (is_ending_) ::kill(thread, SIGKILL);
}

void Tracer::take_stop(int thread, int status) {
  const int signal = WSTOPSIG(status);
  const int event = status >> 16;
  if (current_ && current_->first == thread && signal != (SIGTRAP | 0x80)) current_.reset();
  if (event == PTRACE_EVENT_SECCOMP) {
    enter(thread);
  } else if (signal == (SIGTRAP | 0x80)) {
    leave(thread);
  } else if (event == PTRACE_EVENT_STOP && signal != SIGTRAP) {
    ::ptrace(PTRACE_LISTEN, thread, nullptr, nullptr);  // It stays stopped until SIGCONT.
  } else {
    resume(thread, event == 0 ? signal : 0);
  }
}

void Tracer::enter(int thread) {
  const __ptrace_syscall_info about = call_of(thread);
  if (about.op != PTRACE_SYSCALL_INFO_SECCOMP) return;  // It was killed as it waited.
  const auto call = decode_call(thread, about.seccomp.nr, about.seccomp.args);
  const bool is_watched =
      call && (call->kind == FileCall::Kind::SyncAll || is_within(call->path, watcher_.folder) ||
               (call->kind == FileCall::Kind::Rename && is_within(call->from, watcher_.folder)));
  if (!is_watched) {
    if (call) watcher_.elsewhere(*call);
    resume(thread);
  } else if (current_) {
    waiting_.push_back(thread);
  } else if (watcher_.before(*call)) {
    current_.emplace(thread, *call);
    ::ptrace(PTRACE_SYSCALL, thread, nullptr, nullptr);
  }
}

void Tracer::leave(int thread) {
  const auto left = std::exchange(current_, std::nullopt);
  const __ptrace_syscall_info about = call_of(thread);
  if (!left || about.op != PTRACE_SYSCALL_INFO_EXIT || about.exit.is_error != 0 ||
      watcher_.after(left->second, static_cast<std::uint64_t>(about.exit.rval))) {
    resume(thread);
  }
}

}  // namespace plumbline::evidence
