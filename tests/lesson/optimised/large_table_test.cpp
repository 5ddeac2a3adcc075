// Tables and lists of lines, at large sizes.
#include "large_support.h"
#include "lesson/host/selection.h"
#include "lesson/host/table.h"

namespace plumbline::lesson {
namespace {

/// "row|file|line|old|new " for each edit, then "row! " if malformed, then "row? " if warned of.
std::string reading(const std::string& text, internal::Quotes quotes = {}) {
  const internal::Table table = internal::read_table(text, quotes);
  std::string rows;
  for (const auto& [row, file, edit] : table.entries) {
    rows += std::to_string(row) + "|" + file + "|" + std::to_string(edit.line) + "|" +
            edit.old_text + "|" + edit.new_text + " ";
  }
  for (const auto& bad : table.malformed.listed) rows += std::to_string(bad.row) + "! ";
  for (const auto& odd : table.warnings.listed) rows += std::to_string(odd.row) + "? ";
  return rows;
}

TEST(LargeTable, KeepsEveryRowAndItsNumber) {
  covers("LESSON-11");
  sparingly("edits in a table", [](LargeCase& sample) {
    const char* row = sample.choices.pick(std::array{"a,1,x,y\n", "a;1;x;y\r\n", "a\t1\tx\ty\r"});
    const internal::Table table = internal::read_table(run_of(row, sample) + "junk", {});
    ASSERT_EQ(table.entries.size(), sample.size);
    std::size_t next = 1;
    for (const auto& entry : table.entries) {
      ASSERT_TRUE(entry.row == next++ && entry.edit.line == 1) << entry.row;
    }
    ASSERT_EQ(table.malformed.total(), 1U);
    EXPECT_EQ(table.malformed.listed[0].row, sample.size + 1);
  });
}

TEST(LargeTable, FindsItsSeparatorAndHeaderAfterManyOtherRows) {
  covers("LESSON-11", "LESSON-20");
  sparingly("rows above the header", [](LargeCase& sample) {
    const auto row = [&](std::uint64_t after) { return std::to_string(sample.size + after); };
    const std::string above =
        run_of(sample.choices.pick(std::array{"\n", "\r\n", "# x\r", "Fixes\n"}), sample);
    EXPECT_EQ(reading(above + "new;old;line;file\ny;x;3;a\njunk\n#NV;x;4;a"),
              row(2) + "|a|3|x|y " + row(3) + "! " + row(4) + "! ");
  });
}

TEST(LargeTable, ReadsItsFourColumnsAmongManyOthers) {
  covers("LESSON-11");
  // The product refuses a row of over 16,384 cells, of which the spec says nothing.
  expect_at(any("other columns", 16'000), [](LargeCase& sample) {
    const std::string notes = run_of("note,", sample);
    const std::string empty = run_of(",", sample);
    EXPECT_EQ(reading(notes + "new,old,line,file\n" + notes + "y,x,3,a"), "2|a|3|x|y ");
    EXPECT_EQ(reading("file,line," + notes + "old,new\na,3," + empty + "x,y"), "2|a|3|x|y ");
    // A count of cells that wrapped would take the second row for an edit, and the third for none.
    EXPECT_EQ(reading("a,3,x,y" + empty + "\nb,4,x,y" + empty + "z\n" + empty + "z"),
              "1|a|3|x|y 2! 3! ");
    EXPECT_EQ(reading(notes + "note\nfile,line,old,new\na,3,x,y"), "3|a|3|x|y 1! ");
  });
}

TEST(LargeCells, AreKeptWholeAndTrimmed) {
  covers("LESSON-11");
  expect_at(any("characters in a cell"), [](LargeCase& sample) {
    const std::string run = run_of(sample.choices.pick(std::array{"k", "é", "😀"}), sample);
    const std::string gap = run_of(sample.choices.pick(std::array{" ", "\u00A0"}), sample);
    EXPECT_TRUE(reading(run + "a,3," + run + "x," + run + "y") ==
                "1|" + run + "a|3|" + run + "x|" + run + "y ");
    EXPECT_TRUE(reading(gap + "a," + gap + "3" + gap + ",x,y" + gap + "\n" + gap + "# b,4,x,y") ==
                "1|a|3|x|y ");
    EXPECT_EQ(reading("new,old,line," + run_of("-", sample) + "file\ny,x,3,a"), "2|a|3|x|y ");
  });
}

TEST(LargeCells, InQuotesMayHoldManyQuotesSeparatorsAndLines) {
  covers("LESSON-12");
  expect_at(any("special characters in a quoted cell"), [](LargeCase& sample) {
    for (const auto& [written, meant] : {std::pair("\"\"", "\""), {",", ","}, {"\n", "\n"}}) {
      EXPECT_TRUE(reading("a,3,\"p" + run_of(written, sample) + "q\",y\nb,4,x,y") ==
                  "1|a|3|p" + run_of(meant, sample) + "q|y 2|b|4|x|y ")
          << written;
    }
    const std::string run = run_of("k", sample);
    const std::string either = "a\t3\t\"" + run + "\"\"\"\ty";
    EXPECT_TRUE(reading(either) == "1! ");
    EXPECT_TRUE(reading(either, internal::Quotes::Spreadsheet) == "1|a|3|" + run + "\"|y ");
    EXPECT_TRUE(reading("a,3,x,\"" + run + "\nb,4,x,\"y\"") == "2|b|4|x|y 1! ");
  });
}

TEST(LargeCells, AreDoubtedForWhatLiesAtTheirEnd) {
  covers("LESSON-20");
  expect_at(any("characters before a doubtful one"), [](LargeCase& sample) {
    const std::string run = run_of("K", sample);
    for (const std::string& text :
         {run + "\u200B", run + "\uFFFD", run + "_x000D_", "=\"" + run + "\""}) {
      EXPECT_TRUE(reading("a\t3\tx\t" + text) == "1! ");
    }
    EXPECT_TRUE(reading("a,3,x," + run + "\x1B") == "1! ");
    // These have the low bits of U+001B and of U+200B.
    EXPECT_TRUE(reading("a,3,x," + run + "\u011B\U0001001B\U0001200B").ends_with("\U0001200B "));
  });
}

TEST(LargeNumbers, OfLinesAreReadExactly) {
  covers("LESSON-11", "LESSON-15");
  expect_at({"a line's number in a table or a list", UINT64_MAX}, [](LargeCase& sample) {
    const std::string line = std::to_string(sample.size);
    EXPECT_EQ(reading("a," + line + ".0,x,y"), "1|a|" + line + "|x|y ");
    const auto ranges = must(internal::parse_selection(line + ",40-" + line));
    ASSERT_EQ(ranges.size(), 2U);
    EXPECT_TRUE(ranges[0].first == sample.size && ranges[0].last == sample.size);
    sample.reached(ranges[1].last);
    EXPECT_THAT(internal::parse_selection(line + "-40"), IsRefused(Code::Usage));
  });
  expect_at(any("zeros in a line's number"), [](LargeCase& sample) {
    const std::string zeros = run_of("0", sample);
    // Only three zeros may mean thousands, and not three more than 2^8.
    EXPECT_EQ(reading("a;" + zeros + "7,000" + zeros + ";x;y\nb;7." + zeros + "1;x;y"),
              "1|a|7|x|y 2! ");
  });
  expect_at(any("ranges in a list"), [](LargeCase& sample) {
    const std::string list = run_of("3-4,", sample);
    const auto ranges = must(internal::parse_selection(list + "9"));
    ASSERT_EQ(ranges.size(), sample.size + 1);
    EXPECT_EQ(ranges.back().first, 9U);
    EXPECT_THAT(internal::parse_selection(list + "9-8"), IsRefused(Code::Usage));
  });
}

}  // namespace
}  // namespace plumbline::lesson
