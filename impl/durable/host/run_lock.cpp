#include "durable/host/run_lock.h"

#include <xxhash.h>

#include "os/lock.h"
#include "plumbline/internal/text.h"

namespace plumbline::host {
namespace {

/// Not the store itself: closing a descriptor of that would drop SQLite's own locks.
os::Path lock_file(const os::Path& store) { return os::real_path(store).native() + "-lock"; }

/// Runners of different releases must agree on this.
std::uint64_t slot_of(std::string_view id) { return XXH64(id.data(), id.size(), 0); }

std::unexpected<Error> busy(std::string_view id) {
  return refuse(Code::RunBusy, "another process is running " + text::quote(id));
}

std::uint64_t slot_in_folder(const os::Path& lock_file, std::string_view id) {
  const std::string name = lock_file.filename();
  return XXH64(name.data(), name.size(), slot_of(id));
}

}  // namespace

/// CHECKPOINT-26
Result<RunLock> lock_run(const os::Path& store, std::string_view id) {
  const os::Path file = lock_file(store);
  auto lock = os::try_lock(file, slot_of(id), store);
  if (!lock) return std::unexpected(lock.error());
  if (!*lock) return busy(id);
  auto in_folder = os::try_lock(file.parent_path(), slot_in_folder(file, id), store);
  if (!in_folder) return RunLock{std::move(**lock), os::Descriptor()};
  if (!*in_folder) return busy(id);
  return RunLock{std::move(**lock), std::move(**in_folder)};
}

/// CHECKPOINT-26
Result<> check_idle(const os::Path& store, std::string_view id) {
  const os::Path file = lock_file(store);
  if (os::is_locked(file, slot_of(id)) ||
      os::is_locked(file.parent_path(), slot_in_folder(file, id))) {
    return busy(id);
  }
  return {};
}

}  // namespace plumbline::host
