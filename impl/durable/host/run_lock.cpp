#include "durable/host/run_lock.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <xxhash.h>

#include "durable/core/program.h"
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
Result<> check_no_runner(const os::Path& store, std::string_view id) {
  const os::Path file = lock_file(store);
  if (os::is_locked(file, slot_of(id)) ||
      os::is_locked(file.parent_path(), slot_in_folder(file, id))) {
    return busy(id);
  }
  return {};
}

/// A store keeps its inode when it is renamed, and a later one that is given the same inode was
/// born at another time.
Mark mark_of(const os::Path& store, std::string_view id, const durable::History& history) {
  struct statx file{};
  ::statx(AT_FDCWD, store.c_str(), 0, STATX_INO | STATX_BTIME, &file);
  const std::array<std::uint64_t, 4> parts = {file.stx_ino,
                                              static_cast<std::uint64_t>(file.stx_btime.tv_sec),
                                              file.stx_btime.tv_nsec, history.progress()};
  return {XXH64(parts.data(), sizeof parts, slot_of(id)) >> 2U, store, lock_file(store)};
}

/// CHECKPOINT-26
Result<> check_no_command(const os::Path& store, std::string_view id,
                          const durable::History& history) {
  if (!history.own.flow || is_finished(history)) return {};
  const Mark mark = mark_of(store, id, history);
  const std::vector<Mark::Process> alive = mark.processes();
  if (alive.empty() && !mark.is_locked()) return {};
  constexpr std::size_t most_named = 8;
  std::string named;
  for (const auto& [number, name] : std::span(alive).first(std::min(alive.size(), most_named))) {
    named += (named.empty() ? "process " : ", ") + std::to_string(number) + " (" +
             text::one_line(name) + ")";
  }
  return refuse(Code::RunBusy,
                "an unfinished step of " + text::quote(id) + " is still at work, in " +
                    (alive.empty() ? "a process that cannot be seen from here" : named) +
                    "\nWait for that to end, or end it. Only then can you tell what it did, so "
                    "run the flow again before you look.");
}

/// CHECKPOINT-26. A runner comes first, since it starts its command before it lets go.
Result<> check_idle(const os::Path& store, std::string_view id, const durable::History& history) {
  const Result<> alone = check_no_runner(store, id);
  const Result<> quiet = check_no_command(store, id, history);
  return quiet ? alone : quiet;
}

}  // namespace plumbline::host
