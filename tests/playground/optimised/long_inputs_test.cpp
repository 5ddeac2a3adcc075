// Distances and scores where a count of blocks, characters or prompts passes 16 bits.
#include "playground/fast/distance.h"
#include "playground/fast/near_pairs.h"
#include "plumbline/playground/map.h"
#include "support/test.h"

namespace plumbline::playground::long_inputs {
namespace {

using Text = std::vector<std::uint32_t>;

TEST(LongInput, PatternOfManyBlocksIsMeasuredWholeAndEachBlockIsCharged) {
  covers("PLAYGROUND-3", "PLAYGROUND-28");
  constexpr std::size_t blocks = 65'536 + 3;
  const Text text(64 * blocks);
  internal::Pattern pattern(text, 1);
  EXPECT_GT(pattern.take_work(), 0);
  EXPECT_EQ(pattern.distance_to(Text{0}, text.size()), text.size() - 1);
  EXPECT_EQ(pattern.take_work(), std::int64_t{blocks});
}

TEST(LongInput, TextFarLongerThanThePatternIsAsFarAsItHasMoreCharacters) {
  covers("PLAYGROUND-3");
  EXPECT_EQ(internal::Pattern(Text{0}, 1).distance_to(Text(65'536), 65'536), 65'535U);
}

/// Random, from the 13 letters that start at `first`.
std::string half_alphabet(char first) {
  std::string text(65'536, first);
  std::uint64_t state = 1;
  for (char& letter : text) {
    state = (state * 6'364'136'223'846'793'005U) + 1'442'695'040'888'963'407U;
    letter = static_cast<char>(first + static_cast<int>((state >> 33U) % 13));
  }
  return text;
}

std::int64_t work_to_rule_out(std::string_view old, std::string_view fresh) {
  std::int64_t work = INT64_MAX;
  internal::find_near_pairs(
      {&old, 1}, {&fresh, 1}, {1, 8}, [](std::size_t, std::size_t) { return true; },
      [](const std::vector<internal::Pair>& pairs) { EXPECT_TRUE(pairs.empty()); }, work);
  return INT64_MAX - work;
}

TEST(LongInput, TextsWithNoLetterInCommonAreRuledOutAsCheaplyAsShortOnes) {
  covers("PLAYGROUND-22");
  EXPECT_EQ(work_to_rule_out(half_alphabet('a'), half_alphabet('n')), work_to_rule_out("a", "nnn"));
}

TEST(LongInput, GoneEntryOfManyPromptsIsFoundAndScoredOnThemAll) {
  covers("PLAYGROUND-4", "PLAYGROUND-6");
  constexpr std::size_t count = 65'536;
  Map map;
  map.put(Slot{1}, {"id", "gone", 1, std::vector<Prompt>(count, {"id", "p"})});
  const std::set<Slot> gone = {Slot{1}};
  const auto found = match_file(map, "renamed", std::vector<std::string_view>(count, "p"),
                                [&](const Map& /*map*/) -> const auto& { return gone; });
  ASSERT_TRUE(found);
  EXPECT_EQ(found->score.matched, count);
  EXPECT_EQ(found->score.out_of, count);
}

}  // namespace
}  // namespace plumbline::playground::long_inputs
