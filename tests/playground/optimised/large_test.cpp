// Matching and previews at large sizes. The model fills a whole table for each distance, so long
// pairs are built to have a distance that is known.
#include <numeric>

#include "large_cases.h"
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

TEST(LargeMatch, LongTextsThatDifferAtOneEndAreToldApart) {
  covers("PLAYGROUND-1", "PLAYGROUND-2", "PLAYGROUND-3");
  expect_at({"a prompt's length", most_prompt_bytes}, [](LargeCase& sample) {
    const std::string middle = letters(sample, sample.size - 2);
    const std::string text = "<" + middle + ">";
    sample.reached(text.size());
    const Texts olds = {"<" + middle + "]", "[" + middle + ">", text + " ", text};
    EXPECT_EQ(match_of(olds, text), same_as(3));
    EXPECT_EQ(match_of(olds, text + "\n"), same_as(2));
    EXPECT_EQ(match_of({olds[0]}, text), near_to(0, 1, sample.size));
    EXPECT_EQ(match_of({olds[1]}, text), near_to(0, 1, sample.size));
  });
}

TEST(LargeMatch, LongPairMatchesUpToThreeFifthsAndNoFurther) {
  covers("PLAYGROUND-3", "PLAYGROUND-22");
  as_far_as(just_past_16_bits, "a length at the threshold", [](LargeCase& sample) {
    const std::string text = letters(sample, sample.size);
    const std::size_t most = sample.size * 3 / 5;
    sample.reached(text.size());
    EXPECT_EQ(match_of({thinned(text, most)}, text), near_to(0, most, sample.size));
    EXPECT_EQ(match_of({text}, blotted(text, most + 1)), "new");
  });
}

// No count of letters tells these apart. Only one of the two runs can be kept, so the shorter is
// removed at one end and added at the other.
TEST(LargeMatch, LongRunsThatSwapPlacesMatchUpToThreeFifthsAndNoFurther) {
  covers("PLAYGROUND-3", "PLAYGROUND-22");
  once_past_16_bits("the length of two runs", [](LargeCase& sample) {
    for (const std::size_t over : {0U, 1U}) {
      const std::string a((sample.size * 3 / 10) + over, 'a');
      const std::string b(sample.size - a.size(), 'b');
      sample.reached(a.size() + b.size());
      EXPECT_EQ(match_of({a + b}, b + a),
                over == 0 ? near_to(0, 2 * a.size(), sample.size) : "new");
    }
  });
}

TEST(LargeMatch, LargeDistanceIsGivenWhole) {
  covers("PLAYGROUND-3");
  as_far_as(just_past_16_bits, "a distance", [](LargeCase& sample) {
    const std::string text = letters(sample, ((sample.size * 5) + 2) / 3);
    const std::string rest = thinned(text, sample.size);
    sample.reached(text.size() - rest.size());
    EXPECT_EQ(match_of({text}, rest), near_to(0, sample.size, text.size()));
  });
}

