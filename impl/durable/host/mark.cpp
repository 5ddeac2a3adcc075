#include "durable/host/mark.h"

#include <fcntl.h>
#include <sys/resource.h>

#include "os/lock.h"
#include "plumbline/internal/text.h"

namespace plumbline::host {
namespace {

rlimit limit_on_locks() {
  rlimit limit{};
  ::getrlimit(RLIMIT_LOCKS, &limit);
  return limit;
}

/// Empty if the process has gone.
std::string about(const os::Path& process, const char* file) {
  return os::read_file(process / file, 1U << 16U).value_or("");
}

}  // namespace

/// CHECKPOINT-26. The child has both from its first moment, so no kill finds it unmarked.
Result<int> Mark::spawn(const os::Command& command, os::Streams streams) const {
  const auto lock = os::try_lock(lock_file, number, store);
  if (!lock) return refuse(Code::CommandFailed, lock.error().message);
  if (!*lock) return refuse(Code::CommandFailed, "another attempt at the step is under way");
  // Scripts have the descriptors up to 9 for their own use.
  const os::Descriptor inherited(::fcntl((*lock)->get(), F_DUPFD_CLOEXEC, 10));
  streams[inherited.get()] = inherited.get();

  const rlimit before = limit_on_locks();
  const rlimit marked{number, before.rlim_max};
  ::setrlimit(RLIMIT_LOCKS, &marked);
  auto child = os::spawn(command, streams, os::Group::Shared);
  ::setrlimit(RLIMIT_LOCKS, &before);
  return child;
}

/// CHECKPOINT-26
std::vector<Mark::Process> Mark::processes() const {
  const std::string spelt = ' ' + std::to_string(number) + ' ';
  std::vector<Process> found;
  std::error_code none_if_absent;
  for (const os::Path& each : std::filesystem::directory_iterator("/proc", none_if_absent)) {
    const auto id = text::to_integer<int>(each.filename().native());
    if (!id || !about(each, "limits").contains(spelt)) continue;
    // One that has ended stays listed until it is reaped, which in a container may be never.
    const std::string status = about(each, "status");
    if (status.contains("\nState:\tZ") && status.contains("\nThreads:\t1\n")) continue;
    const std::string name = about(each, "comm");
    if (!name.empty()) found.push_back({*id, name.substr(0, name.size() - 1)});
  }
  return found;
}

bool Mark::is_locked() const { return os::is_locked(lock_file, number); }

bool Mark::is_on_this_process() const { return limit_on_locks().rlim_cur == number; }

}  // namespace plumbline::host
