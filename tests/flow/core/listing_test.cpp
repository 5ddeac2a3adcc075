#include "support.h"

namespace plumbline::flow {
namespace {

using enum Opcode;
using namespace std::string_view_literals;

void expect_mistake(std::string_view text, Location at, std::string_view words,
                    Code code = Code::Syntax) {
  const auto listing = parse_listing(text, IntegerDialect::vocabulary);
  ASSERT_THAT(listing, IsRefused(code)) << text.substr(0, 80);
  EXPECT_EQ(listing.error().at.line, at.line) << listing.error().message;
  EXPECT_EQ(listing.error().at.column, at.column) << listing.error().message;
  EXPECT_THAT(listing.error().message, HasSubstr(words));
}

TEST(Listing, LayoutCaseAndCommentsChangeNothing) {
  covers("FLOW-23");
  const Program expected = {{{VarGet, {0}}, {IfElse, {1, 0}}}, {{Number, {44, 1}}, {VarSet, {1}}}};
  for (const std::string_view text :
       {"main:\n  var_get x\n  if_else next main\nnext:\n  number 300\n  var_set X\n",
        "\xEF\xBB\xBFmain: VAR_GET x; If_Else next 0\r\nnext : number +300;; var_set X # note",
        "# top\rmain:\tvar_get\u00A0größe;if_else 下 main\r下: number 0x12C; 0x81 1"}) {
    EXPECT_EQ(listing_of(text).program, expected) << text;
  }
}

TEST(Listing, NumberPastTwentyFourBitsGoesToTheConstants) {
  covers("FLOW-23");
  const Listing listing = listing_of(
      "main: number 16777215; number 16777216; number -9223372036854775808; constant "
      "0xFFFFFFFFFFFFFFFF");
  EXPECT_EQ(listing.program[0], (Body{{Number, {255, 255, 255}},
                                      {constant_opcode, {0}},
                                      {constant_opcode, {1}},
                                      {constant_opcode, {2}}}));
  EXPECT_THAT(listing.constants, ElementsAre(16'777'216, INT64_MIN, -1));
  EXPECT_EQ(listing_of("main: number 0; number -1").program[0],
            (Body{{Number}, {constant_opcode}}));
  EXPECT_THAT(parse_listing("main: number 16777216", Vocabulary()), IsRefused(Code::Syntax));
  // Only `number` means the same as `constant`.
  const Vocabulary words =
      IntegerDialect::vocabulary.with({{Opcode{0x91}, "nap", 0, false, 0, Immediate::Literal}})
          .value();
  EXPECT_TRUE(parse_listing("main: nap 16777215", words));
  EXPECT_THAT(parse_listing("main: nap 16777216", words), IsRefused(Code::Syntax));
}

TEST(Listing, IndexIsTakenAsWritten) {
  covers("FLOW-23");
  EXPECT_EQ(listing_of("main: if 255").program, (Program{{{If, {255}}}}));
  expect_mistake("main: if 256", {1, 10}, "0 to 255");
  expect_mistake("main: if -1", {1, 10}, "0 to 255");
}

TEST(Listing, TableIsOneByte) {
  covers("FLOW-23", "FLOW-24");
  for (const int table : {0, 150, 255}) {
    const Listing listing = listing_of("main: ternlog " + std::to_string(table));
    EXPECT_EQ(listing.program[0][0].immediates[0], table);
    EXPECT_THAT(listing.constants, IsEmpty());
  }
  expect_mistake("main: ternlog 256", {1, 15}, "0 to 255");
  expect_mistake("main: ternlog -1", {1, 15}, "0 to 255");
}

TEST(Listing, NameTakesExactlyLettersDigitsUnderscoresAndWhatIsNotAscii) {
  covers("FLOW-23", "FLOW-24");
  support::use_exhaustive("every ASCII character, first in a name and later");
  const auto is_name = [](const std::string& name) {
    support::count_cases(1);
    const auto listing = parse_listing("main: var_get " + name, IntegerDialect::vocabulary);
    return listing && listing->variables == std::vector{name};
  };
  constexpr std::string_view starts = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_";
  for (int code = 0; code < 128; ++code) {
    const std::string c(1, static_cast<char>(code));
    EXPECT_EQ(is_name(c + "a"), starts.contains(c)) << code;
    EXPECT_EQ(is_name("a" + c), starts.contains(c) || "0123456789"sv.contains(c)) << code;
  }
  // The first and the last character beyond ASCII that a name may have, and the lowest later byte.
  for (const char* name : {"\u00A1", "\U0010FFFF", "\u00C0"}) EXPECT_TRUE(is_name(name)) << name;
}

TEST(Listing, TextKeepsWhatWouldOtherwiseEndACall) {
  covers("FLOW-23", "FLOW-24");
  const Vocabulary words =
      Vocabulary().with({{Opcode{0x90}, "say", 0, false, 0, Immediate::Text}}).value();
  EXPECT_THAT(must(parse_listing(R"(main: say "a; b # \"c\" \\"; say""#)", words)).texts,
              ElementsAre(R"(a; b # "c" \)", ""));
  for (const std::string_view bad : {R"(main: say "open)", R"(main: say "\n")", "main: say bare"}) {
    EXPECT_THAT(parse_listing(bad, words), IsRefused(Code::Syntax)) << bad;
  }
}

TEST(Listing, MistakeIsShownWithItsLineAndColumn) {
  covers("FLOW-24");
  expect_mistake("main:\n  true; jump x", {2, 9}, "'jump'");
  expect_mistake("main:\r\n  true\r\n  if nowhere", {3, 6}, "'nowhere'");
  expect_mistake("main:\nmain:", {2, 1}, "twice");
  expect_mistake("print", {1, 1}, "label");
  expect_mistake("main: number", {1, 13}, "the call ends");
  expect_mistake("main: add 1", {1, 11}, "'1'");
  expect_mistake("main: number 9223372036854775808", {1, 14}, "64 bits");
  expect_mistake("main: number 1.5", {1, 14}, "whole number");
  expect_mistake("main: var_get 9lives", {1, 15}, "variable");
  expect_mistake("main: var_get größe; peel x", {1, 22}, "'peel'");
  expect_mistake("main: tr\0ue"sv, {1, 9}, "control character");
  expect_mistake("main: tr\x7Fue", {1, 9}, "control character");
  expect_mistake("main: tr\u009Fue", {1, 9}, "control character");
  expect_mistake("main: number +-1", {1, 14}, "whole number");
  expect_mistake("main: : true", {1, 7}, "a colon");
  expect_mistake("main: jump#", {1, 7}, "'jump'");
  expect_mistake("main: # caf\xE9", {1, 12}, "UTF-8");
}

TEST(Listing, BadCharacterOrTextIsReportedAsItselfWhateverWasExpected) {
  covers("FLOW-24");
  const std::vector<std::pair<std::string, std::string>> mistakes = {
      {"\x01", "remove this control character"},
      {"\xE9", "this is not valid UTF-8"},
      {"\"open", "this text has no closing quote"}};
  for (const std::string before : {"", "main: ", "main: add ", "main: number ", "main: if "}) {
    for (const auto& [text, message] : mistakes) {
      const auto listing = parse_listing(before + text, IntegerDialect::vocabulary);
      ASSERT_THAT(listing, IsRefused(Code::Syntax));
      EXPECT_EQ(listing.error().message, message) << before;
    }
  }
}

TEST(Listing, EachLimitHoldsFromBothSides) {
  covers("FLOW-24");
  std::string bodies;
  std::string variables = "main:";
  for (int i = 0; i < 256; ++i) {
    bodies += "b" + std::to_string(i) + ":\n";
    variables += "\nvar_get v" + std::to_string(i);
  }
  const std::string calls = "main:" + repeated("\n32", 65'535);
  EXPECT_EQ(listing_of(bodies).program.size(), 256U);
  EXPECT_EQ(listing_of(variables + "\nvar_get v255").variables.size(), 256U);
  EXPECT_EQ(listing_of(calls).program[0].size(), 65'535U);
  expect_mistake(bodies + "more:", {257, 1}, "256 bodies", Code::Limit);
  expect_mistake(variables + "\nvar_get more", {258, 9}, "256 variables", Code::Limit);
  expect_mistake(calls + "\nadd", {65'537, 1}, "65535 calls", Code::Limit);
}

}  // namespace
}  // namespace plumbline::flow
