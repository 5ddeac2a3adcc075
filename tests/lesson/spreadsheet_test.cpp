// What spreadsheets and Windows do to a table or a lesson, none of which may pass in silence.
#include "lesson/host/table.h"
#include "plumbline/internal/text.h"
#include "support.h"

namespace plumbline::lesson {
namespace {

using internal::Quotes;
using internal::read_table;
using testing::FieldsAre;
using testing::SizeIs;

constexpr auto as_written = internal::IfSuspect::TakeAsWritten;
constexpr std::array error_values = {"#N/A",  "#NAME?",  "#REF!",      "#DIV/0!",
                                     "#NV",   "#WERT!",  "#¿NOMBRE?",  "#¡VALOR!",
                                     "#Н/Д",  "#ЗНАЧ!",  "#YOK",       "#名前?",
                                     "#Δ/Υ",  "#Name?",  "#HIÁNYZIK",  "#NENÍ_K_DISPOZICI",
                                     "#####", "Err:502", "Fehler:511", "Err :522",
                                     "#NOM ?"};

TEST(Spreadsheet, ErrorValueNeverDropsARowOrBecomesAnOptionInSilence) {
  covers("LESSON-20");
  for (const std::string value : error_values) {
    SCOPED_TRACE(value);
    EXPECT_THAT(read_table("a,1,x," + value, {}).malformed.listed,
                ElementsAre(FieldsAre(1, HasSubstr("error value"))));
    const std::string whole_row = std::string(value).append(",").append(value).append(",x,y");
    EXPECT_THAT(read_table("a,1,x,y\n" + whole_row, {}).malformed.listed,
                ElementsAre(FieldsAre(2, HasSubstr("error value"))));
  }
  EXPECT_THAT(read_table("a,1,x,y\n#N/A,3,x,y", {}).malformed.listed, SizeIs(1));
}

TEST(Spreadsheet, RowThatCouldBeAnEditIsNeverSkipped) {
  covers("LESSON-11", "LESSON-20");
  for (const char* text :
       {"#REF!,,,\n", "#1.lesson,3,x,y\n", "#a,3,x,y\n", "#a.txt,3,x\n", "#1.lesson,three,x,y\n",
        "1.lesson: three -> four\na,3,x,y", ",y,a,3\nold,new,file,line",
        "x,a.txt,3\nold,file,line,new", "#fff,#eee,a,1\nold,new,file,line"}) {
    EXPECT_THAT(read_table(text, {}).malformed.listed, ElementsAre(FieldsAre(1, testing::_)))
        << text;
  }
  Course here;
  for (const char* name : {"#1", "# 2"}) here.write(name, sums);
  EXPECT_THAT(here.edit("./#1,2,22,6\n# 2,2,22,6"), ExitsWith(Code::Syntax));
  EXPECT_THAT(here.edit("#1,2,22,6\n#  2,2,22,6", {"--as-written"}), Succeeds());
  EXPECT_EQ(here.read("#1"), mended_sums);
}

TEST(Spreadsheet, CellThatMayHaveBeenChangedIsRefusedUnlessTakenAsWritten) {
  covers("LESSON-12", "LESSON-20");
  for (const auto& [cell, cause] : {std::pair("=\"1/2\"", "guard"),
                                    {"\"=\"\"1/2\"\"\" ", "guard"},
                                    {"'-ing", "guard"},
                                    {"'007", "guard"},
                                    {"\"so, then\"", "--quotes spreadsheet"},
                                    {"\"cut", "--quotes spreadsheet"},
                                    {"2-Jan", "date"},
                                    {"02-Jan", "date"},
                                    {"Jan-02", "date"},
                                    {"2-Jan-26", "date"},
                                    {"2026-01-02 00:00:00", "date"},
                                    {"1.2E+11", "number"},
                                    {"1E+11", "number"},
                                    {"a_x000D_", "lost"},
                                    {"caf\uFFFD", "lost"},
                                    {"a\u200Bb", "invisible"},
                                    {"\uFEFFa", "invisible"},
                                    {"a\u00ADb", "invisible"},
                                    {"a\u2028b", "invisible"},
                                    {"é\u2029b", "invisible"},
                                    {"a\u200Db", "invisible"},
                                    {"\u3164", "invisible"},
                                    {"é\u2060", "invisible"}}) {
    const bool is_doubled = std::string_view(cell).starts_with("\"=");
    const std::string row = std::string("a\t1\tx\t") + cell;
    const Quotes quotes = is_doubled ? Quotes::Literal : Quotes{};
    const auto table = read_table(row, quotes);
    EXPECT_THAT(table.malformed.listed, ElementsAre(FieldsAre(1, HasSubstr(cause)))) << cell;
    EXPECT_THAT(table.entries, IsEmpty());
    EXPECT_THAT(read_table(row, quotes, as_written).entries, SizeIs(1)) << cell;
  }
}

TEST(Spreadsheet, OrdinaryCellsAndCommentsPass) {
  covers("LESSON-20");
  for (const std::string cell :
       {"#1",      "#FFF",         "#fe0",           "#include",    "#",        "#A",
        "# OK!",   "#what is it?", "#A B",           "=",           "=5",       "'tis",
        "'",       "'1'",          "\"a\" or \"b\"", "10:500",      "a:400",    "x-ray",
        "2-3",     "1e+10",        "👩\u200D🔬",     "می\u200Cروم", "א\u200Fb", "1\uFE0F\u20E3",
        "a\u202Fb"}) {
    const auto table =
        read_table("# A note\n#TODO\n# a\t1\tx\ty\n#see a.txt\na\t1\tx\t" + cell, {});
    EXPECT_EQ(table.warnings.total() + table.malformed.total(), 0U) << cell;
  }
  for (const Quotes chosen : {Quotes::Literal, Quotes::Spreadsheet}) {
    EXPECT_EQ(read_table("a\t1\tx\t\"so, then\"", chosen).malformed.total(), 0U);
  }
}

TEST(Spreadsheet, ControlCharacterIsRefusedInNewTextOnly) {
  covers("LESSON-20");
  support::use_exhaustive("every character up to U+00A1, but for NUL and the quote");
  for (char32_t c = 1; c <= 0xA1; ++c) {
    if (c == '"') continue;
    support::count_cases(1);
    std::string cell = "\"a";
    text::append(cell, c);
    cell += "b\"";
    const bool is_control = (c < 32 || (c >= 127 && c < 160)) && c != 9 && c != 10 && c != 13;
    EXPECT_EQ(read_table("a,1,x," + cell, {}, as_written).malformed.total(), is_control ? 1U : 0U)
        << int(c);
    EXPECT_EQ(read_table("a,1," + cell + ",y", {}).malformed.total(), 0U) << int(c);
  }
}

TEST(Spreadsheet, RefusalsNameTheirCause) {
  covers("LESSON-5", "LESSON-13", "LESSON-20");
  Course here;
  here.write("u/a", "test: ? | a | b, c | 1/2 | d\n");
  for (const auto& [table, cause] : {std::pair("PK\3\4\24", "CSV"),
                                     {"\xD0\xCF\x11\xE0", "CSV"},
                                     {"<?xml version", "CSV"},
                                     {"C:\\u\\a,1,d,e", "backslash"},
                                     {"..\\a,1,d,e", "OutsideRoot"},
                                     {"u/a,1,d,A", "only in case"},
                                     {"u/a\t1\t\"b, c\"\te", "--quotes spreadsheet"},
                                     {"u/a,1,2-Jan,e", "date"},
                                     {"u/a,1,#N/A,e", "error value"},
                                     {"u/a,=\"1\",d,e\nu/a,1,d,e", "Syntax"},
                                     {"Err:502,1,d,e", "error value"}}) {
    const auto ran = here.edit(table);
    EXPECT_EQ(ran.exit.status, 1) << table;
    EXPECT_THAT(ran.errors, HasSubstr(cause));
  }
  const std::string table = "File,Line,Old option,New option\n.\\u\\a,1,d,#NV";
  EXPECT_THAT(here.edit(table).errors, HasSubstr("--as-written"));
  EXPECT_THAT(here.edit(table, {"--as-written"}), Succeeds());
  EXPECT_EQ(here.read("u/a"), "test: ? | a | b, c | 1/2 | #NV\n");
}

TEST(Check, LinesThatEndInALoneCrDoNotPassUnread) {
  covers("LESSON-22");
  Course here;
  const std::string sound = "test: ? | a | b | c | d";
  for (const std::string& text :
       {"title\r" + sound + "\r", sound + "\rend\r", "title\nnote\r" + sound + "\n"}) {
    here.write("a", text);
    const auto ran = here.run({"check", "a"});
    EXPECT_THAT(ran, ExitsWith(Code::Encoding));
    EXPECT_THAT(ran.output, HasSubstr("CR alone"));
  }
  for (const std::string& text :
       {sound + "\r", "a\rb\n" + sound + "\r\r\n", std::string("\n\uFEFFtest: ?")}) {
    here.write("a", text);
    EXPECT_THAT(here.run({"check", "a"}), Succeeds()) << text;
  }
}

TEST(Problems, OnlyTheFirstThousandAreListedAndTheRestAreCounted) {
  covers("LESSON-13", "LESSON-22", "CLI-7");
  Course here;
  here.write("a", sums);
  for (const std::size_t count : {1'000U, 2'001U}) {
    std::string lesson;
    std::string table;
    for (std::size_t i = 0; i < count; ++i) {
      lesson += "test:\n";
      table += i == 0 || i % 3 == 1 ? "a,9,x,y\n" : "junk\n";
    }
    here.write("bad", lesson);
    for (const auto& [ran, place] : {std::pair(here.run({"check", "bad", "--json"}), "line"),
                                     {here.edit(table, {"--json"}), "row"}}) {
      const Json json = ran.json();
      EXPECT_EQ(json["errors"].size(), 1'000U);
      EXPECT_EQ(json["errors"].back()[place], 1'000);
      EXPECT_EQ(json.value("left_out", 0U), count - 1'000);
    }
  }
}

}  // namespace
}  // namespace plumbline::lesson