TEST(LargeMatch, RatiosWithLargeTermsAreComparedExactly) {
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

TEST(LargeMatch, EachCharacterOfALargeAlphabetIsItsOwn) {
  covers("PLAYGROUND-3", "PLAYGROUND-28");
  as_far_as(past_16_bits, "distinct characters", [](LargeCase& sample) {
    std::u32string points(sample.size, U'\0');
    std::iota(points.begin(), points.end(), U'\U00020000');
    sample.reached(points.size());
    const std::string text = encode(points);
    // Both ends change, so that no common start or end can be passed over.
    std::swap(points.back(), points[wrapped(sample.size - 1)]);
    points.insert(points.begin(), U'#');
    EXPECT_EQ(match_of({text}, encode(points)), near_to(0, 3, sample.size + 1));
    EXPECT_EQ(match_of({encode(points)}, text), near_to(0, 3, sample.size + 1));
  });
}

TEST(LargeMatch, CodePointsWithTheSameLowBitsDiffer) {
  covers("PLAYGROUND-1", "PLAYGROUND-3", "PLAYGROUND-10");
  support::for_large_sizes({"a code point", 0x10'FFFF}, [](LargeCase& sample) {
    const auto point = static_cast<char32_t>(sample.size);
    sample.reached(point);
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

TEST(LargeMatch, CharacterOrPairThatRepeatsOftenRulesNoNearTextOut) {
  covers("PLAYGROUND-3", "PLAYGROUND-22");
  as_far_as(past_16_bits, "repeats of a character or a pair", [](LargeCase& sample) {
    for (const std::string_view unit : {"a", "ab"}) {
      // Forty fewer is on the other side of the power of two.
      const std::string more = "<" + repeated(unit, sample.size) + ">";
      const std::string fewer = "[" + repeated(unit, sample.size - 40) + "]";
      sample.reached((more.size() - 2) / unit.size());
      const std::string wanted = near_to(0, (40 * unit.size()) + 2, more.size());
      EXPECT_EQ(match_of({more}, fewer), wanted);
      EXPECT_EQ(match_of({fewer}, more), wanted);
    }
  });
}

TEST(LargeMatch, LongAndManyRunsOfWhitespaceAreOneSpaceEach) {
  covers("PLAYGROUND-1", "PLAYGROUND-2", "PLAYGROUND-3");
  as_far_as(past_16_bits, "a run of whitespace, and runs", [](LargeCase& sample) {
    const std::string_view space = sample.choices.pick(std::array{" ", "\n", "\u00A0", "\u3000"});
    const std::string run = repeated(space, sample.size);
    sample.reached(run.size() / space.size());
    const std::string text = run + "one" + run + "two" + run;
    EXPECT_EQ(match_of({"onetwo", "one two"}, text), same_as(1));
    EXPECT_EQ(match_of({text}, "one too"), near_to(0, 1, 7));
    EXPECT_TRUE(normal_form(repeated("a\t ", sample.size) + "b") ==
                repeated("a ", sample.size) + "b");
  });
}

TEST(LargeMatch, ManyPromptsInReverseKeepTheirPartnersAndAreAllCounted) {
  covers("PLAYGROUND-2", "PLAYGROUND-3", "PLAYGROUND-4");
  as_far_as(just_past_16_bits, "prompts in a list", [](LargeCase& sample) {
    const Texts olds = numbered("p", sample.size);
    const std::size_t last = sample.size - 1;
    Texts news(olds.rbegin(), olds.rend());
    news.front() += "!";
    news[1] += " ";
    news.back() += "!";
    news.emplace_back("unrelated");
    const Matches matches = match_prompts(views(olds), views(news));
    sample.reached(olds.size());
    const auto is_right = [&](std::size_t i) {
      const bool is_edited = i == 0 || i == last;
      return matches[i].old_index == last - i &&
             matches[i].reason == (is_edited ? Match::Reason::Distance : Match::Reason::Content);
    };
    EXPECT_EQ(holds_up_to(sample.size, is_right), sample.size);
    EXPECT_EQ(score(sample.size, matches).matched, sample.size);
    EXPECT_EQ(score(sample.size, matches).out_of, sample.size + 1);
  });
}

TEST(LargeMatch, ManyDuplicatesArePairedInOrder) {
  covers("PLAYGROUND-2");
  as_far_as(just_past_16_bits, "duplicates", [](LargeCase& sample) {
    const std::vector<std::string_view> olds(sample.size, "same");
    sample.reached(olds.size());
    for (const std::string_view text : {"same", " same"}) {
      const Matches matches = match_by_content(olds, std::vector(sample.size + 1, text));
      const auto is_right = [&](std::size_t i) {
        return matches[i].is_matched() && matches[i].old_index == i;
      };
      EXPECT_EQ(holds_up_to(sample.size, is_right), sample.size);
      EXPECT_EQ(told(matches.back()), "new");
    }
  });
}

TEST(LargeMatch, NearestOfManyRivalsWinsAndTheEarlierOnATie) {
  covers("PLAYGROUND-3");
  as_far_as(just_past_16_bits, "rivals by distance", [](LargeCase& sample) {
    const std::vector<std::string_view> one = {"abcde"};
    std::vector<std::string_view> rivals(sample.size, "#");
    std::fill_n(rivals.begin(), 250, "abc##");
    sample.reached(rivals.size());
    for (const std::size_t best : {sample.size - 1, wrapped(sample.size - 1) + 1}) {
      rivals[best] = "abcd#";
      EXPECT_EQ(told(match_by_distance(rivals, one).at(0)), near_to(best, 1, 5));
      EXPECT_EQ(told(match_by_distance(one, rivals).at(best)), near_to(0, 1, 5));
    }
  });
}

// The pairs to choose among are the square of this, which is past 2^16.
TEST(LargeMatch, ManyPromptsThatAreAllEditedKeepTheirPartners) {
  covers("PLAYGROUND-3", "PLAYGROUND-22");
  expect_at(limit_in_full("edited prompts", most_prompts, past_8_bits), [](LargeCase& sample) {
    const std::string all = letters(sample, 24 * sample.size);
    Texts olds;
    for (std::size_t at = 0; at < all.size(); at += 24) olds.push_back(all.substr(at, 24));
    Texts news(olds.rbegin(), olds.rend());
    for (std::string& text : news) text = blotted(text, 1 + sample.choices.up_to(5));
    const Matches matches = match_prompts(views(olds), views(news));
    const Matches ties =
        match_prompts(views(Texts(sample.size, "ab")), views(Texts(sample.size, "ac")));
    sample.reached(matches.size());
    const auto is_right = [&](std::size_t i) {
      const auto blots = static_cast<std::size_t>(std::ranges::count(news[i], '#'));
      return told(matches[i]) == near_to(sample.size - 1 - i, blots, 24) &&
             told(ties[i]) == near_to(i, 1, 2);
    };
    EXPECT_EQ(holds_up_to(sample.size, is_right), sample.size);
  });
}

TEST(LargeMatch, ScoresWithLargeTermsAreExact) {
  covers("PLAYGROUND-4");
  as_far_as(past_32_bits, "a score's terms", [](LargeCase& sample) {
    const std::size_t n = sample.size;
    const Match match{Match::Reason::Distance, 0, n, 4 * n};
    EXPECT_EQ(match.score(), 0.75);
    sample.reached(score(n, Matches{match}).out_of);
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

TEST(LargeMatch, LargeBoundOnWorkIsLoweredByJustTheWorkDone) {
  covers("PLAYGROUND-28");
  as_far_as(past_32_bits, "units of work", [](LargeCase& sample) {
    const auto used_of = [](std::int64_t bound) {
      std::int64_t work = bound;
      EXPECT_EQ(told(match_prompts_within(views({"abc"}), views({"abd"}), work).at(0)),
                near_to(0, 1, 3));
      return bound - work;
    };
    sample.reached(sample.size);
    EXPECT_EQ(used_of(static_cast<std::int64_t>(sample.size)), used_of(INT64_MAX / 4));
  });
}

TEST(LargePreview, OfLongLinesBlanksAndClustersIsAsTheModelSays) {
  covers("PLAYGROUND-10");
  support::for_large_sizes(
      {"a line, a blank or a cluster", past_16_bits, false}, [](LargeCase& sample) {
        const std::string line = letters(sample, sample.size);
        const std::string blank(sample.size, ' ');
        const std::string cluster = "e" + repeated("\u0301", sample.size - 1);
        sample.reached(line.size());
        std::vector<cases::playground::Operation> operations;
        for (const std::string& text :
             {line, line + "\nnext", "first\r" + line, blank + "late", "early" + blank + "\nnext",
              "a" + blank + "b", repeated("\n", sample.size) + "late\nnext", cluster,
              line.substr(0, sample.choices.up_to(160)) + cluster,
              repeated("\U0001F1EB", sample.size)}) {
          operations.emplace_back(cases::playground::Preview{text});
        }
        return against_the_model(operations);
      });
}

}  // namespace
}  // namespace plumbline::playground
