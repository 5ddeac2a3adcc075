#include "checkpoint/host/run_lock.h"

#include <xxhash.h>

#include "os/lock.h"
#include "plumbline/internal/text.h"

namespace plumbline::host {
namespace {

/// Not the store itself: closing a descriptor of that would drop SQLite's own locks.
os::Path lock_file(const os::Path& store) {
  std::error_code error;
  const os::Path real = std::filesystem::canonical(store, error);
  return (error ? store : real).native() + "-lock";
}

/// Runners of different releases must agree on this.
std::uint64_t slot_of(std::string_view id) { return XXH64(id.data(), id.size(), 0); }

std::unexpected<Error> busy(std::string_view id) {
  return refuse(Code::RunBusy, "another process is running " + text::quote(id));
}

}  // namespace

Result<os::Descriptor> lock_run(const os::Path& store, std::string_view id) {
  auto lock = os::try_lock(lock_file(store), slot_of(id));
  if (!lock) return std::unexpected(lock.error());
  if (!*lock) return busy(id);
  return std::move(**lock);
}

Result<> check_idle(const os::Path& store, std::string_view id) {
  if (os::is_locked(lock_file(store), slot_of(id))) return busy(id);
  return {};
}

}  // namespace plumbline::host
