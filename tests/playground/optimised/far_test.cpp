// Matching and previews at far sizes. The model fills a whole table for each distance, so long
// pairs are built to have a distance that is known.
#include <numeric>

#include "far_cases.h"
#include "playground/oracle.h"
#include "playground/text.h"
#include "playground/wire/reference.h"

namespace plumbline::playground {
namespace {

using oracles::playground::encode;

std::string match_of(const Texts& olds, const std::string& fresh) {
  return told(match_prompts(views(olds), views({fresh})).at(0));
}

/// With `count` letters, evenly spread, changed to '#'. Each needs an edit of its own, so that is
/// its distance from the text.
std::string blotted(std::string text, std::size_t count) {
  for (std::size_t i = 1; i <= count; ++i) text[(i * text.size() / count) - 1] = '#';
  return text;
}

/// The same letters left out. The distance is the same, and quicker to measure.
std::string thinned(const std::string& text, std::size_t count) {
  std::string rest = blotted(text, count);
  std::erase(rest, '#');
  return rest;
}

std::string against_the_model(const std::vector<cases::playground::Operation>& operations) {
  return support::disagreement<oracles::Playground, protocol::Playground>(operations);
}

TEST(FarMatch, LongTextsThatDifferAtOneEndAreToldApart) {
  covers("PLAYGROUND-1", "PLAYGROUND-2", "PLAYGROUND-3");
  to_the_limit({"a prompt's length", most_prompt_bytes}, [](FarCase& far) {
    const std::string middle = letters(far, far.size - 2);
    const std::string text = "<" + middle + ">";
    far.reached(text.size());
    const Texts olds = {"<" + middle + "]", "[" + middle + ">", text + " ", text};
    EXPECT_EQ(match_of(olds, text), same_as(3));
    EXPECT_EQ(match_of(olds, text + "\n"), same_as(2));
    EXPECT_EQ(match_of({olds[0]}, text), near_to(0, 1, far.size));
    EXPECT_EQ(match_of({olds[1]}, text), near_to(0, 1, far.size));
  });
}

TEST(FarMatch, LongPairMatchesUpToThreeFifthsAndNoFurther) {
  covers("PLAYGROUND-3", "PLAYGROUND-22");
  as_far_as(just_past_16_bits, "a length at the threshold", [](FarCase& far) {
    const std::string text = letters(far, far.size);
    const std::size_t most = far.size * 3 / 5;
    far.reached(text.size());
    EXPECT_EQ(match_of({thinned(text, most)}, text), near_to(0, most, far.size));
    EXPECT_EQ(match_of({text}, blotted(text, most + 1)), "new");
  });
}

// No count of letters tells these apart. Only one of the two runs can be kept, so the shorter is
// removed at one end and added at the other.
TEST(FarMatch, LongRunsThatSwapPlacesMatchUpToThreeFifthsAndNoFurther) {
  covers("PLAYGROUND-3", "PLAYGROUND-22");
  once_past_16_bits("the length of two runs", [](FarCase& far) {
    for (const std::size_t over : {0U, 1U}) {
      const std::string a((far.size * 3 / 10) + over, 'a');
      const std::string b(far.size - a.size(), 'b');
      far.reached(a.size() + b.size());
      EXPECT_EQ(match_of({a + b}, b + a), over == 0 ? near_to(0, 2 * a.size(), far.size) : "new");
    }
  });
}

TEST(FarMatch, LargeDistanceIsGivenWhole) {
  covers("PLAYGROUND-3");
  as_far_as(just_past_16_bits, "a distance", [](FarCase& far) {
    const std::string text = letters(far, ((far.size * 5) + 2) / 3);
    const std::string rest = thinned(text, far.size);
    far.reached(text.size() - rest.size());
    EXPECT_EQ(match_of({text}, rest), near_to(0, far.size, text.size()));
  });
}

TEST(FarMatch, RatiosWithLargeTermsAreComparedExactly) {
  covers("PLAYGROUND-3");
  // k/(2k+1) is less than (k+1)/(2k+3), by less than a float can show once k is in the thousands.
  for (const std::size_t k : {127U, 128U, 5'000U}) {
    const std::string text(1 + (2 * k), 'a');
    EXPECT_EQ(match_of({blotted(text, k - 1) + "##", blotted(text, k)}, text),
              near_to(1, k, text.size()));
  }
  // The two cross products lie on either side of 2^8, 2^16 and 2^32.
  for (const std::size_t half : {12U, 182U, 46'341U}) {
    const std::string text(2 * half, 'a');
    EXPECT_EQ(match_of({text.substr(half), text.substr(half - 1)}, text),
              near_to(1, half - 1, text.size()));
  }
}

TEST(FarMatch, EachCharacterOfALargeAlphabetIsItsOwn) {
  covers("PLAYGROUND-3", "PLAYGROUND-28");
  as_far_as(past_16_bits, "distinct characters", [](FarCase& far) {
    std::u32string points(far.size, U'\0');
    std::iota(points.begin(), points.end(), U'\U00020000');
    far.reached(points.size());
    const std::string text = encode(points);
    // Both ends change, so that no common start or end can be passed over.
    std::swap(points.back(), points[wrapped(far.size - 1)]);
    points.insert(points.begin(), U'#');
    EXPECT_EQ(match_of({text}, encode(points)), near_to(0, 3, far.size + 1));
    EXPECT_EQ(match_of({encode(points)}, text), near_to(0, 3, far.size + 1));
  });
}

TEST(FarMatch, CodePointsWithTheSameLowBitsDiffer) {
  covers("PLAYGROUND-1", "PLAYGROUND-3", "PLAYGROUND-10");
  support::for_far_sizes({"a code point", 0x10'FFFF}, [](FarCase& far) {
    const auto point = static_cast<char32_t>(far.size);
    far.reached(point);
    std::vector<cases::playground::Operation> operations;
    for (const char32_t low : {point & 0xFFU, 0x0AU, 0x20U}) {
      const char32_t high = (point & ~0xFFU) | low;
      const std::string text = encode(std::u32string{high, U'a', high, U'b', U'c', U'd', high});
      const std::string other = encode(std::u32string{low, U'a', low, U'b', U'c', U'd', low});
      operations.emplace_back(cases::playground::Match{.old_texts = {other}, .new_texts = {text}});
      operations.emplace_back(cases::playground::Preview{text});
    }
    return against_the_model(operations);
  });
}

TEST(FarMatch, CharacterOrPairThatRepeatsOftenRulesNoNearTextOut) {
  covers("PLAYGROUND-3", "PLAYGROUND-22");
  as_far_as(past_16_bits, "repeats of a character or a pair", [](FarCase& far) {
    for (const std::string_view unit : {"a", "ab"}) {
      // Forty fewer is on the other side of the power of two.
      const std::string more = "<" + repeat(unit, far.size) + ">";
      const std::string fewer = "[" + repeat(unit, far.size - 40) + "]";
      far.reached((more.size() - 2) / unit.size());
      const std::string wanted = near_to(0, (40 * unit.size()) + 2, more.size());
      EXPECT_EQ(match_of({more}, fewer), wanted);
      EXPECT_EQ(match_of({fewer}, more), wanted);
    }
  });
}

TEST(FarMatch, LongAndManyRunsOfWhitespaceAreOneSpaceEach) {
  covers("PLAYGROUND-1", "PLAYGROUND-2", "PLAYGROUND-3");
  as_far_as(past_16_bits, "a run of whitespace, and runs", [](FarCase& far) {
    const std::string_view space = far.choices.pick(std::array{" ", "\n", "\u00A0", "\u3000"});
    const std::string run = repeat(space, far.size);
    far.reached(run.size() / space.size());
    const std::string text = run + "one" + run + "two" + run;
    EXPECT_EQ(match_of({"onetwo", "one two"}, text), same_as(1));
    EXPECT_EQ(match_of({text}, "one too"), near_to(0, 1, 7));
    EXPECT_TRUE(normal_form(repeat("a\t ", far.size) + "b") == repeat("a ", far.size) + "b");
  });
}

TEST(FarMatch, ManyPromptsInReverseKeepTheirPartnersAndAreAllCounted) {
  covers("PLAYGROUND-2", "PLAYGROUND-3", "PLAYGROUND-4");
  as_far_as(just_past_16_bits, "prompts in a list", [](FarCase& far) {
    const Texts olds = numbered("p", far.size);
    const std::size_t last = far.size - 1;
    Texts news(olds.rbegin(), olds.rend());
    news.front() += "!";
    news[1] += " ";
    news.back() += "!";
    news.emplace_back("unrelated");
    const Matches matches = match_prompts(views(olds), views(news));
    far.reached(olds.size());
    const auto is_right = [&](std::size_t i) {
      const bool is_edited = i == 0 || i == last;
      return matches[i].old_index == last - i &&
             matches[i].reason == (is_edited ? Match::Reason::Distance : Match::Reason::Content);
    };
    EXPECT_EQ(holds_up_to(far.size, is_right), far.size);
    EXPECT_EQ(score(far.size, matches).matched, far.size);
    EXPECT_EQ(score(far.size, matches).out_of, far.size + 1);
  });
}

TEST(FarMatch, ManyDuplicatesArePairedInOrder) {
  covers("PLAYGROUND-2");
  as_far_as(just_past_16_bits, "duplicates", [](FarCase& far) {
    const std::vector<std::string_view> olds(far.size, "same");
    far.reached(olds.size());
    for (const std::string_view text : {"same", " same"}) {
      const Matches matches = match_by_content(olds, std::vector(far.size + 1, text));
      const auto is_right = [&](std::size_t i) {
        return matches[i].is_matched() && matches[i].old_index == i;
      };
      EXPECT_EQ(holds_up_to(far.size, is_right), far.size);
      EXPECT_EQ(told(matches.back()), "new");
    }
  });
}

TEST(FarMatch, NearestOfManyRivalsWinsAndTheEarlierOnATie) {
  covers("PLAYGROUND-3");
  as_far_as(just_past_16_bits, "rivals by distance", [](FarCase& far) {
    const std::vector<std::string_view> one = {"abcde"};
    std::vector<std::string_view> rivals(far.size, "#");
    std::fill_n(rivals.begin(), 250, "abc##");
    far.reached(rivals.size());
    for (const std::size_t best : {far.size - 1, wrapped(far.size - 1) + 1}) {
      rivals[best] = "abcd#";
      EXPECT_EQ(told(match_by_distance(rivals, one).at(0)), near_to(best, 1, 5));
      EXPECT_EQ(told(match_by_distance(one, rivals).at(best)), near_to(0, 1, 5));
    }
  });
}

// The pairs to choose among are the square of this, which is past 2^16.
TEST(FarMatch, ManyPromptsThatAreAllEditedKeepTheirPartners) {
  covers("PLAYGROUND-3", "PLAYGROUND-22");
  to_the_limit(limit_in_full("edited prompts", most_prompts, past_8_bits), [](FarCase& far) {
    const std::string all = letters(far, 24 * far.size);
    Texts olds;
    for (std::size_t at = 0; at < all.size(); at += 24) olds.push_back(all.substr(at, 24));
    Texts news(olds.rbegin(), olds.rend());
    for (std::string& text : news) text = blotted(text, 1 + far.choices.up_to(5));
    const Matches matches = match_prompts(views(olds), views(news));
    const Matches ties = match_prompts(views(Texts(far.size, "ab")), views(Texts(far.size, "ac")));
    far.reached(matches.size());
    const auto is_right = [&](std::size_t i) {
      const auto blots = static_cast<std::size_t>(std::ranges::count(news[i], '#'));
      return told(matches[i]) == near_to(far.size - 1 - i, blots, 24) &&
             told(ties[i]) == near_to(i, 1, 2);
    };
    EXPECT_EQ(holds_up_to(far.size, is_right), far.size);
  });
}

TEST(FarMatch, ScoresWithLargeTermsAreExact) {
  covers("PLAYGROUND-4");
  as_far_as(past_32_bits, "a score's terms", [](FarCase& far) {
    const std::size_t n = far.size;
    const Match match{Match::Reason::Distance, 0, n, 4 * n};
    EXPECT_EQ(match.score(), 0.75);
    far.reached(score(n, Matches{match}).out_of);
    EXPECT_TRUE((Score{(3 * n) - 1, 5 * n}.is_below({3, 5})));
    EXPECT_FALSE((Score{3 * n, 5 * n}.is_below({3, 5})));
    EXPECT_TRUE((Score{3, 5}.is_below({n, n})));
    EXPECT_TRUE((Score{0, n}.is_below({1, 5})));
    // No two lists that fit in memory have cross products past 64 bits.
    if (n > past_16_bits) return;
    EXPECT_TRUE((Score{n - 1, n}.is_below({n, n + 1})));
    EXPECT_FALSE((Score{n, n}.is_below({n - 1, n})));
  });
}

TEST(FarMatch, LargeBoundOnWorkIsLoweredByJustTheWorkDone) {
  covers("PLAYGROUND-28");
  as_far_as(past_32_bits, "units of work", [](FarCase& far) {
    const auto used_of = [](std::int64_t bound) {
      std::int64_t work = bound;
      EXPECT_EQ(told(match_prompts_within(views({"abc"}), views({"abd"}), work).at(0)),
                near_to(0, 1, 3));
      return bound - work;
    };
    far.reached(far.size);
    EXPECT_EQ(used_of(static_cast<std::int64_t>(far.size)), used_of(INT64_MAX / 4));
  });
}

TEST(FarPreview, OfLongLinesBlanksAndClustersIsAsTheModelSays) {
  covers("PLAYGROUND-10");
  support::for_far_sizes({"a line, a blank or a cluster", past_16_bits, false}, [](FarCase& far) {
    const std::string line = letters(far, far.size);
    const std::string blank(far.size, ' ');
    const std::string cluster = "e" + repeat("\u0301", far.size - 1);
    far.reached(line.size());
    std::vector<cases::playground::Operation> operations;
    for (const std::string& text :
         {line, line + "\nnext", "first\r" + line, blank + "late", "early" + blank + "\nnext",
          "a" + blank + "b", repeat("\n", far.size) + "late\nnext", cluster,
          line.substr(0, far.choices.up_to(160)) + cluster, repeat("\U0001F1EB", far.size)}) {
      operations.emplace_back(cases::playground::Preview{text});
    }
    return against_the_model(operations);
  });
}

}  // namespace
}  // namespace plumbline::playground
