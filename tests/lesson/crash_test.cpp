// Fails, and dies at, each write, sync and rename in turn.
#include "support/crash.h"

#include <cerrno>
#include <fstream>

#include <unistd.h>

#include "lesson/host/edit_files.h"
#include "lesson/host/snapshot.h"
#include "support.h"

namespace plumbline::lesson {
namespace {

namespace fs = std::filesystem;

/// It writes a few bytes at a time, so that a fault can fall in the middle of a file.
class FaultyDisk : public os::Disk {
 public:
  explicit FaultyDisk(std::size_t at) : at_(at) {}

  ssize_t write(int descriptor, std::string_view bytes) override {
    return pass('w', [&] { return Disk::write(descriptor, bytes.substr(0, 24)); });
  }
  int sync(int descriptor) override {
    return static_cast<int>(pass('s', [&] { return Disk::sync(descriptor); }));
  }
  int rename(const os::Path& from, const os::Path& to) override {
    return static_cast<int>(pass('r', [&] { return Disk::rename(from, to); }));
  }

  std::string calls;

 private:
  ssize_t pass(char call, const std::function<ssize_t()>& proceed) {
    calls += call;
    if (calls.size() != at_) return proceed();
    errno = ENOSPC;
    return -1;
  }

  std::size_t at_;
};

os::Exit in_a_child(const std::function<int()>& work) {
  const pid_t child = ::fork();
  if (child == 0) ::_exit(work());
  return os::wait_for(child).value();
}

using Command = Result<> (*)(const Course&, os::Disk&);

Result<> edit(const Course& here, os::Disk& disk) {
  const auto report = must(edit_lessons(internal::read_table("u/a,2,22,6", {}), here.path(),
                                        host::Writing::ForReal, disk));
  return report.errors.total() == 0 ? Result<>() : std::unexpected(report.errors.listed[0].error);
}

Result<> snapshot(const Course& here, os::Disk& disk) {
  std::vector<host::Snapshot> taken;
  return take_snapshots(here / "s", {{here / "u/a"}}, host::IfTaken::Replace, disk, taken);
}

Result<> restore(const Course& here, os::Disk& disk) {
  const auto done = host::restore_lesson(here / "s", here / "u/a", {{{2, 2}}}, disk);
  return done ? Result<>() : std::unexpected(done.error());
}

/// The lesson holds `sums` and its copy `mended_sums`, so each command has something to change.
Course prepared() {
  Course here;
  os::Disk disk;
  here.write("u/a", mended_sums);
  must(snapshot(here, disk));
  here.write("u/a", sums);
  return here;
}

bool has_a_draft(const Course& here) {
  return std::ranges::any_of(here.state(),
                             [](const auto& file) { return file.first.contains("draft"); });
}

/// `fault` strikes once, and gives false if the command ended before that.
bool expect_old_or_new(Command command, const os::Path& target,
                       const std::function<bool(const Course&)>& fault) {
  const Course here = prepared();
  const std::string old_text = here.read(target);
  const std::string new_text(old_text == sums ? mended_sums : sums);
  const bool has_struck = fault(here);
  EXPECT_THAT(here.read(target), testing::AnyOf(old_text, new_text));
  os::Disk sound;
  if (here.read(target) == old_text) must(command(here, sound));  // So no lock was left.
  EXPECT_EQ(here.read(target), new_text);
  EXPECT_FALSE(has_a_draft(here));
  return has_struck;
}

/// `words` have the real program do what `command` does.
void expect_atomic(Command command, const std::vector<std::string>& words, const os::Path& target,
                   const std::string& order) {
  covers("LESSON-16", "LESSON-18");
  FaultyDisk counter(0);
  must(command(prepared(), counter));
  EXPECT_THAT(counter.calls, testing::MatchesRegex(order));
  support::measure("calls", static_cast<double>(counter.calls.size()));
  for (std::size_t at = 1; at <= counter.calls.size(); ++at) {
    SCOPED_TRACE("failed call " + std::to_string(at) + " of " + counter.calls);
    expect_old_or_new(command, target, [&](const Course& here) {
      FaultyDisk disk(at);
      EXPECT_THAT(command(here, disk), IsRefused(Code::Io));
      support::count_failed_calls(1);
      EXPECT_FALSE(has_a_draft(here));
      return true;
    });
  }
  std::size_t kills = 0;
  const auto kill = [&](const Course& here) {
    std::ofstream(here / "edits") << "u/a,2,22,6";
    return support::crash::kill_before_call(here.command(words), kills + 1);
  };
  while (expect_old_or_new(command, target, kill)) ++kills;
  EXPECT_GE(kills, 5U);
}

TEST(Faults, LeaveAnEditedLessonOldOrNew) {
  expect_atomic(edit, {"edit", "edits"}, "u/a", "ww+srs");
}

TEST(Faults, LeaveARestoredLessonOldOrNew) {
  expect_atomic(restore, {"restore", "s", "u/a", "2"}, "u/a", "ww+srs");
}

TEST(Faults, LeaveASnapshotOldOrNew) {
  expect_atomic(snapshot, {"snapshot", "s", "u/a", "--force"}, "s/u/a", "w{4,}ss(rs){2}");
}

TEST(Saves, ByAnotherProgramWhileADraftIsSyncedAreLeftAlone) {
  covers("LESSON-14", "LESSON-18");
  struct InterruptedDisk : os::Disk {
    int sync(int /*descriptor*/) override {
      if (save) std::exchange(save, {})();
      return 0;
    }
    std::function<void()> save;
  };
  using Save = void (*)(const os::Path&);
  const std::array<Save, 5> saves = {
      [](const os::Path& file) { std::ofstream(file, std::ios::app) << "more\n"; },
      [](const os::Path& file) {
        const auto time = fs::last_write_time(file);
        std::fstream(file) << "TITLE";
        fs::last_write_time(file, time);
      },
      [](const os::Path& file) { must(os::write_file(file, sums)); },
      [](const os::Path& file) { fs::permissions(file, fs::perms{0400}); },
      [](const os::Path& file) { fs::remove(file); }};
  for (const Command command : {edit, restore, snapshot}) {
    for (const Save save : saves) {
      const Course here = prepared();
      std::string saved;
      InterruptedDisk disk;
      disk.save = [&] {
        save(here / "u/a");
        saved = here.state()["u/a"];
      };
      EXPECT_THAT(command(here, disk), IsRefused(Code::FileChanged));
      EXPECT_EQ(here.state()["u/a"], saved);
      EXPECT_EQ(here.read("s/u/a"), mended_sums);
      EXPECT_FALSE(has_a_draft(here));
    }
  }
}

TEST(Saves, ThatTheClockDoesNotShowAreFoundByTheirBytes) {
  covers("LESSON-18");
  Course here;
  const os::Stamp stamp(here.write("a", "ab"));
  UnsyncedDisk disk;
  auto folder = must(os::LockedFolder::lock(here.path(), disk));
  for (const char* before : {"a", "ax", "abc"}) {
    EXPECT_THAT(folder.replace("a", stamp, before, "new"), IsRefused(Code::FileChanged)) << before;
  }
}

TEST(Snapshot, SyncsEachCopyAndRecordOnceAndEachFolderTwice) {
  covers("LESSON-23");
  support::limits_cost("syncs");
  struct CountingDisk : os::Disk {
    int sync(int /*descriptor*/) override {
      ++syncs;
      return 0;
    }
    std::atomic<std::size_t> syncs = 0;
  };
  const auto syncs_for = [](std::size_t count) {
    Course here;
    std::vector<os::Path> lessons;
    lessons.reserve(count);
    for (std::size_t i = 0; i < count; ++i) {
      lessons.emplace_back(here.write("u/" + std::to_string(i), sums));
    }
    CountingDisk disk;
    std::vector<host::Snapshot> taken;
    must(take_snapshots(here / "s", lessons, host::IfTaken::Replace, disk, taken));
    return disk.syncs.load();
  };
  EXPECT_EQ(syncs_for(41) - syncs_for(1), 2U * 40);
}

TEST(Writes, ReadOnlyFolderOrFileIsRefusedUntouched) {
  covers("LESSON-16", "LESSON-17");
  for (const auto& [folder, file] : {std::pair(0555, 0666), {0777, 0444}}) {
    const Course here = prepared();
    fs::permissions(here.path(), fs::perms{0755});
    fs::permissions(here / "u/a", static_cast<fs::perms>(file));
    fs::permissions(here / "u", static_cast<fs::perms>(folder));
    const auto before = here.state();
    const os::Exit exit = in_a_child([&] {
      if (::geteuid() == 0 && ::setuid(65534) != 0) return 2;  // Root may write anywhere.
      os::Disk disk;
      const Result<> done = edit(here, disk);
      return !done && done.error().code == Code::Io ? 0 : 1;
    });
    EXPECT_TRUE(exit.succeeded()) << exit.describe();
    EXPECT_EQ(here.state(), before);
    fs::permissions(here / "u", fs::perms{0755});
  }
}

TEST(Writes, HeldFolderIsWaitedForAndThenGivenUp) {
  covers("LESSON-18");
  const Course here;
  os::Disk disk;
  const auto lock = [&] {
    return os::LockedFolder::lock(here.path(), disk, std::chrono::milliseconds(10));
  };
  {
    const auto held = must(lock());
    EXPECT_THAT(lock(), IsRefused(Code::Timeout));
  }
  EXPECT_TRUE(lock());
}

}  // namespace
}  // namespace plumbline::lesson
