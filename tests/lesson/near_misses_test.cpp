// Texts on either side of a rule's edge, and the facts that messages and diffs give about them.
#include "lesson/host/course.h"
#include "lesson/host/diff.h"
#include "lesson/host/spreadsheet_damage.h"
#include "lesson/host/table.h"
#include "plumbline/internal/text.h"
#include "support/large.h"
#include "support/test.h"

namespace plumbline::lesson {
namespace near_misses {
namespace {

using namespace std::string_view_literals;
using internal::read_table;
using internal::suspected_damage;

TEST(MissingLine, IsExplainedByHowLinesAreCountedOnlyWhereThatMayHelp) {
  covers("LESSON-1", "LESSON-3");
  const auto why = [](std::string_view text, std::uint64_t line) {
    return apply_edits(text, {{{line, "a", "b"}}}).error().at(0).error.message;
  };
  EXPECT_THAT(why("a\nb\n", 0), HasSubstr("count from 1"));
  EXPECT_THAT(why("a\nb\n", 3), testing::EndsWith("last line, 2"));
  EXPECT_THAT(why("a\rb\r", 2), HasSubstr("CR"));
}

TEST(ShorteningEdit, AppliesWhateverTheLessonsSize) {
  covers("LESSON-7");
  for (std::size_t size = 230; size < 260; ++size) {
    const std::string rest = "|b|c|d\n" + std::string(size, 'x');
    EXPECT_EQ(apply_edits("test:?|long" + rest, {{{1, "long", "a"}}}).value().text,
              "test:?|a" + rest);
  }
}

TEST(LoneCr, ThatEndsEveryLineOfALongLessonIsEncoding) {
  covers("LESSON-22");
  std::vector<Code> codes;
  host::check_lesson("title: Sums\r" + std::string(300, 'x') + "\r",
                     [&](const Problem& problem) { codes.push_back(problem.error.code); });
  EXPECT_THAT(codes, ElementsAre(Code::Encoding));
}

TEST(DiffHeader, QuotesAnUnusualNameAndEscapesOnlyWhatIsNotPrintableAscii) {
  covers("LESSON-21");
  const auto diff = [](std::string_view path) {
    return host::unified_diff(path, "a\n", {{{1, "a\n", "b\n"}}});
  };
  EXPECT_THAT(diff("x y~\x7F\x1Fé"), testing::StartsWith(R"(--- "a/x y~\177\037\303\251")"));
  // Unquoted, `patch` would drop the space.
  EXPECT_THAT(diff("x "), testing::StartsWith(R"(--- "a/x ")"));
}

TEST(DiffHunk, JoinsChangesWhoseContextsWouldOverlap) {
  covers("LESSON-21");
  for (std::uint64_t second = 5; second <= 10; ++second) {
    const std::string range = "1," + std::to_string(second + 3);
    EXPECT_THAT(
        host::unified_diff("f", std::string(20, '\n'), {{{4, "\n", "a\n"}, {second, "\n", "b\n"}}}),
        HasSubstr(std::string("@@ -").append(range).append(" +").append(range)));
  }
}

TEST(DoubtfulCell, IsToldFromOneThatOnlyResemblesIt) {
  covers("LESSON-20");
  for (const char* cell :
       {"9-Jan", "19-Dez", "02. Jan", "1/2/2026", "01/02/26", "2026/01/02", "03:04:00"}) {
    EXPECT_THAT(suspected_damage(cell, false), HasSubstr("a date")) << cell;
  }
  for (const char32_t last : {U'\x202E', U'\x2069'}) {
    std::string cell = "a";
    text::append(cell, last);
    EXPECT_THAT(suspected_damage(cell, false), HasSubstr("invisible"));
  }
  for (const char* cell : {"1/2", "1.2.3", "14.07.1789", "1. Mai", "3:04", "2-Janes", "1-234",
                           "1-{|}", "Egg", ":502", "the port that we use:502"}) {
    EXPECT_EQ(suspected_damage(cell, false), "");
  }
}

/// The old text of each edit, and the number of each malformed row.
std::string outline(const std::string& text) {
  const internal::Table table = read_table(text, {});
  std::string all;
  for (const auto& entry : table.entries) all += "[" + entry.edit.old_text + "]";
  for (const auto& bad : table.malformed.listed) all += std::to_string(bad.row) + "!";
  return all;
}

TEST(TableRow, IsReadAsWhatItIsAndNotAsWhatItResembles) {
  covers("LESSON-11", "LESSON-12", "LESSON-20");
  const std::string padding(252, ',');
  const std::vector<std::pair<std::string, std::string>> tables = {
      {"a\t3\t\"a \"\"b\"\"\" c\ty", R"(["a ""b""" c])"},  // It is not wrapped in its quotes.
      {"# note,\"open\na,3,x,y\n# shut\"", "[x]"},
      {"# file,line,new,old\na,3,x,y", "[x]"},
      {"Week no. 3\na,3,x,y", "[x]"},
      {"a,3,x,y\n#N/A,3,x", "[x]2!"},
      // A spreadsheet pads each row to its width, which is 256 here.
      {"a,3,x,y\n,,," + padding, "[x]"},
      {"Title\na,3,x,y" + padding, "[x]"},
      {"a.lesson,3,," + padding + "\nfile,line,old,new", "1!"},
  };
  for (const auto& [text, expected] : tables) EXPECT_EQ(outline(text), expected) << text;
}

TEST(TableRow, ThatIsASecondHeaderIsToldThatThereMayBeOnlyOne) {
  covers("LESSON-11");
  EXPECT_THAT(read_table("file,line,old,new\nfile,line,old,new", {}).malformed.listed.at(0).why,
              HasSubstr("one header"));
}

TEST(InvisibleCharacter, IsSuspectUnlessItShapesItsNeighbours) {
  covers("LESSON-20");
  const auto is_suspect = [](char32_t c) {
    std::string cell = "é";
    text::append(cell, c);
    return !suspected_damage(cell + "é", false).empty();
  };
  for (const char32_t c : U"\u034F\u061C\u180B\u180F\u200C\u200F\uFE00\uFE0F\U000E0020"sv) {
    EXPECT_FALSE(is_suspect(c)) << unsigned{c};
  }
  for (const char32_t c : U"\u00AD\u17B5\u200B\uFEFF\U000E001F"sv) {
    EXPECT_TRUE(is_suspect(c)) << unsigned{c};
  }
  EXPECT_EQ(suspected_damage("ab/cd/ef", false), "");
}

TEST(Tags, AtEitherEndOfTheirRangeTellFlagsApart) {
  covers("LESSON-5");
  EXPECT_THAT(must(check("test: ? | \U0001F3F4 | \U0001F3F4\U000E0020 | \U0001F3F4\U000E007F | d")),
              IsEmpty());
  EXPECT_THAT(must(check("test: ? | a | a\U000E0020 | c | d")), Not(IsEmpty()));
  EXPECT_THAT(must(check("test: ? | \U0001F3F4 | \U0001F3F4\U000E0080 | c | d")), Not(IsEmpty()));
}

TEST(RowThatStartsWithAHash, IsRefusedIfItCouldBeAnEdit) {
  covers("LESSON-20");
  for (const char* table : {"old,new,file,line\n# of legs,b,a.lesson,2\n", "#NAME,a,b\n"}) {
    EXPECT_EQ(read_table(table, {}).malformed.total(), 1U) << table;
  }
}

TEST(ManyEditsAndOptions, AreAllLookedAt) {
  covers("LESSON-9", "LESSON-11", "LESSON-24");
  for (const std::size_t size : {256U, 65'536U}) {
    std::vector<Edit> edits;
    edits.reserve(size);
    for (std::size_t i = 0; i < size; ++i) {
      edits.push_back({1, std::to_string(i), std::to_string(i + 1)});
    }
    EXPECT_TRUE(has_edits("test: ? | a | b | c | " + std::to_string(size), edits));
    std::string options;
    for (std::size_t i = 0; i < size; ++i) options += "|x";
    const std::string copy = joined({"test: ?", options, "|*a\ntest: ?", options, "|*b\n"});
    const std::string moved = joined({"test: ?", options, "|*b|c\ntest: ?", options, "|*a|c\n"});
    EXPECT_THAT(restore_lines(copy, moved, {{{1, 1}}}), IsRefused(Code::LinesMoved));
    const std::string name = std::string(size - 1, 'a') + ".txt";
    EXPECT_EQ(read_table(name + " 2 a b\nfile,line,old,new\n", {}).malformed.total(), 1U);
  }
}

}  // namespace
}  // namespace near_misses
}  // namespace plumbline::lesson
