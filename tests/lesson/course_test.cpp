// Commands on whole folders of lessons, and the patch of a dry run.
#include <cerrno>

#include "lesson/host/diff.h"
#include "lesson/host/lesson_file.h"
#include "lesson/host/snapshot.h"
#include "support.h"

namespace plumbline::lesson {
namespace {

namespace fs = std::filesystem;

TEST(Folder, StandsForTheLessonsUnderIt) {
  covers("LESSON-14", "LESSON-22");
  Course here;
  for (const char* name : {"c/b/2.LESSON", "c/a/1.lesson", "far/3.lesson"}) here.write(name, sums);
  for (const char* name : {"c/a/notes.txt", "c/a/._1.lesson", "c/.git/4.lesson"}) {
    here.write(name, "\xFF");
  }
  fs::create_symlink("../far", here / "c/link");
  fs::create_symlink("..", here / "c/a/up");
  EXPECT_EQ(here.run({"snapshot", "c/s", "c"}).output,
            "Saved c/s/a/1.lesson\nSaved c/s/b/2.LESSON\nSaved c/s/far/3.lesson\n");
  EXPECT_EQ(here.run({"check", "c"}).output, "No problems in 3 files.\n");
  EXPECT_THAT(here.run({"snapshot", "c/s", "c", "--force"}), Succeeds());
  EXPECT_THAT(here.run({"check", "c/s"}), ExitsWith(Code::FileNotFound));
  here.write("c/b/5.lesson", "test: ?");
  EXPECT_THAT(here.run({"check", "c/"}).output, HasSubstr("c/b/5.lesson:1: FieldCount"));
}

std::vector<std::string> names_in(const Course& here) {
  std::vector<std::string> names;
  for (const auto& [name, state] : here.state()) names.push_back(name);
  return names;
}

TEST(Snapshot, ThatIsRefusedLeavesNoCopyRecordOrFolder) {
  covers("LESSON-14", "LESSON-17");
  Course here;
  const std::string longest = "v/" + std::string(247, 'n');
  for (const std::string& name : std::vector<std::string>{
           "u/a", "u/.a.source", "w/a", "x/a", "s/w", "s/x/.a.source/f", longest, longest + "n"}) {
    here.write(name, sums);
  }
  const auto before = names_in(here);
  for (const auto& [second, code] : {std::pair(longest + "n", Code::Limit),
                                     {"w/a", Code::Io},
                                     {"x/a", Code::SnapshotCollision},
                                     {"u/.a.source", Code::SnapshotCollision}}) {
    EXPECT_THAT(here.run({"snapshot", "s", "u/a", second}), ExitsWith(code)) << second;
    EXPECT_EQ(names_in(here), before) << second;
  }

  struct FillingDisk : UnsyncedDisk {
    ssize_t write(int descriptor, std::string_view bytes) override {
      errno = ENOSPC;
      return --writes_left > 0 ? Disk::write(descriptor, bytes) : -1;
    }
    int writes_left = 4;
  } disk;
  std::vector<host::Snapshot> taken;
  EXPECT_THAT(take_snapshots(here / "new/s", {{here / "u/a", here / "w/a"}}, {}, disk, taken),
              IsRefused(Code::Io));
  EXPECT_EQ(names_in(here), before);
  EXPECT_THAT(here.run({"snapshot", "s", longest}), Succeeds());
}

TEST(Limit, NoEditOrRestoreMakesALessonTooLargeToRead) {
  covers("LESSON-13", "LESSON-15");
  Course here;
  std::string text = "test: ? | a | b | c | dd\nx\n";
  text.resize(host::max_lesson_bytes, 'x');
  here.write_with_copy("u/a", text, "test: ? | a | b | c | dd\nxx\nx");
  EXPECT_THAT(here.edit("u/a,1,b,bb"), ExitsWith(Code::Limit));
  EXPECT_THAT(here.run({"restore", "s", "u/a", "2"}), ExitsWith(Code::Limit));
  EXPECT_THAT(here.edit("u/a,1,b,bb\nu/a,1,dd,d", {"--dry-run", "--json"}), Succeeds());
}

/// Gives a complaint, unless `patch` and `git apply` each make `after` of `before` with this diff.
std::string try_patch(const std::string& name, const std::string& before, const std::string& after,
                      const std::string& diff) {
  for (const std::vector<std::string>& tool :
       {std::vector<std::string>{"patch", "--batch", "-F0", "-p1"}, {"git", "apply"}}) {
    Course here;
    here.write(name, before);
    const auto ran = support::run({tool, {}, here.path()}, diff);
    if (!ran.exit.succeeded() || here.read(name) != after) {
      return tool[0] + ": " + ran.errors + diff;
    }
  }
  return {};
}

TEST(DryRun, PrintsAPatchForAnyName) {
  covers("LESSON-21");
  for (const std::string name : {"week one/a b.lesson", "é", "a\"b\\c", "a\x1B[1m\tb"}) {
    Course here;
    here.write(name, "\uFEFFx\x1B\r\ntest: ? | a | b | c | d\r\n");
    fs::create_symlink(name, here / "link");
    EXPECT_EQ(try_patch(name, here.read(name), "\uFEFFx\x1B\r\ntest: ? | e | b | c | d\r\n",
                        here.edit("link,2,a,e", {"--dry-run"}).output),
              "");
  }
}

TEST(DryRun, PatchAppliesWhereverTheChangesLie) {
  covers("LESSON-21");
  constexpr std::array<std::string_view, 2> classes = {"several hunks", "no final line end"};
  support::for_all(
      {"lesson", classes, support::by_profile(60, 100, 2'000)},
      [&](oracles::Choices& choices, oracles::Notes& notes) {
        const std::uint64_t count = 1 + choices.up_to(30);
        const std::uint64_t gap = 1 + choices.up_to(9);
        std::string before;
        std::string after;
        std::vector<host::ChangedLine> changes;
        for (std::uint64_t line = 1, first = 1 + choices.up_to(count - 1); line <= count; ++line) {
          const bool is_open = line == count && choices.one_in(2);
          if (is_open) notes.reach(classes[1]);
          const std::string was =
              is_open ? "end" : choices.pick(std::array{"a\n", "\n", "-- a\r\n", "a\rb\n"});
          const bool changes_it = line % gap == first % gap;
          if (changes_it) changes.push_back({line, was, "new" + was});
          before += was;
          after += changes_it ? changes.back().after : was;
        }
        const std::string diff = unified_diff("f", before, changes);
        if (diff.find("@@ -") != diff.rfind("@@ -")) notes.reach(classes[0]);
        return try_patch("f", before, after, diff);
      });
}

}  // namespace
}  // namespace plumbline::lesson
