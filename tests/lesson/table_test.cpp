#include "lesson/host/table.h"

#include "lesson/host/selection.h"
#include "support/test.h"

namespace plumbline::lesson::internal {
namespace {

/// "row|file|line|old|new" for each edit, and "row!" for each malformed row.
std::vector<std::string> read(std::string_view text, Quotes quotes = Quotes::BySeparator,
                              IfSuspect if_suspect = IfSuspect::Refuse) {
  const Table table = read_table(text, quotes, if_suspect);
  std::vector<std::string> rows;
  rows.reserve(table.entries.size() + table.malformed.listed.size());
  for (const auto& [row, file, edit] : table.entries) {
    rows.push_back(std::to_string(row) + "|" + file + "|" + std::to_string(edit.line) + "|" +
                   edit.old_text + "|" + edit.new_text);
  }
  for (const auto& bad : table.malformed.listed) rows.push_back(std::to_string(bad.row) + "!");
  return rows;
}

TEST(Table, BlankRowsCommentsPaddingAndTrailingCellsArePassedOver) {
  covers("LESSON-11");
  EXPECT_THAT(read("\n# a \"note\n \t \t\n a.lesson \t 3.0 \t\u00A0x\t y \t\t\r\n#\tb"),
              ElementsAre("4|a.lesson|3|x|y"));
  EXPECT_THAT(read("\"# a, note\",,,\r,,,\ra,3,x,y,,\r"), ElementsAre("3|a|3|x|y"));
  EXPECT_THAT(read(""), IsEmpty());
}

TEST(Table, HeaderChoosesTheColumnsAndMayNameOthers) {
  covers("LESSON-11");
  EXPECT_THAT(read("Fixes, spring\nsep=;\nNEW text;Why;Line no.;File;old\ny;typo;3,00;a;x\n"),
              ElementsAre("4|a|3|x|y"));
  for (const std::string header : {"File name,Line number,Old text,New", "Path,Line,Old,New"}) {
    EXPECT_THAT(read(header + "\na,3,x,y"), ElementsAre("2|a|3|x|y")) << header;
  }
  EXPECT_THAT(read("file,line,old,new,\na,3,x,y,z"), ElementsAre("2!"));
  EXPECT_THAT(read("file,line,old,new,new\na,3,x,y,z"), ElementsAre("1!", "2!"));
}

TEST(Table, OnlyTheLettersOfAHeadingCount) {
  covers("LESSON-11");
  support::use_exhaustive("every printable ASCII character");
  constexpr std::string_view letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
  for (char c = ' '; c <= '~'; ++c) {
    support::count_cases(1);
    const auto rows = read(std::string("new\tol") + c + "d\tline\tfile\ny\tx\t3\ta");
    EXPECT_EQ(std::ranges::count(rows, "2|a|3|x|y"), letters.contains(c) ? 0 : 1) << c;
  }
}

TEST(Table, SeparatorIsTheFirstThatMakesARow) {
  covers("LESSON-11");
  EXPECT_THAT(read("a\t3\tx,1,2,3\ty;1;2;3"), ElementsAre("1|a|3|x,1,2,3|y;1;2;3"));
  EXPECT_THAT(read("a;3;1,5;2,5"), ElementsAre("1|a|3|1,5|2,5"));
  EXPECT_THAT(read("a,3,x;y,z\nb,4,\"p\t1\tq\tr\",s"),
              ElementsAre("1|a|3|x;y|z", "2|b|4|p\t1\tq\tr|s"));
}

TEST(Table, MalformedFirstRowIsNeverTakenForATitle) {
  covers("LESSON-11");
  for (const char* first : {"a.lesson 3 x y", "a.lesson\t3\tx", "a.lesson\tthree\tx\ty", "a\tb"}) {
    EXPECT_THAT(read(first + std::string("\nb\t4\tx\ty")), ElementsAre("2|b|4|x|y", "1!")) << first;
  }
  EXPECT_THAT(read("a.lesson\t3\tx\nfile\tline\told\tnew"), ElementsAre("1!"));
  const auto why = [](std::string_view text) {
    return read_table(text, {}).malformed.listed.at(0).why;
  };
  EXPECT_THAT(why("x,y,a,3\nold,new,file,line"), HasSubstr("above the header"));
  EXPECT_THAT(why("a,3,,\nb,4,x,y"), HasSubstr("no old text"));
  EXPECT_THAT(read("only a sentence"), ElementsAre("1!"));
  EXPECT_THAT(read_table("Unit 3, version 1.2 2026\nb\t4\tx\ty", {}).warnings.listed,
              ElementsAre(testing::FieldsAre(1, HasSubstr("title"))));
}

TEST(Table, PaddedTitleWithANumberIsNoEdit) {
  covers("LESSON-11");
  for (const char* title : {"Corrections,2025,,", "Maths/English 2025 corrections,,,"}) {
    EXPECT_THAT(read(title + std::string("\nfile,line,old,new\na,4,x,y")),
                ElementsAre("3|a|4|x|y"));
  }
}

TEST(Table, NoEditIsLostToAHashOrAStrayQuote) {
  covers("LESSON-11", "LESSON-12");
  EXPECT_THAT(read("old,new,file,line\n#fff,#eee,a,1\n# A note\nx,y,a,1"),
              ElementsAre("4|a|1|x|y", "2!"));
  EXPECT_THAT(read("#,file,line,old,new\n1,a,2,x,y"), ElementsAre("2|a|2|x|y"));
  EXPECT_THAT(read("file,line,old,new,notes\na.lesson,1,x,y,\"see\na.lesson,2,x,y,12\""),
              ElementsAre("2!"));
  EXPECT_THAT(read("a\t1\tx\ty\na\t3.000\tx\ty"), ElementsAre("1|a|1|x|y", "2!"));
}

TEST(Table, EveryMalformedRowIsNamed) {
  covers("LESSON-11");
  EXPECT_THAT(read("a\t1\tx\t\n\t1\tx\ty\na\t-1\tx\ty\na\t1.5\tx\ty\na\t1\tx\na\t1\tx\ty\tz\nlate"),
              ElementsAre("1|a|1|x|", "2!", "3!", "4!", "5!", "6!", "7!"));
  const std::string row = "a,1,x,y" + std::string(16'380, ',');
  EXPECT_THAT(read(row + "\n" + row + ","), ElementsAre("1|a|1|x|y", "2!"));
  EXPECT_THAT(read(row + "\n" + std::string(16'384, ',') + "far"), ElementsAre("1|a|1|x|y", "2!"));
}

TEST(Table, QuotesWrapCellsOnlyBetweenCommasOrSemicolons) {
  covers("LESSON-12");
  EXPECT_THAT(read("a,3, \"x, \"\"y\"\"\" ,\"two\nlines\"\nb,4,5\" nail,z"),
              ElementsAre("1|a|3|x, \"y\"|two\nlines", "2|b|4|5\" nail|z"));
  EXPECT_THAT(read("a\t3\t\"x\t\"y\"\nb\t4\t\"\"\t\"a\" or \"b\"", {}, IfSuspect::TakeAsWritten),
              ElementsAre("1|a|3|\"x|\"y\"", "2|b|4|\"\"|\"a\" or \"b\""));
  EXPECT_THAT(read("a,3,x,\"open\nb,4,x,\"y\"\nc,5,x,\"y\" z"),
              ElementsAre("2|b|4|x|y", "1!", "3!"));
  EXPECT_THAT(read("c,5,x,\"y\" z", Quotes::Literal), ElementsAre("1|c|5|x|\"y\" z"));
}

TEST(Table, CellAsASpreadsheetWritesItNeedsAChoiceInATabTable) {
  covers("LESSON-12");
  const std::string table = "a\t3\tx\t\"say \"\"yes\"\"\"";
  EXPECT_THAT(read_table(table, {}).malformed.listed.at(0).why, HasSubstr("--quotes spreadsheet"));
  EXPECT_THAT(read_table("a\t\"3\"\tx\ty", {}).malformed.listed.at(0).why,
              HasSubstr("--quotes spreadsheet"));
  EXPECT_THAT(read("\"b\"\t\"4\"\t\"x\"\t\"y\"\n" + table),
              ElementsAre("1|b|4|x|y", "2|a|3|x|say \"yes\""));
  EXPECT_THAT(read(table, Quotes::Spreadsheet), ElementsAre("1|a|3|x|say \"yes\""));
  EXPECT_THAT(read(table, Quotes::Literal), ElementsAre("1|a|3|x|\"say \"\"yes\"\"\""));
}

/// Saves rows as some spreadsheet would.
class Sheet {
 public:
  explicit Sheet(oracles::Choices& choices)
      : separator_(choices.pick(std::string_view("\t;,"))),
        ending_(choices.pick(std::array{"\n", "\r\n", "\r"})),
        quotes_all_(choices.one_in(3)),
        spare_cells_(choices.up_to(2)) {}

  void add(const std::vector<std::string>& cells) {
    for (const std::string& cell : cells) {
      if (&cell != cells.data()) text += separator_;
      const bool wraps = quotes_all_ || cell.contains(separator_) || cell.contains('"');
      std::string doubled;
      for (const char c : cell) doubled.append(c == '"' ? 2 : 1, c);
      text += wraps ? '"' + doubled + '"' : cell;
    }
    text.append(spare_cells_, separator_) += ending_;
    ++rows;
  }

  std::string text;
  std::size_t rows = 0;

 private:
  char separator_;
  const char* ending_;
  bool quotes_all_;
  std::size_t spare_cells_;
};

TEST(Table, WhateverASpreadsheetSavesReadsBack) {
  covers("LESSON-11", "LESSON-12");
  constexpr std::array<std::string_view, 2> classes = {"header", "no header"};
  support::for_all({"lesson", classes}, [](oracles::Choices& choices, oracles::Notes& notes) {
    constexpr std::array texts = {"a", "1,5", "x; y", "\"hi\"", "5\"", "ねこ", "#1", "7", "old"};
    Sheet sheet(choices);
    if (choices.one_in(2)) sheet.add({"Corrections for unit 3"});
    std::array<std::size_t, 4> order = {0, 1, 2, 3};
    const auto add = [&](const std::array<std::string, 4>& cells) {
      sheet.add({cells[order[0]], cells[order[1]], cells[order[2]], cells[order[3]]});
    };
    const bool has_header = choices.one_in(2);
    notes.reach(has_header ? "header" : "no header");
    if (has_header) {
      for (auto turns = choices.up_to(23); turns > 0; --turns) std::ranges::next_permutation(order);
      add({"File", "LINE", "old", "New text"});
    }
    std::vector<std::string> expected;
    std::vector<std::string> refused;
    for (auto left = 1 + choices.up_to(4); left > 0; --left) {
      const std::string line = std::to_string(choices.byte());
      const std::array<std::string, 4> cells = {"unit 1/a.lesson",
                                                line + (choices.one_in(2) ? ".0" : ""),
                                                choices.pick(texts), choices.pick(texts)};
      add(cells);
      if (cells[order[0]].starts_with('#')) {
        refused.push_back(std::to_string(sheet.rows) + "!");
        continue;
      }
      expected.push_back(std::to_string(sheet.rows) + "|" + cells[0] + "|" + line + "|" + cells[2] +
                         "|" + cells[3]);
    }
    expected.insert(expected.end(), refused.begin(), refused.end());
    return read(sheet.text, Quotes::Spreadsheet) == expected ? "" : "misread:\n" + sheet.text;
  });
}

TEST(Selection, IsAListOfLinesAndRanges) {
  covers("LESSON-15");
  const auto ranges = must(parse_selection("3, 10 - 14,1-99999999999999999999999"));
  ASSERT_EQ(ranges.size(), 3U);
  EXPECT_THAT(ranges[0], testing::FieldsAre(3, 3));
  EXPECT_THAT(ranges[1], testing::FieldsAre(10, 14));
  EXPECT_THAT(ranges[2], testing::FieldsAre(1, UINT64_MAX));
  for (const char* bad : {"", "3,", ",3", "-3", "3-", "5-4", "1-2-3", "x", "3.0", "+3", "3 4"}) {
    EXPECT_THAT(parse_selection(bad), IsRefused(Code::Usage)) << bad;
  }
}

}  // namespace
}  // namespace plumbline::lesson::internal
