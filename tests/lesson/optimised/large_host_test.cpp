// Lesson files, diffs and snapshots at large sizes, through the hosts and the shipped command.
#include <fstream>

#include "../support.h"
#include "large_support.h"
#include "lesson/host/course.h"
#include "lesson/host/edit_files.h"
#include "lesson/host/lesson_file.h"
#include "lesson/host/snapshot.h"

namespace plumbline::lesson {
namespace {

support::Ran edit_in(const Course& here, const std::string& table, const std::string& option) {
  return support::run_shipped({"lesson", "edit", "/dev/stdin", "--root", here.path(), option},
                              table);
}

/// Unlike `Folder::write` it does not sync, which would be most of the cost of many files.
std::string put(const Course& here, const std::string& name, const std::string& bytes) {
  const os::Path path = here / name;
  std::filesystem::create_directories(path.parent_path());
  std::ofstream(path) << bytes;
  return path;
}

TEST(LargeCommands, NameFarRowsAndLines) {
  covers("LESSON-11", "LESSON-13", "LESSON-22");
  sparingly("rows and lines before those named", [](LargeCase& sample) {
    const Course here;
    const std::string blank = run_of("\n", sample);
    const std::string next = std::to_string(sample.size + 1);
    const std::string bad = put(here, "b", blank + "test:?\n");
    EXPECT_EQ(support::run_shipped({"lesson", "check", bad, "--json"}).json()["errors"][0]["line"],
              sample.size + 1);
    EXPECT_THAT(support::run_shipped({"lesson", "check", bad}).output,
                HasSubstr("b:" + next + ": FieldCount"));
    put(here, "b", blank + "note\r" + sound_line);
    EXPECT_THAT(support::run_shipped({"lesson", "check", bad}), ExitsWith(Code::Encoding));

    put(here, "a", blank + sound_line);
    const std::string table = blank + "b," + next + ",a,e\na," + next + ",a,e";
    const support::Ran dry = edit_in(here, table, "--dry-run");
    EXPECT_THAT(dry.errors, HasSubstr("row " + next + ", b:" + next + ": NotOptionLine"));
    EXPECT_THAT(dry.output, HasSubstr("line " + next + " rewords"));
    Json json = edit_in(here, table, "--json").json();
    EXPECT_EQ(json["errors"][0]["row"], sample.size + 1);
    EXPECT_EQ(json["changes"][0]["line"], sample.size + 1);
    EXPECT_TRUE(here.read("a") == blank + edited_line);
    EXPECT_EQ(edit_in(here, blank + "Title\n" + "a," + next + ",a,e", "--json")
                  .json()["warnings"][0]["row"],
              sample.size + 1);
  });
}

TEST(LargeCommands, RefuseALinePastTheEndByItsOwnNumber) {
  covers("LESSON-13", "LESSON-15");
  Course here;
  const std::string file =
      here.write_with_copy("u/a", repeated(sound_line, 40), repeated(edited_line, 40));
  expect_at({"a line's number in a command", UINT64_MAX}, [&](LargeCase& sample) {
    const std::string line = std::to_string(sample.size);
    Json error = edit_in(here, "u/a," + line + ",a,e", "--json").json()["errors"][0];
    EXPECT_EQ(error["code"], "LineOutOfRange");
    sample.reached(error["line"]);
    EXPECT_EQ(error["line"], sample.size);
    EXPECT_THAT(support::run_shipped({"lesson", "restore", here / "s", file, line}),
                ExitsWith(Code::LineOutOfRange));
  });
}

TEST(LargeCommands, CountTheProblemsThatTheyLeaveOut) {
  covers("LESSON-13", "LESSON-22", "CLI-7");
  sparingly("problems left out", [](LargeCase& sample) {
    const Course here;
    const std::string file = put(here, "a", repeated("test:\n", 1'000) + run_of("test:\n", sample));
    Json json = support::run_shipped({"lesson", "check", file, "--json"}).json();
    EXPECT_EQ(json["errors"].size(), 1'000U);
    EXPECT_EQ(json["left_out"], sample.size);
    const std::size_t count = sample.size + 1'000;
    json =
        edit_in(here, repeated("Title\n", count) + repeated("a,1,x,y\n", count), "--json").json();
    EXPECT_EQ(json["errors"][999]["row"], count + 1'000);
    EXPECT_EQ(json["left_out"], sample.size);
    EXPECT_EQ(json["warnings_left_out"], sample.size);
  });
}

TEST(LargeCommands, ChangeAndRestoreEveryLineNamed) {
  covers("LESSON-10", "LESSON-13", "LESSON-14", "LESSON-15");
  sparingly("lines changed in a file", [](LargeCase& sample) {
    const Course here;
    const std::string before = run_of(sound_line, sample);
    const std::string file = put(here, "u/a", before);
    const std::string count = std::to_string(sample.size);
    UnsyncedDisk disk;
    std::vector<host::Snapshot> taken;
    must(host::take_snapshots(here / "s", {{file}}, {}, disk, taken));
    std::string table;
    for (std::size_t line = sample.size; line > 0; --line) {
      table.append("u/a,").append(std::to_string(line)).append(",b,e\n");
    }
    EXPECT_THAT(edit_in(here, table, "--quotes=literal").output, HasSubstr(count + " lines"));
    EXPECT_TRUE(here.read("u/a") == run_of("test:?|a|e|c|d\n", sample));
    const auto ran =
        support::run_shipped({"lesson", "restore", here / "s", file, "1-" + count, "--json"});
    EXPECT_EQ(ran.json()["changed"], sample.size);
    EXPECT_TRUE(here.read("u/a") == before);
  });
}

/// The hunks of the diff that changes each of these lines from "a" to "b".
std::string hunks(const std::string& text, std::size_t first, std::size_t step, std::size_t count) {
  std::vector<host::ChangedLine> changes(count, {0, "a\n", "b\n"});
  for (std::size_t i = 0; i < count; ++i) changes[i].line = first + (i * step);
  const std::string diff = host::unified_diff("f", text, changes);
  return diff.substr(diff.find("@@"));
}

std::string hunk_header(std::size_t first, std::size_t lines) {
  const std::string span = std::to_string(first) + "," + std::to_string(lines);
  return "@@ -" + span + " +" + span + " @@\n";
}

TEST(LargeDiff, HasThreeLinesOfContextAndTrueCounts) {
  covers("LESSON-21");
  const std::string context = " a\n a\n a\n";
  const std::string lone = context + "-a\n+b\n" + context;
  expect_at(any("lines between changes"), [&](LargeCase& sample) {
    EXPECT_EQ(hunks(run_of("a\n", sample) + repeated("a\n", 20), 4, sample.size + 1, 2),
              hunk_header(1, 7) + lone + hunk_header(sample.size + 2, 7) + lone);
  });
  sparingly("changes in a hunk", [&](LargeCase& sample) {
    EXPECT_TRUE(hunks(run_of("a\na\n", sample), 2, 2, sample.size) ==
                hunk_header(1, 2 * sample.size) + run_of(" a\n-a\n+b\n", sample));
  });
  sparingly("hunks", [&](LargeCase& sample) {
    std::string wanted;
    for (std::size_t i = 0; i < sample.size; ++i) {
      wanted.append(hunk_header((8 * i) + 1, 7)) += lone;
    }
    EXPECT_TRUE(hunks(run_of(repeated("a\n", 8), sample), 4, 8, sample.size) == wanted);
  });
}

TEST(LargeDiff, ShowsLongLinesWhole) {
  covers("LESSON-13", "LESSON-21");
  sparingly("bytes in a line of a diff", [](LargeCase& sample) {
    const Course here;
    const std::string run = run_of("k", sample);
    const std::string before = "test:?|a|b|c|" + run + "1";
    const std::string after = "test:?|a|b|c|" + run + "2";
    put(here, "a", run + "\n" + before + "\n");
    const std::string table = "a,2," + run + "1," + run + "2";
    EXPECT_TRUE(edit_in(here, table, "--dry-run")
                    .output.contains("@@\n " + run + "\n-" + before + "\n+" + after + "\n"));
    Json change = edit_in(here, table, "--json").json()["changes"][0];
    EXPECT_TRUE(change["before"] == before && change["after"] == after);
  });
}

TEST(LargeCourse, HasEachLessonFoundCopiedAndEdited) {
  covers("LESSON-13", "LESSON-14", "LESSON-15", "LESSON-22");
  // One size only, since each lesson makes four files.
  const std::size_t count = support::by_profile(258, 258, 65'538) + (support::seed() % 31);
  const Course here;
  const auto name = [](std::size_t i) { return "u/" + std::to_string(100'000 + i) + ".lesson"; };
  std::string table;
  for (std::size_t i = count; i-- > 0;) {
    put(here, name(i), name(i) + "\n" + sound_line);
    table += name(i) + ",2,a,x\n";
  }
  std::vector<os::Path> files = must(host::lessons_in({{here / "u"}}));
  ASSERT_EQ(files.size(), count);
  for (std::size_t i = 0; i < count; ++i) ASSERT_EQ(files[i], here / name(i));
  EXPECT_THAT(support::run_shipped({"lesson", "check", here / "u"}).output,
              HasSubstr(" " + std::to_string(count) + " files"));

  UnsyncedDisk disk;
  std::vector<host::Snapshot> taken;
  files.emplace_back(put(here, "v/" + name(0), sound_line));
  EXPECT_THAT(host::take_snapshots(here / "s", files, {}, disk, taken),
              IsRefused(Code::SnapshotCollision));
  files.pop_back();
  must(host::take_snapshots(here / "s", files, {}, disk, taken));
  ASSERT_EQ(taken.size(), count);

  // The first and the last are each named again, in another way.
  table += "./" + name(0) + ",2,x,e\n./" + name(count - 1) + ",2,x,e\n";
  const auto report = must(host::edit_lessons(internal::read_table(table, {}), here.path(),
                                              host::Writing::ForReal, disk));
  ASSERT_EQ(report.changed.size(), count);
  for (std::size_t i = 0; i < count; ++i) {
    ASSERT_EQ(report.changed[count - 1 - i].path, name(i));
    ASSERT_EQ(support::contents(taken[i].copy), name(i) + "\n" + sound_line);
    ASSERT_EQ(here.read(name(i)),
              name(i) + "\n" + (i == 0 || i + 1 == count ? edited_line : "test:?|x|b|c|d\n"));
  }
  EXPECT_EQ(must(host::restore_lesson(here / "s", files.back(), {{{2, 2}}}, disk)), 1U);
  support::note_reach("lessons", count);
}

TEST(LargePaths, ThatDifferOnlyNearTheirEndAreDifferentFiles) {
  covers("LESSON-13", "LESSON-14", "LESSON-15", "LESSON-22");
  const Course here;
  // One depth only, since paths this deep are slow to resolve.
  const std::string deep = repeated("d/", 260);
  const std::string one = put(here, deep + "1/u/a.lesson", sound_line);
  const std::string two = put(here, deep + "2/u/a.lesson", sound_line);
  EXPECT_EQ(must(host::lessons_in({{here / "d"}})).size(), 2U);
  UnsyncedDisk disk;
  std::vector<host::Snapshot> taken;
  must(host::take_snapshots(here / "s", {{one}}, {}, disk, taken));
  const std::string table = deep + "1/u/a.lesson,1,a,e\n" + deep + "2/u/a.lesson,1,a,e";
  EXPECT_EQ(edit_in(here, table, "--json").json()["written"][1], deep + "2/u/a.lesson");
  EXPECT_THAT(host::restore_lesson(here / "s", two, {{{1, 1}}}, disk),
              IsRefused(Code::SnapshotCollision));
  EXPECT_EQ(must(host::restore_lesson(here / "s", one, {{{1, 1}}}, disk)), 1U);
  support::note_reach("folders above a lesson", deep.size() / 2);
}

TEST(LargeFiles, AreReadUpToTheLimitAndRefusedPastIt) {
  covers("LESSON-11", "LESSON-22", "CLI-2");
  const Course here;
  constexpr std::uint64_t most = std::uint64_t{128} << 20U;
  const std::string file = put(here, "a", "#");
  // Reading this much is slow, so `smoke` only goes past the limit.
  if (support::by_profile(0, 1, 1) == 1) {
    std::ofstream(file, std::ios::app) << std::string(most - 8, 'x') << "\ntest:?";
    EXPECT_THAT(support::run_shipped({"lesson", "check", file}).output, HasSubstr("2: FieldCount"));
    EXPECT_EQ(must(host::read_table_file(file)).size(), most);
    support::note_reach("bytes in a file", most);
  }
  // The rest is a hole, which takes no room. The second size would wrap to 1.
  for (const std::uint64_t size : {most + 1, (std::uint64_t{1} << 32U) + 1}) {
    std::filesystem::resize_file(file, size);
    for (const auto read : {host::read_lesson, host::read_table_file}) {
      const auto text = read(file);
      EXPECT_TRUE(!text && text.error().code == Code::Limit) << size;
    }
  }
}

TEST(LargeFiles, AreDecodedToTheirEnd) {
  covers("LESSON-11", "LESSON-15", "CLI-2");
  expect_at(any("characters in a file"), [](LargeCase& sample) {
    const Course here;
    const std::string wide = "\xFF\xFE" + run_of(std::string("k\0", 2), sample) + "\x3D\xD8";
    EXPECT_TRUE(host::read_table_file(put(here, "a", wide + "\x01\xDE")) ==
                run_of("k", sample) + "😁");
    EXPECT_THAT(host::read_table_file(put(here, "a", wide)), IsRefused(Code::Encoding));
    for (const char bad : {'\0', '\xFF'}) {
      EXPECT_THAT(host::read_lesson(put(here, "a", run_of("k", sample) + bad)),
                  IsRefused(Code::Encoding));
    }
  });
}

}  // namespace
}  // namespace plumbline::lesson
