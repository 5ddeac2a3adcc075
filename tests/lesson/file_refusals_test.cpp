// Files, folders and records that the commands cannot use, and what is said of each.
#include <cstring>

#include <sys/inotify.h>

#include "lesson/host/course.h"
#include "lesson/host/edit_files.h"
#include "lesson/host/lesson_file.h"
#include "lesson/host/snapshot.h"
#include "support.h"
#include "support/restricted.h"

namespace plumbline::lesson {
namespace file_refusals {
namespace {

namespace fs = std::filesystem;
using support::restricted::without_privileges;

template <class T>
std::string said(const Result<T>& result) {
  return result ? "" : std::string(name(result.error().code)) + ": " + result.error().message;
}

host::EditReport edit(const Course& here, const std::string& table) {
  UnsyncedDisk disk;
  return must(
      edit_lessons(internal::read_table(table, {}), here.path(), host::Writing::ForReal, disk));
}

/// The first refusal of an edit to the file that a table calls `file`.
std::string edit_says(const Course& here, const std::string& file) {
  const auto errors = edit(here, file + "\t2\t22\t6").errors.listed;
  return errors.empty() ? "" : said(Result<>(std::unexpected(errors[0].error)));
}

Result<> snapshot(const os::Path& folder, const std::vector<os::Path>& files,
                  const host::OnProgress& on_progress = {}) {
  UnsyncedDisk disk;
  std::vector<host::Snapshot> taken;
  return take_snapshots(folder, files, host::IfTaken::Refuse, disk, taken, on_progress);
}

Result<std::uint64_t> restore(const Course& here, const os::Path& snapshots = "s") {
  UnsyncedDisk disk;
  return host::restore_lesson(here / snapshots, here / "u/a", {{{2, 2}}}, disk);
}

TEST(UnusableFile, IsNamedWithTheReason) {
  covers("LESSON-11", "LESSON-13");
  Course here;
  EXPECT_THAT(said(host::find_lesson(here / "a")), HasSubstr("No such file"));
  EXPECT_THAT(host::read_table_file(here / "a"), IsRefused(Code::FileNotFound));
  EXPECT_THAT(said(host::read_table_file(here.write("old.csv", "caf\xE9"))), HasSubstr("old.csv"));
  EXPECT_THAT(said(host::read_lesson(here.write("a", "\xFE\xFF"))), HasSubstr("UTF-16"));
  UnsyncedDisk disk;
  EXPECT_THAT(host::edit_lessons({}, here / "no root", {}, disk), IsRefused(Code::FileNotFound));
}

TEST(UnusableFile, InAFolderThatCannotBeReadIsIo) {
  covers("LESSON-13", "LESSON-15", "LESSON-22");
  Course here;
  here.write("1.lesson", sums);
  here.write_with_copy("u/a", sums, mended_sums);
  fs::permissions(here / "u", fs::perms{0300});
  without_privileges([&] {
    EXPECT_THAT(host::lessons_in({{here.path().native()}}), IsRefused(Code::Io));
    EXPECT_THAT(edit_says(here, "u/a"), testing::StartsWith("Io: cannot open the folder"));
    EXPECT_THAT(restore(here), IsRefused(Code::Io));
  });
  fs::permissions(here / "u", fs::perms{0700});
  EXPECT_EQ(here.read("u/a"), sums);
}

TEST(EmptyFolder, IsRefusedAfterAnyNumberOfLessons) {
  covers("LESSON-22");
  const Course here;
  std::vector<std::string> paths(256, here / "a");
  paths.push_back(here.path());
  EXPECT_THAT(host::lessons_in(paths), IsRefused(Code::FileNotFound));
}

TEST(PathInATable, KeepsItsBackslashIfAFileHasThatVeryName) {
  covers("LESSON-13");
  Course here;
  here.write("u/a", sums);
  here.write("u\\a", sums);
  EXPECT_EQ(edit_says(here, "u\\a"), "");
  EXPECT_EQ(here.read("u\\a"), mended_sums);
  EXPECT_EQ(here.read("u/a"), sums);
}

TEST(PathInATable, ThatIsNotFoundGetsAHintThatFitsIt) {
  covers("LESSON-12", "LESSON-13");
  const Course here;
  EXPECT_THAT(edit_says(here, R"(\\server\a)"), HasSubstr("Windows path"));
  EXPECT_THAT(edit_says(here, "\"a"), HasSubstr("try --quotes spreadsheet"));
}

TEST(MissingFile, IsToldFromOneWhoseNameOnlyLooksTheSame) {
  covers("LESSON-13", "LESSON-14", "LESSON-15", "LESSON-22");
  Course here;
  here.write_with_copy("cafe\u0301/a b", sums, sums);
  for (const auto& [name, cause] : {std::pair("caf\u00E9/a b", "normal form"),
                                    {"cafe\u0301\\a\u00A0b", "no-break space"},
                                    {"cafe\u0301\u200B/a b", "invisible"},
                                    {"cafe\u0301/A b", "only in case"},
                                    {"cafe/a b", "paths start from"}}) {
    EXPECT_THAT(edit_says(here, name), HasSubstr(cause));
  }
  const std::string typed = "caf\u00E9/a b";
  for (const auto& ran : {here.run({"check", typed}), here.run({"snapshot", "t", typed}),
                          here.run({"restore", "s", typed, "2"})}) {
    EXPECT_THAT(ran.output + ran.errors, HasSubstr("normal form"));
  }
}

TEST(PathInATable, IsLookedForOnlyUpToTheSystemsLongest) {
  covers("LESSON-13");
  Course here;
  here.write("a", sums);
  const auto padded = [](std::size_t size) { return "." + std::string(size - 2, '/') + "a"; };
  EXPECT_THAT(edit_says(here, padded(4097)), testing::StartsWith("FileNotFound"));
  EXPECT_EQ(edit_says(here, padded(4096)), "");
}

TEST(RefusedRows, ThatAreListedAreTheFirstWhicheverFilesTheyName) {
  covers("LESSON-13", "CLI-7");
  Course here;
  here.write("a", "");
  here.write("b", "");
  std::string table;
  for (int i = 0; i < 1'001; ++i) table += "a\t1\tx\ty\nb\t1\tx\ty\n";
  const auto errors = edit(here, table).errors;
  ASSERT_EQ(errors.listed.size(), 1'000U);
  EXPECT_EQ(errors.listed.back().row, 1'000U);
  EXPECT_EQ(errors.left_out, 1'002U);
}

TEST(RefusedSnapshot, OfALessonThatIsNotTextStartsNoCopy) {
  covers("LESSON-14", "LESSON-17");
  Course here;
  EXPECT_THAT(snapshot(here / "s", {here.write("u/a", sums), here.write("u/b", "\xFF")},
                       [](std::size_t, std::size_t) { ADD_FAILURE() << "it began to copy"; }),
              IsRefused(Code::Encoding));
}

TEST(RefusedSnapshot, WhoseFolderCannotBeMadeOrIsAFileIsIo) {
  covers("LESSON-14", "LESSON-16");
  Course here;
  const os::Path lesson = here.write("u/a", sums);
  EXPECT_THAT(said(snapshot(lesson, {lesson})), testing::StartsWith("Io: cannot open the folder"));
  fs::create_directory(here / "shut");
  fs::permissions(here / "shut", fs::perms{0555});
  without_privileges(
      [&] { EXPECT_THAT(snapshot(here / "shut/s", {lesson}), IsRefused(Code::Io)); });
}

TEST(RefusedSnapshot, NoticesALessonOrASlotThatChangedSinceItWasChecked) {
  covers("LESSON-14", "LESSON-22");
  Course here;
  std::vector<os::Path> lessons(257);
  for (std::size_t i = 0; i < lessons.size(); ++i) {
    lessons[i] = here.write("u/" + std::to_string(i), "");
  }
  const auto spoil = [&](std::size_t done, std::size_t total) {
    EXPECT_EQ(done, 0U);
    EXPECT_EQ(total, lessons.size());
    here.write("u/0", "\xFF");
  };
  EXPECT_THAT(snapshot(here / "s", lessons, spoil), IsRefused(Code::Encoding));
  EXPECT_FALSE(fs::exists(here / "s"));
  const auto take = [&](std::size_t, std::size_t) { here.write("s/u/1", "another's"); };
  EXPECT_THAT(snapshot(here / "s", {lessons[1]}, take), IsRefused(Code::SnapshotCollision));
  EXPECT_EQ(here.read("s/u/1"), "another's");
}

TEST(RefusedSnapshot, ClearsUpBeforeItLetsGoOfItsFolder) {
  covers("LESSON-14", "LESSON-18");
  Course here;
  fs::create_directory(here / "s");
  const os::Descriptor watch(::inotify_init1(IN_NONBLOCK | IN_CLOEXEC));
  ASSERT_GE(::inotify_add_watch(watch.get(), (here / "s").c_str(), IN_DELETE | IN_CLOSE), 0);
  const auto spoil = [&](std::size_t, std::size_t) { here.write("u/b", "\xFF"); };
  EXPECT_THAT(snapshot(here / "s", {here.write("u/a", sums), here.write("u/b", sums)}, spoil),
              IsRefused(Code::Encoding));
  std::array<char, 4096> bytes{};
  const ssize_t size = ::read(watch.get(), bytes.data(), bytes.size());
  std::string order;
  inotify_event event{};
  for (std::size_t at = 0; std::cmp_less(at, size); at += sizeof event + event.len) {
    std::memcpy(&event, &bytes[at], sizeof event);
    if ((event.mask & IN_DELETE) != 0) order += "removed ";
    if (event.len == 0) order += "unlocked ";  // Closing the folder itself drops the lock.
  }
  EXPECT_EQ(order, "removed unlocked ");
}

TEST(RefusedRestore, SaysWhatIsWrongWithTheCopyAndThenWithTheLesson) {
  covers("LESSON-15", "LESSON-16");
  Course here;
  fs::create_directories(here / "u/a");
  fs::create_directories(here / "s/u/a");
  EXPECT_THAT(said(restore(here)), testing::StartsWith("FileNotFound: there is no snapshot"));
  fs::remove(here / "s/u/a");
  here.write("s/u/a", "\xFF");
  EXPECT_THAT(restore(here), IsRefused(Code::Encoding));
  here.write("s/u/a", mended_sums);
  EXPECT_THAT(restore(here), IsRefused(Code::FileNotFound));
  fs::remove(here / "u/a");
  fs::remove(here / "s/u/a");
  fs::create_hard_link(here.write_with_copy("u/a", sums, mended_sums), here / "twin");
  EXPECT_THAT(restore(here), IsRefused(Code::HardLinked));
  EXPECT_THAT(restore(here, "."), IsRefused(Code::SnapshotCollision));
  EXPECT_EQ(here.read("u/a"), sums);
}

TEST(RefusedRestore, TrustsNoRecordThatIsDamagedOrUnreadable) {
  covers("LESSON-14", "LESSON-15");
  Course here;
  must(snapshot(here / "s", {here.write("u/a", sums)}));
  const os::Path path = "s/u/.a.source";
  const std::string record = here.read(path);
  for (const std::string& damaged : {"x" + record, record + "x", record + std::string(256, '\0')}) {
    here.write(path, damaged);
    EXPECT_THAT(restore(here), IsRefused(Code::SnapshotCollision));
  }
  fs::remove(here / path);
  fs::create_directory(here / path);
  EXPECT_THAT(restore(here), IsRefused(Code::Io));
}

}  // namespace
}  // namespace file_refusals
}  // namespace plumbline::lesson
