// The writing and locking that commands rest on, where the system refuses or answers unusually.
#include <cerrno>

#include <fcntl.h>

#include "os/batch.h"
#include "support.h"
#include "support/restricted.h"

namespace plumbline::lesson {
namespace disk_calls {
namespace {

namespace fs = std::filesystem;
using namespace support::restricted;
constexpr auto first_turn = os::Batch::Turn::First;

struct UnsyncableDisk : os::Disk {
  int sync(int /*descriptor*/) override {
    support::count_failed_calls(1);
    errno = EIO;
    return -1;
  }
};

TEST(DiskCalls, WriteThatIsInterruptedOrTakesNothingIsTriedAgain) {
  covers("LESSON-16");
  struct HaltingDisk : UnsyncedDisk {
    ssize_t write(int descriptor, std::string_view bytes) override {
      const int step = calls++ % 3;
      errno = step == 0 ? EINTR : 0;
      if (step == 0) support::count_failed_calls(1);
      return step == 2 ? Disk::write(descriptor, bytes.substr(0, 9)) : step - 1;
    }
    int calls = 0;
  } disk;
  const Course here;
  EXPECT_TRUE(disk.replace(here / "a", sums, here / "draft", {}));
  EXPECT_EQ(here.read("a"), sums);
}

TEST(DiskCalls, FileWhoseModeCannotBeKeptIsNotReplaced) {
  covers("LESSON-16");
  Course here;
  const std::string file = here.write("a", sums);
  with_failing(SYS_fchmod, EPERM, [&] {
    EXPECT_THAT(UnsyncedDisk().replace(file, "new", here / "draft", file), IsRefused(Code::Io));
  });
  support::count_failed_calls(1);
  EXPECT_EQ(here.read("a"), sums);
  EXPECT_FALSE(fs::exists(here / "draft"));
}

TEST(DiskCalls, NewFileHasItsModelsOwnerOrElseTheUsualMode) {
  covers("LESSON-16");
  Course here;
  const std::string model = write_as_another(here, "model");
  must(UnsyncedDisk().replace(here / "a", sums, here / "draft", model));
  EXPECT_EQ(status_of(here / "a").st_uid, status_of(model).st_uid);
  must(UnsyncedDisk().replace(here / "b", sums, here / "draft", {}));
  EXPECT_EQ(status_of(here / "b").st_mode, status_of(here.write("usual", "")).st_mode);
}

TEST(DiskCalls, UserWhoMayNotGiveAFileAwayStillGivesItItsGroup) {
  covers("LESSON-16");
  Course here;
  const std::string path = here.write("a", "");
  if (::geteuid() == 0) {
    ASSERT_EQ(::chown(path.c_str(), 0, nobody), 0);
  }
  struct stat model{};
  model.st_uid = ::geteuid() + 1;
  model.st_gid = ::getegid();
  const os::Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  without_privileges([&] { os::give_owner(file.get(), model); });
  EXPECT_EQ(status_of(path).st_uid, ::geteuid());
  EXPECT_EQ(status_of(path).st_gid, model.st_gid);
}

TEST(DiskCalls, OnlyAFolderIsSyncedOrLockedAsOne) {
  covers("LESSON-16", "LESSON-18");
  Course here;
  UnsyncedDisk disk;
  for (const auto& [path, code] :
       {std::pair(here.write("file", ""), Code::Io), {here / "missing", Code::FileNotFound}}) {
    EXPECT_THAT(disk.sync_folder(path), IsRefused(code));
    EXPECT_THAT(os::LockedFolder::lock(path, disk), IsRefused(code));
  }
}

TEST(DiskCalls, FolderThatCannotBeMadeOrSyncedIsIo) {
  covers("LESSON-16");
  Course here;
  EXPECT_TRUE(UnsyncedDisk().make_folders(here / "x/y") && fs::is_directory(here / "x/y"));
  EXPECT_THAT(UnsyncedDisk().make_folders(here.write("file", "") + "/y"), IsRefused(Code::Io));
  EXPECT_THAT(UnsyncableDisk().make_folders(here / "a"), IsRefused(Code::Io));
  fs::permissions(here / "a", fs::perms{0555});
  without_privileges([&] {
    UnsyncedDisk disk;
    EXPECT_THAT(disk.make_folders(here / "a/b"), IsRefused(Code::Io));
    EXPECT_THAT(os::Batch(disk).make_folder(here / "a/b"), IsRefused(Code::Io));
    EXPECT_THAT(os::Batch(disk).add(here / "a/b/c", sums, {}, first_turn), IsRefused(Code::Io));
  });
}

TEST(DiskCalls, DescriptorZeroServesLikeAnyOther) {
  covers("LESSON-16", "LESSON-18");
  const Course here;
  UnsyncedDisk disk;
  with_input_closed([&] {
    EXPECT_TRUE(disk.replace(here / "a", sums, here / "draft", {}));
    EXPECT_TRUE(disk.sync_folder(here.path()));
    EXPECT_TRUE(os::LockedFolder::lock(here.path(), disk));
    os::Batch batch(disk);
    EXPECT_TRUE(batch.add(here / "b", sums, {}, first_turn));
    EXPECT_TRUE(batch.commit());
  });
  EXPECT_EQ(here.read("a"), sums);
  EXPECT_EQ(here.read("b"), sums);
}

TEST(DraftBatch, OfManyFilesHoldsFewOpenSyncsEachOnceAndLeavesNoDraft) {
  covers("LESSON-14", "LESSON-23");
  struct CountingDisk : os::Disk {
    int sync(int /*descriptor*/) override {
      ++syncs;
      return 0;
    }
    int syncs = 0;
  } disk;
  const Course here;
  {
    os::Batch batch(disk);
    for (int added = 1; added <= 260; ++added) {
      must(batch.add(here / std::to_string(added), "", {}, first_turn));
      // Each that is not yet synced is open, and a process may have only 256 descriptors.
      ASSERT_LT(added - disk.syncs, 256 / 2);
      ASSERT_LE(disk.syncs, added);
    }
  }
  EXPECT_TRUE(fs::is_empty(here.path()));
}

TEST(DraftBatch, KeepsAnEmptyFolderThatItMadeOnlyIfItCommits) {
  covers("LESSON-14");
  const Course here;
  const auto commits = [&](os::Disk&& disk) {
    os::Batch batch(disk);
    must(batch.make_folder(here / "s"));
    return batch.commit().has_value();
  };
  EXPECT_FALSE(commits(UnsyncableDisk()));
  EXPECT_FALSE(fs::exists(here / "s"));
  EXPECT_TRUE(commits(UnsyncedDisk()));
  EXPECT_TRUE(fs::exists(here / "s"));
}

TEST(HeldFolder, OnAFileSystemWithNoLocksIsIoAndNotATimeout) {
  covers("LESSON-18");
  const Course here;
  os::Disk disk;
  with_failing(SYS_flock, ENOLCK, [&] {
    EXPECT_THAT(os::LockedFolder::lock(here.path(), disk, {}), IsRefused(Code::Io));
  });
  support::count_failed_calls(1);
}

TEST(HeldFolder, TellsBeforehandWhatMayNotBeWritten) {
  covers("LESSON-16");
  Course here;
  os::Disk disk;
  fs::permissions(here.write("kept", sums), fs::perms{0444});
  const auto folder = must(os::LockedFolder::lock(here.path(), disk));
  without_privileges([&] {
    EXPECT_TRUE(folder.check_replaceable("new"));
    EXPECT_THAT(folder.check_replaceable("kept"), IsRefused(Code::Io));
    fs::permissions(here.path(), fs::perms{0500});
    EXPECT_THAT(folder.check_replaceable("new"), IsRefused(Code::Io));
  });
  fs::permissions(here.path(), fs::perms{0700});
}

}  // namespace
}  // namespace disk_calls
}  // namespace plumbline::lesson
