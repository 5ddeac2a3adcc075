// Documents, at the sizes where a narrowed integer or a rule for long input would show.
#include "large_session.h"

namespace plumbline::language {
namespace {

TEST(LargePositions, AreFoundOnFarLines) {
  covers("LANGUAGE-4", "LANGUAGE-5");
  sparingly("lines", [](LargeCase& sample) {
    const std::uint32_t n = number(sample);
    const char* line = sample.choices.pick(std::array{"\n", "\r", "\r\n", "é\n", "😀\r\n"});
    Calls calls{wire::Open{0, "a", run_of(line, sample) + "a😀b\r\n"}};
    for (const wire::Position at :
         {wire::Position{n - 1, 0}, {n, 2}, {n, 3}, {n, 4}, {n, 5}, {n + 1, 0}, {n + 2, 0}}) {
      calls.emplace_back(wire::Offset{0, at});
    }
    calls.emplace_back(wire::Edit{0, 1, {{n, 0}, {40, 0}}, "x"});
    calls.emplace_back(wire::Edit{0, 1, {{40, 0}, {n, 3}}, "x"});
    EXPECT_TRUE(agrees(calls));
  });
}

TEST(LargePositions, AreFoundInFarColumns) {
  covers("LANGUAGE-4", "LANGUAGE-5");
  expect_at(any("characters on a line"), [](LargeCase& sample) {
    const std::uint32_t n = number(sample);
    for (const auto& [piece, units] : {std::pair("k", 1U), {"語", 1U}, {"😀", 2U}}) {
      // An astral character lies at each end of the run, and another on the next line.
      const std::string text = "😀" + run_of(piece, sample) + "😀z\r\n😀";
      const std::uint32_t end = 2 + (n * units);
      Session session;
      const DocumentKey key = must(session.open("a", text)).key;
      const auto offset = [&](Position at) {
        const auto found = must(session.view(key)).offset(at);
        return found ? std::size_t{std::to_underlying(*found)} : text.npos;
      };
      const std::size_t bytes = std::string_view(piece).size();
      const auto some = static_cast<std::uint32_t>(sample.choices.up_to(n));
      for (const std::uint32_t i : {0U, some, n - 1, n}) {
        EXPECT_EQ(offset({0, 2 + (i * units)}), 4 + (i * bytes)) << piece;
      }
      EXPECT_EQ(offset({0, end + 3}), text.size() - 6) << piece;
      EXPECT_EQ(offset({1, 2}), text.size()) << piece;
      for (const Position bad : {Position{0, 1}, {0, end + 1}, {0, end + 4}, {1, 1}, {1, 3}}) {
        EXPECT_EQ(offset(bad), text.npos) << piece << bad.column;
      }
      EXPECT_TRUE(must(session.view(key)).line_end(0) == Position(0, end + 3)) << piece;
      EXPECT_THAT(session.edit(key, Revision{1}, {{0, end}, {0, 40}}, ""),
                  IsRefused(Code::InvalidPosition));
      must(session.edit(key, Revision{1}, {{0, 2}, {0, end + 2}}, ""));
      EXPECT_EQ(must(session.view(key)).text(), "😀z\r\n😀");
    }
  });
}

TEST(LargePositions, PastTheTextAreNeverTakenForNearOnes) {
  covers("LANGUAGE-4", "LANGUAGE-7", "LANGUAGE-10");
  const std::string text = repeated(repeated("k", 40) + "é\n", 40);
  expect_at({"a line's or a column's number", UINT32_MAX}, [&](LargeCase& sample) {
    const std::uint32_t n = number(sample);
    Calls calls{wire::Open{0, "a", text}};
    for (const wire::Position at : {wire::Position{n, 0}, {1, n}, {1, n | 0x8000'0000U}}) {
      calls.emplace_back(wire::Offset{0, at});
      calls.emplace_back(wire::Request{0, 0, 1, {wire::Lane::Completion, at}});
      add_reply(calls, std::vector<wire::Token>{{{{}, at}, "t"}});
      add_reply(calls, std::vector<wire::Location>{{"a", {at, at}}});
      // In a file that is not open, only the order of the ends counts.
      add_reply(calls, std::vector<wire::Location>{{"b", {at, {1, 40}}}});
      add_reply(calls, std::vector<wire::Location>{{"b", {{1, 40}, at}}});
    }
    EXPECT_TRUE(agrees(calls));
  });
}

TEST(LargeCounters, RunOnToTheCeilingAndNoFurther) {
  covers("LANGUAGE-2", "LANGUAGE-3", "LANGUAGE-5", "LANGUAGE-7", "LANGUAGE-8");
  expect_at({"a revision, a generation or a request's id", counter_ceiling}, [](LargeCase& sample) {
    const std::uint32_t n = number(sample) - 1;
    Calls calls{wire::Configure{.first_revision = n, .first_generation = n, .first_request_id = n}};
    for (wire::Name i = 0; i < 4; ++i) calls.emplace_back(wire::Open{i, std::to_string(i), "x"});
    for (std::uint32_t revision = n; revision < n + 4; ++revision) {
      for (const unsigned bit : {8U, 16U, 31U}) {
        calls.emplace_back(wire::Replace{0, revision ^ (1U << bit), "stale"});
        calls.emplace_back(wire::Request{0, 0, revision ^ (1U << bit), {}});
      }
      calls.emplace_back(wire::Request{0, 0, revision, {}});
      calls.emplace_back(wire::Show{});
      calls.emplace_back(wire::Replace{0, revision, std::to_string(revision)});
    }
    calls.emplace_back(wire::Configure{.first_revision = n + 2});
    calls.emplace_back(wire::Configure{.first_generation = n + 2});
    calls.emplace_back(wire::Configure{.first_request_id = n + 2});
    EXPECT_TRUE(agrees(calls));
  });
}

TEST(LargeKeys, NeverComeBackIntoUse) {
  covers("LANGUAGE-3", "LANGUAGE-9");
  sparingly("later keys", [](LargeCase& sample) {
    Session session;
    const DocumentKey first = must(session.open("a", "")).key;
    const RequestKey request = must(session.request(first, Revision{1}, AskTokens{})).key;
    // The old key is tried after each new one, so whichever wraps onto it is found.
    for (std::uint32_t i = number(sample); i > 0; --i) {
      ASSERT_TRUE(session.request(first, Revision{1}, AskTokens{}));
      ASSERT_TRUE(session.reply(request, std::nullopt) == Session::Verdict::Ignored) << i;
    }
    for (std::uint32_t i = number(sample); i > 0; --i) {
      Session other;
      ASSERT_TRUE(other.open("a", "") && !other.view(first)) << i;
      ASSERT_TRUE(session.open("a", "") && !session.view(first)) << i;
    }
  });
}

TEST(LargeTexts, ThatDifferOnlyAtOneEndAreChanged) {
  covers("LANGUAGE-1", "LANGUAGE-5", "LANGUAGE-6");
  expect_at(any("bytes that two texts share"), [](LargeCase& sample) {
    const std::uint32_t n = number(sample);
    const std::string run = run_of("k", sample);
    Calls calls{wire::Open{0, "a", "a" + run + "a"},
                wire::Replace{0, 1, "a" + run + "a"},
                wire::Replace{0, 1, "a" + run + "b"},
                wire::Replace{0, 2, "b" + run + "b"},
                wire::Edit{0, 3, {{0, 1}, {0, n + 2}}, run + "b"},
                wire::Edit{0, 3, {{0, 1}, {0, n + 2}}, run + "c"},
                wire::Edit{0, 4, {{0, n + 1}, {0, n + 1}}, run},
                wire::Edit{0, 5, {{0, 1}, {0, n + 1}}, ""}};
    for (std::uint32_t i = 6; i < 11; ++i) calls.emplace_back(wire::Undo{0, i});
    for (std::uint32_t i = 11; i < 16; ++i) calls.emplace_back(wire::Redo{0, i});
    EXPECT_TRUE(agrees(calls));
  });
}

TEST(LargeTexts, AreRefusedForOneBadByteAtTheirEnd) {
  covers("LANGUAGE-3", "LANGUAGE-5");
  expect_at(any("bytes before a bad one"), [](LargeCase& sample) {
    const std::string bad =
        run_of("k", sample) + sample.choices.pick(std::array{"\xFF", "\xF0\x9F\x98"});
    EXPECT_TRUE(agrees({wire::Open{0, bad, ""}, wire::Open{0, "a", bad}, wire::Open{0, "a", ""},
                        wire::Replace{0, 1, bad}, wire::Edit{0, 1, {}, bad}}));
  });
}

TEST(LargeTexts, ReachTheirLimitAndDoNotPassIt) {
  covers("LANGUAGE-3", "LANGUAGE-4", "LANGUAGE-5");
  constexpr std::uint32_t most = 128U << 20U;
  Session session;
  // Filling this much memory is slow, so `smoke` passes the limit only by an edit.
  if (support::by_profile(0, 1, 1) == 1) {
    EXPECT_THAT(session.open("a", std::string(most + 1, 'k')), IsRefused(Code::Limit));
  }
  std::string text(most, 'k');
  text.replace(most - 9, 9, "😀z\r\né");
  const DocumentKey key = must(session.open("a", std::move(text))).key;
  const DocumentView view = must(session.view(key));
  EXPECT_TRUE(view.offset({0, most - 7}) == ByteOffset{most - 5});
  EXPECT_TRUE(view.offset({1, 1}) == ByteOffset{most});
  EXPECT_FALSE(view.offset({0, most - 8}));
  support::note_reach("bytes in a document", view.text().size());
  EXPECT_THAT(session.edit(key, Revision{1}, {{1, 0}, {1, 1}}, "語"), IsRefused(Code::Limit));
}

TEST(LargeUris, ThatDifferOnlyAtOneEndAreDifferentDocuments) {
  covers("LANGUAGE-3", "LANGUAGE-12", "LANGUAGE-13");
  expect_at(any("bytes that two URIs share"), [](LargeCase& sample) {
    const std::string run = run_of("k", sample);
    for (const auto& [one, other] : {std::pair(run + "2", run + "1"), {"2" + run, "1" + run}}) {
      const std::vector<wire::Location> found{{one, {{}, {0, 1}}}};
      EXPECT_TRUE(agrees({wire::Open{0, "k", ""}, wire::Open{1, one, "x"},
                          wire::Request{0, 0, 1, {wire::Lane::Definition, wire::Position{}}},
                          wire::Open{2, other, ""}, wire::Reply{0, found}, wire::Show{},
                          wire::Close{2}, wire::Show{}, wire::Close{1}, wire::Show{}}));
    }
  });
}

/// Makes this many changes, and expects to undo and to redo exactly `kept` of them.
void expect_history(Session session, std::uint32_t changes, std::uint32_t kept) {
  const DocumentKey key = must(session.open("a", "0")).key;
  std::uint32_t revision = 1;
  for (std::uint32_t i = 1; i <= changes; ++i) {
    ASSERT_TRUE(session.replace(key, Revision{revision++}, std::to_string(i)));
  }
  for (std::uint32_t i = 1; i <= kept; ++i) {
    ASSERT_TRUE(session.undo(key, Revision{revision++}));
    ASSERT_TRUE(session.view(key)->text() == std::to_string(changes - i)) << i;
  }
  EXPECT_TRUE(must(session.undo(key, Revision{revision})).empty());
  for (std::uint32_t i = 0; i < kept; ++i) ASSERT_TRUE(session.redo(key, Revision{revision++}));
  EXPECT_TRUE(must(session.redo(key, Revision{revision})).empty());
  EXPECT_EQ(must(session.view(key)).text(), std::to_string(changes));
}

TEST(LargeHistory, KeepsExactlyAsManyStepsAsItMay) {
  covers("LANGUAGE-2", "LANGUAGE-5", "LANGUAGE-6");
  expect_history(Session(), 1'001, 1'000);
  sparingly("steps to undo", [](LargeCase& sample) {
    expect_history(must(Session::create({.max_undo = sample.size})), number(sample) + 2,
                   number(sample));
  });
  expect_at({"max_undo", UINT64_MAX}, [](LargeCase& sample) {
    expect_history(must(Session::create({.max_undo = sample.size})), 40, 40);
    sample.reached(sample.size);
  });
}

}  // namespace
}  // namespace plumbline::language
