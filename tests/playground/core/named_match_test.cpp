// Matching by name at the edges of its rules, which generated histories seldom reach.
#include "playground/core/named_match.h"

#include <cctype>

#include "support/test.h"

namespace plumbline::playground::named_edges {
namespace {

using Literals = std::vector<Literal>;
using Taken = std::vector<int>;

constexpr std::int64_t ample = 1'000'000'000;

Literal named(std::string name, std::string content) {
  return {.content = std::move(content), .name = std::move(name)};
}

Literal joined(std::string content, std::string marked) {
  return {.content = std::move(content), .narrow_content = std::move(marked)};
}

/// Far too long to match `text` by distance, and with no word of its own.
std::string padded(const std::string& text) {
  return "(" + text + std::string((2 * text.size()) + 20, '.');
}

struct Tried : Matched {
  /// The old prompt of each new one, or -1.
  Taken taken{};
  std::int64_t work_left = 0;
};

Tried tried(const Literals& olds, const Literals& news, std::int64_t work = ample,
            bool has_note = true) {
  File entry;
  for (const Literal& old : olds) entry.prompts.push_back({"id", old.content});
  const Note note = has_note ? Scanned{"", "digest", olds}.note() : Note{};
  Tried result{match_named(entry, note, news, work)};
  for (const Match& one : result.matches) {
    result.taken.push_back(one.is_matched() ? static_cast<int>(one.old_index) : -1);
  }
  result.work_left = work;
  return result;
}

bool keeps_its_id(const std::string& before, const std::string& after) {
  return tried({named("p", before)}, {named("p", after)}).taken == Taken{0};
}

TEST(GrownText, HasWordsOfJustLettersAndDigitsOrOfOneOtherCharacter) {
  covers("PLAYGROUND-25");
  for (int byte = 1; byte <= 0x80; ++byte) {
    const bool is_in_a_word = byte == 0x80 || std::isalnum(byte) != 0;
    EXPECT_EQ(keeps_its_id({'x', static_cast<char>(byte), 'y'}, padded("x y")), !is_in_a_word)
        << byte;
  }
  EXPECT_TRUE(keeps_its_id("xéy", padded("x é y")));
  EXPECT_FALSE(keeps_its_id(std::string(256, 'a'), padded("a " + std::string(255, 'a'))));
}

TEST(GrownText, MustBeLongerByAByteAtLeast) {
  covers("PLAYGROUND-25");
  const std::string before = "x" + std::string(300, '.');
  EXPECT_FALSE(keeps_its_id(before, "x" + std::string(300, ',')));
  EXPECT_TRUE(keeps_its_id(before, "x" + std::string(301, ',')));
}

TEST(GrownText, ThatIsNearHasItsTrueDistance) {
  covers("PLAYGROUND-25");
  const Match one = tried({named("p", "abc def.")}, {named("p", "abc, def!")}).matches.at(0);
  EXPECT_EQ(one.distance, 2U);
  EXPECT_EQ(one.length, 9U);
}

TEST(GrownText, TakesTheLongestFreeOneAndOfEqualsTheFirst) {
  covers("PLAYGROUND-25");
  const std::string a(300, 'a');
  const std::string b(300, 'b');
  const std::string c(100, 'c');
  const Literal all = named("p", padded(a + " " + b + " " + c));
  EXPECT_THAT(tried({named("p", c), named("p", a), named("p", b)}, {all, all, all, all}).taken,
              ElementsAre(1, 2, 0, -1));
}

TEST(GrownText, WhoseNameManyShareYieldsToANearTextOfAnotherName) {
  covers("PLAYGROUND-25");
  const Literal small = named("p", "grow");
  const Literal large = named("p", padded("grow"));
  Literals many(256, named("p", "z"));
  many.insert(many.begin(), {small, named("q", large.content + "!")});
  EXPECT_THAT(tried(many, {large}).taken, ElementsAre(1));
  many[0] = large;
  many[1] = named("q", "grown");
  const Taken taken = tried({small}, many).taken;
  EXPECT_EQ(taken.at(0), -1);
  EXPECT_EQ(taken.at(1), 0);
}

TEST(UnchangedPrompts, AllMatchHoweverMany) {
  covers("PLAYGROUND-25");
  const Literals many(300, named("p", "same"));
  const Tried result = tried(many, many);
  EXPECT_EQ(result.taken.at(299), 299);
  EXPECT_EQ(result.score.matched, 300U);
  EXPECT_EQ(result.score.out_of, 300U);
}

TEST(EntryWithNoNote, IsNotScoredDownForPromptsThatItCouldNotHold) {
  covers("PLAYGROUND-25");
  Literals news(300, named("other", "z"));
  news[0] = named("any", padded("grow"));
  news[1] = joined("0123", "0123");
  const Tried result = tried({named("", "grow")}, news, ample, false);
  EXPECT_EQ(result.taken.at(0), 0);
  EXPECT_EQ(result.score.matched, 1U);
  EXPECT_EQ(result.score.out_of, 2U);
}

TEST(EntryWithNoNote, MatchesAJoinByItsMarkedPartAndMeasuresTheWhole) {
  covers("PLAYGROUND-25");
  const Tried result =
      tried({named("", "Say hello")},
            {joined("Say hello to {name}", "Say hello"), joined("012{3}", "012")}, ample, false);
  EXPECT_THAT(result.taken, ElementsAre(0, -1));
  EXPECT_EQ(result.matches[0].reason, Match::Reason::Distance);
  EXPECT_EQ(result.matches[0].distance, 10U);
  EXPECT_EQ(result.matches[0].length, 19U);
}

TEST(WorkOfNames, IsChargedForEachTextThatIsReadAndNoOther) {
  covers("PLAYGROUND-28");
  const Literal a = named("", std::string(1024, 'a'));
  const Literal b = named("", std::string(1024, 'b'));
  EXPECT_EQ(tried({}, {a}).work_left, ample);
  EXPECT_EQ(tried({a}, {}).work_left, ample);
  EXPECT_LE(tried({a, b}, {b, a}).work_left, ample - 4096);
  // Only a text with a name is searched for the old one's words.
  EXPECT_LE(tried({named("p", "z")}, {named("p", a.content)}).work_left,
            tried({named("", "z")}, {a}).work_left - 1024);
}

TEST(WorkOfNames, StopsTheSearchForGrowthOnlyOnceItIsOverdrawn) {
  covers("PLAYGROUND-25", "PLAYGROUND-28");
  const Literals olds = {named("p", "a"), named("p", "b")};
  const Literals news = {named("p", "a...")};
  EXPECT_THAT(tried(olds, news, -1).taken, ElementsAre(-1));
  const std::int64_t needed = ample - tried(olds, news).work_left;
  for (std::int64_t work = 0; work <= needed; ++work) {
    const Tried result = tried(olds, news, work);
    EXPECT_TRUE(result.taken == Taken{0} || result.work_left < 0) << work;
  }
}

}  // namespace
}  // namespace plumbline::playground::named_edges
