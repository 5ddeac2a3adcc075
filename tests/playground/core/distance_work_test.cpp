// What distances cost, in the units of work that bound one file's matching.
#include <numeric>

#include "playground/fast/distance.h"
#include "playground/fast/near_pairs.h"
#include "support/test.h"

namespace plumbline::playground::distance_work {
namespace {

using Text = std::vector<std::uint32_t>;

struct Measured {
  std::optional<std::size_t> distance;
  /// Without that of making the pattern.
  std::int64_t work;
};

Measured measured(const Text& text, const Text& other, std::size_t cut_off) {
  internal::Pattern pattern(text, 2'000);
  EXPECT_GT(pattern.take_work(), 0);
  return {pattern.distance_to(other, cut_off), pattern.take_work()};
}

Text all_different(std::size_t length) {
  Text text(length);
  std::iota(text.begin(), text.end(), 0U);
  return text;
}

TEST(DistanceWork, LowCutOffCostsAtMostTwoBlocksAColumn) {
  covers("PLAYGROUND-22", "PLAYGROUND-28");
  const auto [distance, work] = measured(all_different(1'000), all_different(1'000), 4);
  EXPECT_EQ(distance, 0U);
  EXPECT_GE(work, 1'000);
  EXPECT_LE(work, 2 * 1'000);
}

TEST(DistanceWork, EndsSoonAfterTheCutOffIsPassed) {
  covers("PLAYGROUND-22", "PLAYGROUND-28");
  Text other(2'000, 1);
  std::fill_n(other.begin(), 200, 0);
  const auto [distance, work] = measured(Text(2'000, 0), other, 4);
  EXPECT_FALSE(distance);
  EXPECT_LE(work, 2 * (200 + 64));
}

TEST(DistanceWork, LengthsFurtherApartThanTheCutOffCostNothing) {
  covers("PLAYGROUND-22", "PLAYGROUND-28");
  const auto [distance, work] = measured(all_different(1'500), all_different(1'495), 4);
  EXPECT_FALSE(distance);
  EXPECT_EQ(work, 0);
}

TEST(DistanceWork, ColumnCostsItsBlocksAndMoreIfItsSymbolIsTooRareToKeepMasksFor) {
  covers("PLAYGROUND-28");
  // Up to 1,024 symbols keep their masks. Those of a rarer one are set up for each column.
  EXPECT_EQ(measured(all_different(1'024), {5}, SIZE_MAX).work, 1'024 / 64);
  EXPECT_GT(measured(all_different(1'088), {5}, SIZE_MAX).work, 1'088 / 64);
}

/// Whether the two are found to be within 1/8.
bool are_near(std::string_view old, std::string_view fresh, std::int64_t& work) {
  bool found = false;
  internal::find_near_pairs(
      {&old, 1}, {&fresh, 1}, {1, 8}, [](std::size_t, std::size_t) { return true; },
      [&](const std::vector<internal::Pair>& pairs) { found |= !pairs.empty(); }, work);
  return found;
}

TEST(DistanceWork, PairIsLookedAtUntilTheWorkIsNegative) {
  covers("PLAYGROUND-28");
  std::int64_t work = 0;
  EXPECT_TRUE(are_near("same", "same", work));
  EXPECT_LT(work, 0);
  work = -1;
  EXPECT_FALSE(are_near("same", "same", work));
  EXPECT_EQ(work, -1);
}

TEST(DistanceWork, SameLettersInAnotherOrderAreRuledOutAsCheaplyAsAnotherLength) {
  covers("PLAYGROUND-22", "PLAYGROUND-28");
  const std::string text = "abcdefghijklmnopqrstuvwxyz";
  std::int64_t by_length = 10'000;
  std::int64_t by_order = 10'000;
  EXPECT_FALSE(are_near(text, "a", by_length));
  EXPECT_FALSE(are_near(text, std::string(text.rbegin(), text.rend()), by_order));
  EXPECT_EQ(by_order, by_length);
  // Not for nothing, or there would be no bound on the number of such pairs.
  EXPECT_LT(by_length, 10'000);
}

TEST(DistanceAlphabet, FirstCharacterPastAsciiDiffersFromTheOthers) {
  covers("PLAYGROUND-3");
  const std::string_view old = "caf\u00E9";
  const std::string_view fresh = "caf\xC2\x80";
  EXPECT_EQ(match_by_distance({&old, 1}, {&fresh, 1}).at(0).distance, 1U);
}

}  // namespace
}  // namespace plumbline::playground::distance_work
