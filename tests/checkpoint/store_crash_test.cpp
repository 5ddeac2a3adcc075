// The store under a failing disk, and under many writers.
#include <sqlite3.h>
#include <unistd.h>

#include "support.h"
#include "support/disk.h"

namespace plumbline::checkpoint {
namespace {

using support::Disk;

Result<> complete(const std::string& path, const std::string& step) {
  auto store = Store::open(path);
  if (!store) return std::unexpected(store.error());
  return store->update("run", [&](Run& run) { return run.checkpoint.complete(step); });
}

std::vector<std::string> steps_in(const std::string& path) {
  const Run run = must(must(Store::open(path)).load("run")).value_or(Run{});
  return {run.checkpoint.steps().begin(), run.checkpoint.steps().end()};
}

/// Makes a change once for each of its writes and syncs, failing that one, or all from that one on.
void fail_each_call(const std::vector<std::string>& old_steps, bool disk_is_full) {
  // It spans several pages.
  const std::string step(4'096, 's');
  std::vector<std::string> new_steps = old_steps;
  new_steps.push_back(step);
  for (int failing = 0;; ++failing) {
    const support::Folder folder;
    const std::string path = folder / "runs.db";
    for (const std::string& old_step : old_steps) must(complete(path, old_step));
    Result<> outcome;
    {
      int call = -1;
      const Disk disk([&](Disk::Call kind, const auto& proceed) {
        ++call;
        if (disk_is_full) {
          return call >= failing && kind == Disk::Call::Write ? SQLITE_FULL : proceed();
        }
        return call == failing ? SQLITE_IOERR : proceed();
      });
      outcome = complete(path, step);
      if (failing == 0) ASSERT_FALSE(outcome) << "the fault was not reached";
      if (call < failing) return;
    }
    support::count_failed_calls(1);
    if (!outcome) ASSERT_THAT(outcome, IsRefused(Code::Io)) << failing;
    const auto steps = steps_in(path);
    ASSERT_TRUE(steps == new_steps || (!outcome && steps == old_steps)) << failing;
    must(complete(path, step));
    ASSERT_EQ(steps_in(path), new_steps);
  }
}

TEST(FailingDisk, EachFailedWriteOrSyncLeavesTheOldStateOrTheNew) {
  covers("CHECKPOINT-14");
  fail_each_call({}, false);
  fail_each_call({"old"}, false);
}

TEST(FailingDisk, DiskThatFillsAtAnyWriteLeavesTheOldStateOrTheNew) {
  covers("CHECKPOINT-14");
  fail_each_call({}, true);
  fail_each_call({"old"}, true);
}

TEST(Durability, ChangeIsSyncedBeforeItIsAcknowledgedEvenIfItRepeatsOne) {
  covers("CHECKPOINT-14");
  const support::Folder folder;
  std::vector<Disk::Call> calls;
  const Disk disk([&](Disk::Call kind, const auto& proceed) {
    calls.push_back(kind);
    return proceed();
  });
  Store store = must(Store::open(folder / "runs.db"));
  for (int i = 0; i < 2; ++i) {
    calls.clear();
    must(store.update("run", [](auto& run) { return run.checkpoint.complete("step"); }));
    ASSERT_THAT(calls, testing::Contains(Disk::Call::Write));
    EXPECT_EQ(calls.back(), Disk::Call::Sync);
  }
}

TEST(Writers, OneThatHasWaitedAMinuteGivesUp) {
  covers("CHECKPOINT-15");
  // Sleeps are counted instead of slept.
  static std::int64_t microseconds = 0;
  static sqlite3_vfs impatient = *sqlite3_vfs_find(nullptr);
  impatient.zName = "impatient";
  impatient.xSleep = [](sqlite3_vfs*, int more) { return microseconds += more, more; };
  const support::Folder folder;
  Store holder = must(Store::open(folder / "runs.db"));
  must(holder.update("run", [&](auto&) {
    sqlite3_vfs_register(&impatient, 1);
    EXPECT_THAT(complete(folder / "runs.db", "step"), IsRefused(Code::StoreBusy));
    sqlite3_vfs_unregister(&impatient);
    return Result<>();
  }));
  EXPECT_GE(microseconds, 60'000'000);
  EXPECT_THAT(steps_in(folder / "runs.db"), IsEmpty());
}

TEST(Writers, RacingToCreateAStoreLoseNoUpdate) {
  covers("CHECKPOINT-15");
  constexpr std::size_t writers = 8;
  constexpr std::size_t steps_each = 3;
  for (std::size_t round = support::by_profile(3, 20, 200); round > 0; --round) {
    const support::Folder folder;
    std::array<int, 2> gate{};
    ASSERT_EQ(::pipe(gate.data()), 0);
    std::array<pid_t, writers> children{};
    for (pid_t& child : children) {
      child = fork_to([&] {
        char ignored = 0;
        ::close(gate[1]);
        if (::read(gate[0], &ignored, 1) != 0) return 1;
        for (std::size_t i = 0; i < steps_each; ++i) {
          must(complete(folder / "runs.db", std::to_string(::getpid()) + "/" + std::to_string(i)));
        }
        return 0;
      });
    }
    for (const int end : gate) ::close(end);  // They all start now.
    for (const pid_t child : children) EXPECT_TRUE(os::wait_for(child).value().succeeded());
    support::count_cases(1);
    ASSERT_EQ(steps_in(folder / "runs.db").size(), writers * steps_each);
  }
}

}  // namespace
}  // namespace plumbline::checkpoint
