// What makes two paths or texts alike, and which entries a shortlist then offers.
#include "playground/fast/shortlist.h"

#include <numeric>

#include "support/test.h"

namespace plumbline::playground::shortlisting {
namespace {

Features of_text(std::string_view text) { return features_of_texts({&text, 1}); }

std::size_t in_common(const Features& a, const Features& b) {
  Features both;
  std::ranges::set_intersection(a, b, std::back_inserter(both));
  return both.size();
}

TEST(TextFeatures, AreEachWordAndTheRunThatEndsInIt) {
  covers("PLAYGROUND-26");
  const std::string lengthy(300, 'a');
  for (const auto& [text, count] : std::vector<std::pair<std::string, std::size_t>>{
           {"", 0}, {" \n", 0}, {"one", 1}, {"one two three", 3}, {"aéb", 1}, {lengthy, 1}}) {
    EXPECT_EQ(of_text(text).size(), 2 * count) << text;
  }
  EXPECT_EQ(in_common(of_text(lengthy + "b"), of_text(lengthy + "c")), 0U);
  EXPECT_EQ(in_common(of_text("a b c"), of_text("c b a")), 3U);
  EXPECT_EQ(in_common(of_text("x a b c"), of_text("y a b c")), 4U);
  for (const char* other : {"u b c", "v b c", "w b c", "x b c", "y b c", "z b c"}) {
    EXPECT_EQ(in_common(of_text("a b c"), of_text(other)), 2U) << other;
  }
}

TEST(TextFeatures, IgnoreSpacingAndSplitScriptsThatHaveNone) {
  covers("PLAYGROUND-26");
  EXPECT_EQ(of_text("  one\t\ntwo "), of_text("one two"));
  EXPECT_EQ(of_text("你好").size(), 4U);
  EXPECT_EQ(of_text("a你好"), of_text("a 你 好"));
  EXPECT_EQ(of_text("aกข"), of_text("a ก ข"));
}

TEST(TextFeatures, AreInOrderEachOnceAndBoundedForALongText) {
  covers("PLAYGROUND-23", "PLAYGROUND-26");
  EXPECT_EQ(of_text("a a a a a a"), of_text("a a a"));
  std::string text;
  for (int word = 0; word < 2100; ++word) text += std::to_string(word) + " ";
  const Features kept = of_text(text);
  EXPECT_TRUE(std::ranges::is_sorted(kept));
  EXPECT_LT(kept.size(), 4200U);
  EXPECT_GT(in_common(kept, of_text("first " + text)), 4000U);
}

TEST(PathFeatures, AreEachNameItsStemAndTheRunsFromEitherEnd) {
  covers("PLAYGROUND-26");
  const auto shared = [](const std::string& a, const std::string& b) {
    return in_common(features_of_path(a), features_of_path(b));
  };
  EXPECT_THAT(features_of_path(""), IsEmpty());
  EXPECT_EQ(features_of_path("a/b/c.py").size(), 12U);
  EXPECT_EQ(shared("a/c.py", "b/c.ts"), 1U);
  EXPECT_EQ(shared("a/mid/c.py", "bb/mid/d.py"), 2U);
  EXPECT_EQ(shared("top/c.py", "top/d.py"), 3U);
  EXPECT_EQ(shared(std::string(255, 'a') + "/c.py", "b/c.py"), 3U);
}

TEST(Shortlisting, FindsTheHolderOfEachFeatureWhateverTheirOrder) {
  covers("PLAYGROUND-26");
  // These crowd into the first bucket and the last, in falling order.
  std::vector<Features> items(200);
  for (std::uint32_t i = 0; i < 200; ++i) items[i] = {500 - i, UINT32_MAX - i};
  items.emplace_back(300);
  std::iota(items.back().begin(), items.back().end(), 1000U);
  const Shortlist list(items);
  for (std::size_t i = 0; i < items.size(); ++i) {
    EXPECT_THAT(list.nearest({items[i].front()}, 4, 0), ElementsAre(i));
    EXPECT_THAT(list.nearest({items[i].back()}, 4, 0), ElementsAre(i));
  }
}

TEST(Shortlisting, PutsFirstTheOneThatSharesTwoFeatures) {
  covers("PLAYGROUND-26");
  for (const std::size_t holders : {20U, 300U}) {
    std::vector<Features> items(holders - 1, Features{1});
    items.resize(2 * items.size(), Features{2});
    items.push_back({1, 2});
    EXPECT_EQ(Shortlist(items).nearest({1, 2}, holders / 10, 0).at(0), items.size() - 1);
  }
}

TEST(Shortlisting, PutsARareFeatureBeforeOneThatIsTooCommonToLookThrough) {
  covers("PLAYGROUND-26");
  for (const std::size_t holders : {40U, 256U}) {
    std::vector<Features> items(holders, Features{1});
    items.push_back({2});
    EXPECT_THAT(Shortlist(items).nearest({1, 2}, 1, 0), ElementsAre(holders));
  }
}

TEST(Shortlisting, AmongEqualsGivesAsManyAsAskedFromAboutWhereItIsAsked) {
  covers("PLAYGROUND-26");
  const Shortlist list(std::vector<Features>(1000, Features{7}));
  EXPECT_THAT(list.nearest({7}, 4, 0), ElementsAre(0, 1, 2, 3));
  EXPECT_THAT(list.nearest({7}, 4, 0.5), ElementsAre(498, 499, 500, 501));
  EXPECT_THAT(list.nearest({7}, 4, 1), ElementsAre(996, 997, 998, 999));
  EXPECT_EQ(list.nearest({7}, 300, 0).size(), 300U);
}

TEST(Shortlisting, WithPlentyOfRareFeaturesLooksAtNoCommonerOnes) {
  covers("PLAYGROUND-23", "PLAYGROUND-26");
  Features all(250);
  std::iota(all.begin(), all.end(), 0U);
  std::vector<Features> items(2, Features(all.begin() + 200, all.end()));
  for (std::uint32_t rare = 0; rare < 200; ++rare) items.push_back({rare});
  EXPECT_GE(Shortlist(items).nearest(all, 1, 0).at(0), 2U);
}

}  // namespace
}  // namespace plumbline::playground::shortlisting
