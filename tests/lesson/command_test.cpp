// `plumbline lesson`, as a user runs it.
#include "plumbline/internal/text.h"
#include "support.h"

namespace plumbline::lesson {
namespace {

namespace fs = std::filesystem;

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

/// For text with no character past U+FFFF.
std::string as_utf16(std::string_view text, bool big_endian) {
  std::string bytes = big_endian ? "\xFE\xFF" : "\xFF\xFE";
  while (const auto character = text::first_character(text)) {
    const auto low = static_cast<char>(character->code_point);
    const auto high = static_cast<char>(character->code_point >> 8U);
    bytes += big_endian ? std::string{high, low} : std::string{low, high};
    text.remove_prefix(character->bytes);
  }
  return bytes;
}

TEST(Edit, ExampleTableGivesTheSameLessonsHoweverItIsSaved) {
  covers("LESSON-7", "LESSON-11", "LESSON-12", "LESSON-13", "CLI-2");
  const os::Path example = support::spec_path("examples/lesson");
  const auto mended = [&](const char* unit, std::string_view from, std::string_view to) {
    return replaced(support::contents(example / "course" / unit / "1.lesson"), from, to);
  };
  const std::map<os::Path, std::string> expected = {
      {"sums", replaced(mended("sums", "| 22", "| 6"), "x + x", "x, twice")},
      {"deutsch",
       replaced(mended("deutsch", "Strasse", "Straße"), "Wo bin ich?", "\"Bahnhof\"; wo?")},
      {"nihongo", mended("nihongo", "ねご", "さかな")},
      {"ellinika", mended("ellinika", "καλημερα", "αντίο")}};

  const std::string table = support::contents(example / "corrections.tsv");
  const std::string header = "File\tLine\tOld\tNew\n";
  const std::string titled = "Corrections\t\t\t\n\n" + header + table;
  const std::string quoted = replaced(table, "\"Bahnhof\"; wo?", R"("""Bahnhof""; wo?")");
  for (const std::string& saved :
       {table, "\xEF\xBB\xBF" + table, as_utf16(table, false), as_utf16(table, true),
        replaced(table, "\n", "\r\n"), replaced(quoted, "\t", ";"),
        replaced(replaced(quoted, "x, twice", "\"x, twice\""), "\t", ","), header + table,
        "Corrections\n" + table, as_utf16(replaced(titled, "\n", "\r\n"), false)}) {
    const Course here;
    fs::copy(example / "course", here / "course", fs::copy_options::recursive);
    ASSERT_THAT(here.edit(saved, {"--root", "course"}), Succeeds()) << text::printable(saved);
    for (const auto& [unit, text] : expected) {
      EXPECT_EQ(here.read("course" / unit / "1.lesson"), text);
    }
  }
}

TEST(Edit, DryRunShowsADiffAndChangesNothing) {
  covers("LESSON-4", "LESSON-13", "LESSON-17");
  Course here;
  here.write("a.lesson", sums);
  const auto before = here.state();
  const auto ran = here.edit("a.lesson\t2\t4\tfour", {"--dry-run"});
  EXPECT_THAT(ran, Succeeds());
  EXPECT_EQ(
      ran.output,
      "--- a/a.lesson\n+++ b/a.lesson\n@@ -1,2 +1,2 @@ rewords the right answer\n title: Sums\n"
      "-test: 2 + 2? | 3 | *4 | 5 | 22\n+test: 2 + 2? | 3 | *four | 5 | 22\n"
      "Would write a.lesson: 1 line\n  line 2 rewords the right answer\n");
  const Json json = here.edit("a.lesson\t2\t4\tfour", {"--dry-run", "--json"}).json();
  EXPECT_THAT(json["written"], IsEmpty());
  EXPECT_EQ(json["changes"][0]["reworded"], true);
  EXPECT_THAT(here.edit("a.lesson\t2\t4\tfour\na.lesson\t2\tfour\t4"), Succeeds());
  EXPECT_EQ(here.state(), before);
}

TEST(Edit, RefusalHoldsBackItsOwnFileAndNamesWhatIsThere) {
  covers("LESSON-6", "LESSON-13", "LESSON-17");
  Course here;
  for (const char* name : {"a.lesson", "b.lesson"}) here.write(name, sums);
  here.write("c.lesson", "caf\xE9");
  const auto before = here.state();
  const std::string table =
      "a.lesson\t2\t22\t6\nc.lesson\t1\tx\ty\na.lesson\t2\t7\t8\nb.lesson\t2\t22\t6\n./"
      "a.lesson\t9\tx\ty";
  EXPECT_THAT(here.edit(table, {"--dry-run"}).errors,
              HasSubstr("row 3, a.lesson:2: OptionMissing: no option is '7'; the options are '3', "
                        "'4' (starred), '5', '6'"));
  const auto ran = here.edit(table, {"--json"});
  EXPECT_THAT(ran, ExitsWith(Code::Encoding));
  Json json = ran.json();
  for (Json& error : json["errors"]) error.erase("message");
  EXPECT_EQ(to_text(json["errors"]),
            R"([{"row":2,"file":"c.lesson","line":1,"code":"Encoding"},)"
            R"({"row":3,"file":"a.lesson","line":2,"code":"OptionMissing"},)"
            R"({"row":5,"file":"./a.lesson","line":9,"code":"LineOutOfRange"}])");
  EXPECT_THAT(json["written"], ElementsAre("b.lesson"));
  EXPECT_EQ(here.read("b.lesson"), mended_sums);
  for (const char* kept : {"a.lesson", "c.lesson"}) EXPECT_EQ(here.state()[kept], before.at(kept));
}

TEST(Edit, TableRunsAgainOnceItsBadRowIsMended) {
  covers("LESSON-13", "LESSON-17", "LESSON-24");
  Course here;
  for (const char* name : {"plain", "chain", "swap", "bad"}) here.write(name, sums);
  const std::string table =
      "swap,2,3,x\nswap,2,5,3\nswap,2,x,5\nplain,2,22,6\nchain,2,5,7\nchain,2,3,5\nbad,2,";
  Json json = here.edit(table + "typo,6", {"--json"}).json();
  EXPECT_THAT(json["written"], ElementsAre("plain", "chain"));
  EXPECT_THAT(json["held_back"], ElementsAre("swap"));
  const auto before = here.state();
  const auto ran = here.edit(table + "22,6");
  EXPECT_THAT(ran, Succeeds());
  EXPECT_EQ(ran.output,
            "Wrote bad: 1 line\nWrote swap: 1 line\nAlready done: plain\nAlready done: chain\n");
  EXPECT_EQ(here.read("swap"), "title: Sums\ntest: 2 + 2? | 5 | *4 | 3 | 22\n");
  EXPECT_EQ(here.state()["chain"], before.at("chain"));
  // With only some of its edits, the first row could as well be a mistake.
  EXPECT_THAT(here.edit("plain,2,22,6\nplain,2,3,7").errors, HasSubstr("if it was made before"));
  EXPECT_EQ(here.read("plain"), mended_sums);
}

TEST(Edit, BadRowOrPathStopsEverythingAndTheRestIsStillChecked) {
  covers("LESSON-13", "LESSON-17");
  Course here;
  for (const char* name : {"root/a.lesson", "root/b.lesson", "root2/a.lesson"}) {
    here.write(name, sums);
  }
  fs::create_symlink("../root2/a.lesson", here / "root/out");
  fs::create_symlink("loop", here / "root/loop");
  ASSERT_EQ(::mkfifo((here / "root/pipe").c_str(), 0600), 0);
  const auto before = here.state();
  for (const auto& [row, code] : {std::pair<std::string, Code>("a.lesson\ttwo", Code::Syntax),
                                  {"absent\t2", Code::FileNotFound},
                                  {".\t2", Code::FileNotFound},
                                  {"pipe\t2", Code::FileNotFound},
                                  {"loop\t2", Code::FileNotFound},
                                  {"../root2/a.lesson\t2", Code::OutsideRoot},
                                  {"../absent\t2", Code::OutsideRoot},
                                  {here / "root2/a.lesson\t2", Code::OutsideRoot},
                                  {"out\t2", Code::OutsideRoot}}) {
    const auto ran = here.edit("a.lesson\t2\t22\t6\nb.lesson\t1\tx\ty\n" + row + "\t22\t6",
                               {"--root", "root", "--json"});
    EXPECT_THAT(ran, ExitsWith(code)) << row;
    EXPECT_EQ(ran.json()["errors"][0]["code"], "NotOptionLine");
    EXPECT_EQ(ran.json()["errors"][1]["row"], 3);
  }
  EXPECT_THAT(here.edit("a.lesson\t2\t22\tcaf\xE9", {"--root", "root"}), ExitsWith(Code::Encoding));
  EXPECT_THAT(here.edit("a.lesson\t2\t22\t6", {"--root", "absent"}), ExitsWith(Code::FileNotFound));
  EXPECT_EQ(here.state(), before);
}

TEST(Edit, NamesOfOneFileAreOneGroupAndItsModeAndLinksStay) {
  covers("LESSON-13", "LESSON-16");
  Course here;
  fs::permissions(here.write("unit/a.lesson", sums), fs::perms{0640});
  fs::create_symlink("unit/a.lesson", here / "link");
  const auto ran = here.edit(
      "unit/a.lesson\t2\t22\tx\nlink\t2\tx\ty\n./unit/../unit/a.lesson\t2\ty\t6", {"--json"});
  EXPECT_THAT(ran.json()["written"], ElementsAre("unit/a.lesson"));
  EXPECT_EQ(here.read("link"), mended_sums);
  EXPECT_TRUE(fs::is_symlink(here / "link"));
  EXPECT_EQ(fs::status(here / "link").permissions(), fs::perms{0640});

  fs::create_hard_link(here / "unit/a.lesson", here / "twin");
  const auto before = here.state();
  EXPECT_THAT(here.edit("twin\t2\t6\t7"), ExitsWith(Code::HardLinked));
  EXPECT_EQ(here.state(), before);
}

TEST(Edit, ConcurrentCommandsLoseNoEdit) {
  covers("LESSON-18");
  constexpr int writers = 8;
  Course here;
  // A long lesson keeps each command between its read and its write for long enough to overlap.
  const std::string padding(200'000, '\n');
  std::string lines;
  for (int i = 0; i < writers; ++i) lines += "test: ? | a | b | c | old\n";
  here.write("a.lesson", lines + padding);
  std::vector<os::Child> children;
  children.reserve(writers);
  for (int line = 1; line <= writers; ++line) {
    const auto table =
        here.write(std::to_string(line), "a.lesson," + std::to_string(line) + ",old,new");
    children.push_back(must(os::Child::start(here.command({"edit", table}))));
  }
  const auto deadline = os::Clock::now() + std::chrono::seconds(50);
  for (os::Child& child : children) EXPECT_THAT(child.finish(deadline), Succeeds());
  EXPECT_EQ(here.read("a.lesson").substr(0, lines.size()), replaced(lines, "old", "new"));
}

TEST(Snapshot, TwoFilesNeverShareASlot) {
  covers("LESSON-14", "LESSON-15", "LESSON-17");
  Course here;
  for (const char* name : {"x/unit/1.lesson", "y/unit/1.lesson", "x/more/2.lesson"}) {
    here.write(name, sums);
  }
  auto before = here.state();
  EXPECT_THAT(here.run({"snapshot", "s", "x/unit/1.lesson", "y/unit/1.lesson"}),
              ExitsWith(Code::SnapshotCollision));
  EXPECT_THAT(here.run({"snapshot", "s", "x/unit/1.lesson", "absent"}),
              ExitsWith(Code::FileNotFound));
  for (const char* other : {"x", "y"}) {
    EXPECT_THAT(here.run({"snapshot", other, "x/unit/1.lesson", "--force"}),
                ExitsWith(Code::SnapshotCollision));
  }
  EXPECT_EQ(here.state(), before);

  ASSERT_THAT(here.run({"snapshot", "s", "x/unit/1.lesson", "./x/unit/1.lesson"}), Succeeds());
  before = here.state();
  EXPECT_THAT(here.run({"snapshot", "s", "x/more/2.lesson", "y/unit/1.lesson", "--force"}),
              ExitsWith(Code::SnapshotCollision));
  EXPECT_THAT(here.run({"restore", "s", "y/unit/1.lesson", "1"}),
              ExitsWith(Code::SnapshotCollision));
  EXPECT_THAT(here.run({"snapshot", "s", "x/unit/1.lesson"}), ExitsWith(Code::SnapshotExists));
  EXPECT_EQ(here.state(), before);

  here.write("x/unit/1.lesson", mended_sums);
  EXPECT_THAT(here.run({"snapshot", "s", "x/unit/1.lesson", "--force"}), Succeeds());
  EXPECT_EQ(here.read("s/unit/1.lesson"), mended_sums);
}

TEST(Snapshot, OfVersion1OpensAfterItsCourseHasMoved) {
  covers("LESSON-14", "LESSON-15");
  Course here;
  fs::copy(support::spec_path("examples/lesson/version-1"), here.path(),
           fs::copy_options::recursive);
  const auto ran = here.run({"restore", "copies", "unit/1.lesson", "2,1-2,2", "--json"});
  EXPECT_EQ(ran.output + ran.errors, "{\"changed\":1}\n");
  EXPECT_EQ(here.read("unit/1.lesson"), here.read("copies/unit/1.lesson"));

  const std::vector<std::string> again = {"restore", "copies", "unit/1.lesson", "2"};
  const std::string record = here.read("copies/unit/.1.lesson.source");
  here.write("copies/unit/.1.lesson.source", replaced(record, "snapshot 1", "snapshot 2"));
  EXPECT_THAT(here.run(again), ExitsWith(Code::NewerVersion));
  here.write("copies/unit/.1.lesson.source", record.substr(0, record.size() - 1));
  EXPECT_THAT(here.run(again), ExitsWith(Code::SnapshotCollision));
  fs::remove(here / "copies/unit/.1.lesson.source");
  EXPECT_THAT(here.run(again), ExitsWith(Code::SnapshotCollision));
}

TEST(Restore, ThatIsRefusedOrChangesNothingLeavesTheWholeFolderAsItWas) {
  covers("LESSON-9", "LESSON-15", "LESSON-17");
  Course here;
  for (const char* name : {"u/a", "u/grown", "u/binary", "u/gone"}) here.write(name, sums);
  ASSERT_THAT(here.run({"snapshot", "first", "u/a", "u/grown", "u/binary", "u/gone"}), Succeeds());
  fs::create_directory(here / "moved");
  fs::rename(here / "first", here / "moved/s");
  here.write("u/a", mended_sums);
  here.write("u/grown", std::string(mended_sums) + "\n");
  here.write("u/binary", std::string("\0\n\0\n", 4));
  here.write("u/new", sums);
  fs::remove(here / "u/gone");
  const auto before = here.state();
  for (const auto& [file, lines, code] : {std::tuple("u/a", "2,0", Code::LineOutOfRange),
                                          {"u/a", "2,3", Code::LineOutOfRange},
                                          {"u/a", "1-99999999999", Code::LineOutOfRange},
                                          {"u/a", "2,x", Code::Usage},
                                          {"u/grown", "2,0", Code::LineCountChanged},
                                          {"u/binary", "2", Code::Encoding},
                                          {"u/gone", "2", Code::FileNotFound},
                                          {"u/new", "2", Code::FileNotFound}}) {
    EXPECT_THAT(here.run({"restore", "moved/s", file, lines}), ExitsWith(code)) << file << lines;
    EXPECT_EQ(here.state(), before) << file << lines;
  }
  EXPECT_EQ(here.run({"restore", "moved/s", "u/a", "1", "--json"}).json()["changed"], 0);
  EXPECT_EQ(here.state(), before);
  EXPECT_THAT(here.run({"restore", "moved/s", "u/a", "2"}), Succeeds());
  EXPECT_EQ(here.read("u/a"), sums);
}

TEST(Restore, OverwritesOnlyItsOwnQuestionOrByForceARewritingOfIt) {
  covers("LESSON-9", "LESSON-15");
  const std::string one = "test: One? | a | b | c | d\n";
  const std::string two = "test: Two? | a | b | c | d\n";
  const std::string rewritten = "test: First? | a | b | c | d\n" + two;
  const std::string edited = "test: One? | a | b | c | e\n" + two;
  // The lesson now, whether its copy has a record, and the code without --force and with it.
  for (const auto& [text, recorded, codes] :
       {std::tuple(two + one, true, std::array{"LinesMoved", "LinesMoved"}),
        {rewritten, true, {"QuestionChanged", ""}},
        {rewritten, false, {"SnapshotCollision", "QuestionChanged"}},
        {edited, false, {"SnapshotCollision", ""}}}) {
    Course here;
    here.write_with_copy("u/a", text, one + two);
    if (!recorded) fs::remove(here / "s/u/.a.source");
    std::vector<std::string> words = {"restore", "s", "u/a", "1", "--json"};
    for (const std::string code : codes) {
      EXPECT_EQ(here.run(words).json().value("error", Json::object()).value("code", ""), code)
          << text;
      EXPECT_EQ(here.read("u/a"), code.empty() ? one + two : text);
      words.emplace_back("--force");
    }
  }
  Course here;
  here.write_with_copy("u/a", rewritten, one + two);
  UnsyncedDisk disk;
  const auto why = [&](const os::Path& snapshots, IfRewritten how) {
    return host::restore_lesson(snapshots, here / "u/a", {{{1, 1}}}, disk, how).error().message;
  };
  EXPECT_THAT(why(here / "s", IfRewritten::Refuse), HasSubstr("--force discards"));
  EXPECT_THAT(why(here.path(), IfRewritten::Restore), HasSubstr("its own copy"));
}

TEST(Check, ReportsEveryFileAndLine) {
  covers("LESSON-8", "LESSON-15");
  Course here;
  here.write("good", sums);
  here.write("bad", "test: ? | a | A | c | d\nexam: ? | a");
  here.write("wide", as_utf16(sums, false));
  EXPECT_THAT(here.run({"check", "good"}), Succeeds());
  const auto ran = here.run({"check", "bad", "wide", "good", "absent"});
  EXPECT_THAT(ran, ExitsWith(Code::DuplicateOption));
  for (const char* line :
       {"bad:1: DuplicateOption", "bad:2: FieldCount", "it is UTF-16", "absent: FileNotFound"}) {
    EXPECT_THAT(ran.output, HasSubstr(line));
  }
  EXPECT_EQ(here.run({"check", "bad", "--json"}).json()["errors"][1]["line"], 2);
}

}  // namespace
}  // namespace plumbline::lesson
