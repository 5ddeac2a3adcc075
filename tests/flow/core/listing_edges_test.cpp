// The corners of a listing: its first bytes, its last names, and what a mistake says was wanted.
#include <memory>

#include "plumbline/flow/builtin.h"
#include "plumbline/flow/listing.h"
#include "support/test.h"

namespace plumbline::flow::listing_edges {
namespace {

constexpr Vocabulary with_text =
    IntegerDialect::vocabulary.with({{Opcode{0x91}, "say", 0, false, 0, Immediate::Text}}).value();

Listing parsed(const std::string& text) { return must(parse_listing(text, with_text)); }

/// "LINE:COLUMN: MESSAGE"
std::string syntax_error(const std::string& text) {
  const auto listing = parse_listing(text, with_text);
  if (listing || listing.error().code != Code::Syntax) return "no Syntax error";
  const ListingError& error = listing.error();
  return std::to_string(error.at.line) + ":" + std::to_string(error.at.column) + ": " +
         error.message;
}

TEST(ListingEdge, ByteOrderMarkIsNoPartOfTheFirstLabelAndTakesNoColumn) {
  covers("FLOW-23");
  const Listing listing = parsed("\uFEFFmain: true");
  EXPECT_THAT(listing.labels, ElementsAre("main"));
  EXPECT_EQ(listing.locations.at(0).at(0).column, 7U);
}

TEST(ListingEdge, HexadecimalNumberKeepsAllOfItsBits) {
  covers("FLOW-23");
  EXPECT_THAT(parsed("main: number 0x123456789ABCDEF0; number 0x8000000000000000").constants,
              ElementsAre(0x1234'5678'9ABC'DEF0, INT64_MIN));
}

TEST(ListingEdge, MistakeSaysWhatIsWrongWhereItStands) {
  covers("FLOW-24");
  for (const auto& [text, said] : {
           std::pair("9lives: true", "1:1: expected a label"),
           {"main:\na-b: true", "2:1: expected a label"},
           {"main: \"true\"", "1:7: expected an opcode, but"},
           {"main: 256", "1:7: expected an opcode's name, or its number from 0 to 255"},
           {"main: 0x50 1 256", "1:14: expected an immediate from 0 to 255"},
           {"main: say \"a\x01\"", "1:13: remove this control character"},
           {"main: say \"a\xE9\"", "1:13: this is not valid UTF-8"},
       }) {
    EXPECT_THAT(syntax_error(text), testing::StartsWith(said));
  }
}

TEST(ListingEdge, MissingLabelGetsAHintOnLookalikesOnlyIfSomeNameIsNotAscii) {
  covers("FLOW-24");
  EXPECT_EQ(syntax_error("main: if cafe"), "1:10: no body has the label 'cafe'");
  for (const char* text : {"main: if caf\u00E9", "main: if cafe\ncafe\u200B:"}) {
    EXPECT_THAT(syntax_error(text), HasSubstr("looks the same")) << text;
  }
}

TEST(ListingEdge, NameThatIsRepeatedWhenItsTableIsFullIsNotANewOne) {
  covers("FLOW-23", "FLOW-24");
  std::string full;
  for (int i = 0; i < 256; ++i) {
    full += "b" + std::to_string(i) + ": var_get v" + std::to_string(i) + "\n";
  }
  EXPECT_EQ(parsed(full + "var_get v0").variables.size(), 256U);
  EXPECT_EQ(syntax_error(full + "b0:"), "257:1: the label 'b0' is defined twice");
}

TEST(VocabularyAtRunTime, HasEveryOpcodeInOrderWhetherDefinedOrNot) {
  covers("FLOW-2");
  // On the heap, so that the compiler does not build it.
  const auto vocabulary = std::make_unique<Vocabulary>();
  int opcode = 0;
  for (const Word& word : vocabulary->words()) ASSERT_EQ(static_cast<int>(word.opcode), opcode++);
}

}  // namespace
}  // namespace plumbline::flow::listing_edges
