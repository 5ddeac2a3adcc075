// Cells, rows and lists whose sizes are just past what 8 or 16 bits can count.
#include "lesson/host/selection.h"
#include "lesson/host/spreadsheet_damage.h"
#include "lesson/host/table.h"
#include "support/test.h"

namespace plumbline::lesson {
namespace long_texts {
namespace {

constexpr std::size_t wide = 65'536;

TEST(WrongFieldCount, IsGivenWithTheFirstEightOptions) {
  covers("LESSON-8");
  for (const std::size_t options : std::array<std::size_t, 3>{8, 9, wide + 4}) {
    const auto problems = must(check("test:?|1|2|3|4|5|6|7|8" + std::string(options - 8, '|')));
    const Error& error = problems.at(0).error;
    EXPECT_EQ(error.code, Code::FieldCount);
    EXPECT_THAT(error.message, HasSubstr(" " + std::to_string(options + 1) + " fields"));
    EXPECT_THAT(error.message, testing::EndsWith(options > 8 ? "'8' and more" : "'7', '8'"));
  }
}

TEST(LongLesson, IsShortenedByAnEdit) {
  covers("LESSON-7");
  const std::string line = "test:?|first|b|c|d\n";
  const std::string rest(wide - line.size(), 'x');
  const auto edited = apply_edits(line + rest, std::array{Edit{1, "first", "a"}});
  ASSERT_TRUE(edited.has_value());
  EXPECT_TRUE(edited->text == "test:?|a|b|c|d\n" + rest);
}

TEST(LongCell, IsDoubtedForTheSameShapesAsAShortOne) {
  covers("LESSON-20");
  const auto doubt = [](const std::string& start, char filling, const std::string& end) {
    const std::string middle(wide - start.size() - end.size(), filling);
    return internal::suspected_damage(start + middle + end, true);
  };
  EXPECT_THAT(doubt("1.", '2', "E+11"), HasSubstr("a number"));
  EXPECT_THAT(doubt("'-", 'x', ""), HasSubstr("a guard"));
  EXPECT_THAT(doubt("\"", 'x', "\""), HasSubstr("its quotes"));
  EXPECT_THAT(doubt("#", 'X', "!"), HasSubstr("error value"));
  EXPECT_EQ(doubt("several words ", 'x', ":502"), "");
}

TEST(PaddedSelection, GivesItsRanges) {
  covers("LESSON-15");
  const std::string padding(wide, ' ');
  const auto ranges = must(internal::parse_selection("3" + padding + ",4-5" + padding));
  EXPECT_THAT(ranges, ElementsAre(testing::FieldsAre(3U, 3U), testing::FieldsAre(4U, 5U)));
}

TEST(LongFileName, WithANumberAfterItIsNeverATitle) {
  covers("LESSON-11");
  const auto table = internal::read_table(std::string(wide, 'a') + ".lesson 3 x y\nb,4,x,y", {});
  EXPECT_EQ(table.malformed.total(), 1U);
}

TEST(LongComment, IsSkippedWholeAndDoesNotSwayTheSeparator) {
  covers("LESSON-11");
  const auto files = [](const std::string& text) {
    std::string all;
    for (const auto& entry : internal::read_table(text, {}).entries) all += entry.file;
    return all;
  };
  const std::string comment = "#" + std::string(wide - 1, 'x') + "\n";
  const std::string tabs = "tab.lesson\t5\tx\ty\n";
  const std::string semicolons = "semicolon.lesson;4;x;y\n";
  EXPECT_EQ(internal::read_table(comment + tabs, {}).warnings.total(), 0U);
  EXPECT_EQ(files(comment + "comma.lesson,3,x,y\n" + semicolons + tabs), "comma.lesson");
  // With commas the first row runs on into the others, so it is no edit.
  const auto quoting = [&](const std::string& rows) {
    return "a,3,\"x\n" + rows + "\",y\n" + comment;
  };
  EXPECT_EQ(files(quoting(tabs)), "tab.lesson");
  EXPECT_EQ(files(quoting(semicolons + tabs)), "semicolon.lesson");
}

}  // namespace
}  // namespace long_texts
}  // namespace plumbline::lesson
