// The locks that keep two runners apart, where the system refuses or answers unusually.
#include "os/lock.h"

#include <fcntl.h>

#include "support/restricted.h"

namespace plumbline::lock_test {
namespace {

namespace fs = std::filesystem;
using namespace support::restricted;

TEST(SlotLock, FileMayBeWrittenByWhoeverMayWriteItsModelAndReadByAll) {
  covers("CHECKPOINT-26", "CHECKPOINT-34");
  support::Folder here;
  const std::string model = write_as_another(here, "model");
  fs::permissions(model, fs::perms{0770});
  with_input_closed([&] { EXPECT_TRUE(os::try_lock(here / "lock", 1, model)); });
  EXPECT_EQ(fs::status(here / "lock").permissions(), fs::perms{0664});
  EXPECT_EQ(status_of(here / "lock").st_uid, status_of(model).st_uid);
}

TEST(SlotLock, OfAWritableFileKeepsOutReadersWhateverFailedEarlier) {
  covers("CHECKPOINT-26");
  support::Folder here;
  const std::string model = here.write("model", "");
  const std::string path = here / "lock";
  with_input_closed([&] {
    errno = EACCES;
    const auto held = os::try_lock(path, 1, model);
    const os::Descriptor reader(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
    struct flock whole{};
    whole.l_type = F_RDLCK;
    EXPECT_TRUE(held && *held);
    EXPECT_NE(::fcntl(reader.get(), F_OFD_SETLK, &whole), 0);
  });
}

TEST(SlotLock, OfAReadOnlyFileStillHasOneHolder) {
  covers("CHECKPOINT-26");
  support::Folder here;
  const std::string path = here.write("lock", "");
  fs::permissions(path, fs::perms{0444});
  without_privileges([&] {
    const auto held = must(os::try_lock(path, 1, {}));
    EXPECT_TRUE(held);
    EXPECT_FALSE(must(os::try_lock(path, 1, {})));
    EXPECT_TRUE(must(os::try_lock(path, 2, {})));
  });
}

TEST(SlotLock, ThatCannotBeMadeOpenedOrTakenIsRefusedAndNotCalledHeld) {
  covers("CHECKPOINT-26");
  const support::Folder here;
  const auto lock = [&](const char* name) { return os::try_lock(here / name, 1, {}); };
  fs::create_directory(here / "shut");
  fs::permissions(here / "shut", fs::perms{0555});
  without_privileges([&] { EXPECT_THAT(lock("shut/lock"), IsRefused(Code::Io)); });
  fs::create_symlink("missing", here / "dangling");
  EXPECT_THAT(lock("dangling"), IsRefused(Code::FileNotFound));
  with_failing(SYS_fcntl, ENOLCK, [&] { EXPECT_THAT(lock("lock"), IsRefused(Code::Io)); });
  // POSIX lets a system say this of a lock that is held.
  with_failing(SYS_fcntl, EACCES, [&] { EXPECT_FALSE(must(lock("lock"))); });
  support::count_failed_calls(2);
}

TEST(SlotLock, IsLookedAtThroughNoDescriptorThatAProgramCouldInherit) {
  covers("CHECKPOINT-26");
  const support::Folder here;
  const auto held = must(os::try_lock(here / "lock", 1, {}));
  with_failing(SYS_openat, EPERM, [&] { EXPECT_TRUE(os::is_locked(here / "lock", 1)); }, O_CLOEXEC);
}

}  // namespace
}  // namespace plumbline::lock_test
