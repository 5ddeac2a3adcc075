// Who may read a lesson that was replaced, or its copy.
#include <sys/xattr.h>

#include "support.h"
#include "support/restricted.h"

namespace plumbline::lesson {
namespace file_access {
namespace {

namespace fs = std::filesystem;
using namespace support::restricted;

constexpr const char* access_list = "system.posix_acl_access";

/// user::rw-, user:1234:rw-, group::---, mask::rw-, other::---
const std::string one_guest(
    "\2\0\0\0\1\0\6\0\xFF\xFF\xFF\xFF\2\0\6\0\xD2\4\0\0\4\0\0\0\xFF\xFF\xFF\xFF"
    "\x10\0\6\0\xFF\xFF\xFF\xFF\x20\0\0\0\xFF\xFF\xFF\xFF",
    44);

bool set(const os::Path& path, const char* name, const std::string& value) {
  return ::setxattr(path.c_str(), name, value.data(), value.size(), 0) == 0;
}

std::string get(const os::Path& path, const char* name) {
  std::array<char, 256> value{};
  const ssize_t size = ::getxattr(path.c_str(), name, value.data(), value.size());
  return size < 0 ? "none" : std::string(value.data(), static_cast<std::size_t>(size));
}

unsigned mode_of(const os::Path& path) { return status_of(path).st_mode & 07777U; }

Result<> replace(const Course& here, const os::Path& name) {
  UnsyncedDisk disk;
  return must(os::LockedFolder::lock(here.path(), disk))
      .replace(name, os::Stamp(here / name), here.read(name), "new");
}

TEST(Access, ListAndAttributesAreTheOldFilesAndNeverItsFolders) {
  covers("LESSON-14", "LESSON-16");
  Course here;
  const os::Path listed = here.write("listed", sums);
  const os::Path plain = here.write("plain", sums);
  fs::permissions(plain, fs::perms{0640});
  if (!set(listed, access_list, one_guest) || !set(listed, "user.tag", "exam")) {
    GTEST_SKIP() << "it needs access lists and extended attributes";
  }
  ASSERT_TRUE(set(here.path(), "system.posix_acl_default", one_guest));
  for (const char* name : {"listed", "plain"}) must(replace(here, name));
  EXPECT_EQ(get(listed, access_list), one_guest);
  EXPECT_EQ(get(listed, "user.tag"), "exam");
  EXPECT_EQ(get(plain, access_list), "none");
  EXPECT_EQ(mode_of(plain), 0640U);
  for (const auto call : std::array<std::uint32_t, 3>{SYS_fsetxattr, SYS_listxattr, SYS_getxattr}) {
    with_failing(call, EIO, [&] { EXPECT_THAT(replace(here, "listed"), IsRefused(Code::Io)); });
  }

  UnsyncedDisk disk;
  std::vector<host::Snapshot> taken;
  must(host::take_snapshots(here / "s", {{listed, plain}}, {}, disk, taken));
  EXPECT_EQ(mode_of(taken.at(0).copy), 0600U);
  EXPECT_EQ(get(taken.at(1).copy, access_list), "none");
}

TEST(Access, ToACopyIsNoWiderThanTheFoldersAboveItsSourceAllow) {
  covers("LESSON-14");
  for (const auto& [folder, copy] : {std::pair(0755, 0644U), {0750, 0640U}, {0700, 0600U}}) {
    Course here;
    const os::Path lesson = here.write("exams/u/a", sums);
    fs::permissions(lesson, fs::perms{0644});
    fs::permissions(here / "exams/u", fs::perms{0755});
    fs::permissions(here / "exams", static_cast<fs::perms>(folder));
    UnsyncedDisk disk;
    std::vector<host::Snapshot> taken;
    must(host::take_snapshots(here / "s", {{lesson}}, {}, disk, taken));
    EXPECT_EQ(mode_of(here / "s/u/a"), copy);
  }
}

TEST(Access, OfAGroupThatCannotBeKeptNeverPassesToAnother) {
  covers("LESSON-16");
  if (::geteuid() != 0) GTEST_SKIP() << "only root can give a file to a group that it is not in";
  for (const int mode : {0644, 0640, 0604}) {
    Course here;
    const os::Path lesson = here.write("a", sums);
    fs::permissions(lesson, static_cast<fs::perms>(mode));
    ASSERT_EQ(::chown(lesson.c_str(), 0, nobody), 0);
    without_privileges([&] { EXPECT_EQ(replace(here, "a").has_value(), mode == 0644); });
    EXPECT_EQ(here.read("a"), mode == 0644 ? "new" : sums);
  }
}

}  // namespace
}  // namespace file_access
}  // namespace plumbline::lesson
