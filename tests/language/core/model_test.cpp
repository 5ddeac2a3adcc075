// The core against the independent model in oracles/language/, and against its own invariants.
#include <numeric>

#include "language/fast/line_index.h"
#include "language/oracle.h"
#include "language/positions.h"
#include "language/wire/reference.h"
#include "support/enumerate.h"
#include "support/test.h"
#include "support/vectors.h"

namespace plumbline::language {
namespace {

namespace wire = cases::language;
using Case = oracles::Case<oracles::Language>;

const bool vectors = support::VectorTest<oracles::Language, protocol::Language>::register_all();

TEST(Model, AgreesOnGeneratedSessions) {
  support::expect_agreement<oracles::Language, protocol::Language>(
      support::by_profile(1'000, 2'000, 15'000));
}

enum class Move : std::uint8_t { Open, Edit, Close, AskTokens, AskDefinition, Tokens, Definition };

/// Both documents start open, and each has asked for a definition that will point into the other.
/// The budget holds any two results, but not three.
Case play(const std::vector<std::pair<Move, wire::Name>>& moves) {
  const std::array<std::string, 2> uris = {"a", "b"};
  const wire::Range first = {{0, 0}, {0, 1}};
  const wire::Question definition = {wire::Lane::Definition, wire::Position{}};
  Case calls = {wire::Configure{.max_retained = 5}, wire::Open{0, "a", "x"},
                wire::Open{1, "b", "x"}, wire::Request{2, 0, 1, definition},
                wire::Request{3, 1, 1, definition}};
  std::array<std::uint32_t, 2> revisions = {1, 1};
  for (const auto& [move, d] : moves) {
    if (move == Move::Open) revisions[d] = 1;
    const std::array<cases::Language::Operation, 7> choices = {
        wire::Open{d, uris[d], "x"},
        wire::Edit{d, revisions[d], {}, "y"},
        wire::Close{d},
        wire::Request{d, d, revisions[d], {}},
        wire::Request{2 + d, d, revisions[d], definition},
        wire::Reply{d, std::vector<wire::Token>{{first, "t"}}},
        wire::Reply{2 + d, std::vector<wire::Location>{{uris[1 - d], first}}}};
    calls.push_back(choices[std::to_underlying(move)]);
    if (move == Move::Edit) ++revisions[d];
  }
  calls.emplace_back(wire::Show{});
  return calls;
}

TEST(Model, AgreesOnEveryShortInterleavingOverTwoDocuments) {
  covers("LANGUAGE-3", "LANGUAGE-7", "LANGUAGE-8", "LANGUAGE-9", "LANGUAGE-12", "LANGUAGE-13");
  std::vector<std::pair<Move, wire::Name>> alphabet;
  alphabet.reserve(14);
  for (std::uint8_t move = 0; move < 14; ++move) {
    alphabet.emplace_back(static_cast<Move>(move / 2), move % 2);
  }
  support::for_each_sequence(alphabet, support::by_profile(3, 3, 4), [](const auto& moves) {
    oracles::Notes notes;
    EXPECT_TRUE((support::agrees<oracles::Language, protocol::Language>(play(moves), notes)))
        << support::explain_disagreement<oracles::Language, protocol::Language>(play(moves));
  });
}

wire::Shown state_of(protocol::Language& session) {
  return std::get<wire::Shown>(session.apply(wire::Show{}));
}

std::uint64_t units_in(const wire::Shown& shown) {
  std::uint64_t units = 0;
  for (const auto& document : shown.documents) {
    for (const wire::ShownLane& lane : document.lanes) {
      if (const auto* tokens = std::get_if<1>(&lane.items)) {
        for (const auto& [range, type, modifiers] : *tokens) {
          units += 1 + std::accumulate(modifiers.begin(), modifiers.end(), type).size();
        }
      } else if (const auto* completions = std::get_if<2>(&lane.items)) {
        for (const auto& [id, label] : *completions) units += 1 + id.size() + label.size();
      } else if (const auto* locations = std::get_if<3>(&lane.items)) {
        for (const auto& [uri, range] : *locations) units += 1 + uri.size();
      }
    }
  }
  return units;
}

TEST(Invariants, RetainedUnitsAreTheSumOfTheResultsAndWithinTheBudget) {
  covers("LANGUAGE-11");
  constexpr std::array<std::string_view, 2> classes = {"units held", "budget met"};
  support::for_all({"language", classes, support::by_profile(300, 1'000, 5'000)},
                   [](oracles::Choices& choices, oracles::Notes& notes) -> std::string {
                     protocol::Language session;
                     std::uint32_t budget = wire::Configure{}.max_retained;
                     for (const auto& call : oracles::Language::generate(choices)) {
                       const auto answer = session.apply(call);
                       const auto* refused = std::get_if<wire::Refused>(&answer);
                       if (refused && refused->code == "RetainedBudget") notes.reach("budget met");
                       if (const auto* config = std::get_if<wire::Configure>(&call);
                           config && !refused) {
                         budget = config->max_retained;
                       }
                       const wire::Shown shown = state_of(session);
                       if (shown.retained > 0) notes.reach("units held");
                       if (shown.retained != units_in(shown) || shown.retained > budget) {
                         return to_text(cases::Language::write(shown));
                       }
                     }
                     return {};
                   });
}

// A twin that is spared the refused calls also shows what `show` cannot: ids, keys and history.
TEST(Invariants, RefusedCallChangesNothing) {
  covers("LANGUAGE-1", "LANGUAGE-5", "LANGUAGE-7");
  constexpr std::array<std::string_view, 4> classes = {"InvalidPosition", "RevisionsExhausted",
                                                       "IdsExhausted", "GenerationsExhausted"};
  support::for_all(
      {"language", classes, support::by_profile(500, 1'000, 5'000)},
      [&](oracles::Choices& choices, oracles::Notes& notes) -> std::string {
        protocol::Language session;
        protocol::Language twin;
        for (const auto& call : oracles::Language::generate(choices)) {
          const auto answer = session.apply(call);
          const auto* refused = std::get_if<wire::Refused>(&answer);
          const bool spared = refused != nullptr && !std::holds_alternative<wire::Reply>(call);
          for (const std::string_view code : classes) {
            if (spared && refused->code == code) notes.reach(code);
          }
          if (spared ? state_of(session) != state_of(twin) : twin.apply(call) != answer) {
            return to_text(cases::Language::write(call));
          }
        }
        return {};
      });
}

TEST(Positions, AgreeWithUtf16OnEveryShortTextAcrossABlocksEdge) {
  covers("LANGUAGE-4");
  const std::vector<std::string> alphabet = {"a", "\r", "\n", "é", "€", "😀"};
  support::for_each_sequence(alphabet, support::by_profile(3, 4, 6), [](const auto& letters) {
    const std::string text =
        std::accumulate(letters.begin(), letters.end(), std::string(60, 'x') + "\n");
    const internal::LineIndex index(text);
    std::vector<std::array<std::uint32_t, 3>> expected;
    std::vector<std::array<std::uint32_t, 3>> actual;
    for (const auto& [at, offset] : oracles::language::places_in(text)) {
      expected.push_back({at.line, at.column, offset});
    }
    for (std::uint32_t line = 0; line < 9; ++line) {
      for (std::uint32_t column = 0; column < 64; ++column) {
        if (const auto offset = index.offset({line, column})) {
          actual.push_back({line, column, std::to_underlying(*offset)});
        }
      }
    }
    EXPECT_EQ(actual, expected) << testing::PrintToString(text);
  });
}

TEST(Session, KeysOfAnotherWithTheSameNamesAreNeverAccepted) {
  covers("LANGUAGE-3", "LANGUAGE-9");
  Session ours;
  Session theirs;
  const auto [our_key, opening] = must(ours.open("a", "x"));
  const auto their_key = must(theirs.open("a", "x")).key;
  const auto asked = must(ours.request(our_key, Revision{1}, AskTokens{})).key;
  const auto their_request = must(theirs.request(their_key, Revision{1}, AskTokens{})).key;
  ASSERT_EQ(asked.id, their_request.id);
  EXPECT_THAT(ours.close(their_key), IsRefused(Code::UnknownDocument));
  EXPECT_EQ(ours.reply(their_request, Items{}), Session::Verdict::Ignored);
  EXPECT_EQ(ours.reply(asked, Items{}), Session::Verdict::Accepted);
}

TEST(Session, KeepsItsOwnCopyOfAReplyAndSurvivesArgumentsThatPointIntoIt) {
  covers("LANGUAGE-14");
  Session session;
  const auto key = must(session.open("file:///a-name-too-long-for-a-short-string", "x")).key;
  const auto asked = must(session.request(key, Revision{1}, AskCompletion{})).key;
  std::vector<Completion> items = {{"1", "label"}};
  must(session.reply(asked, items));
  items[0].label = "changed";
  const auto answer = [&] { return must(session.view(key)).answer(Lane::Completion); };
  static_assert(std::is_const_v<std::remove_pointer_t<decltype(answer())>>);
  EXPECT_EQ(std::get<1>(*answer()->items)[0].label, "label");

  must(session.request(answer()->request.key.document, Revision{1}, answer()->request.question));
  must(session.edit(answer()->request.key.document, Revision{1}, {},
                    must(session.view(key)).text()));
  EXPECT_EQ(must(session.view(key)).text(), "xx");
  must(session.close(must(session.view(key)).key()));
  EXPECT_THAT(session.documents(), IsEmpty());
}

TEST(Session, BadRangeIsToldWhichEndIsWrongAndWhy) {
  covers("LANGUAGE-4");
  Session session;
  const auto key = must(session.open("a", "a\U0001F600\nb")).key;
  const std::vector<std::pair<Range, std::string>> ranges = {
      {{{0, 1}, {0, 0}}, "the range is reversed"},
      {{{0, 0}, {0, 2}}, "0:2 is inside a surrogate pair"},
      {{{0, 2}, {0, 3}}, "0:2 is inside a surrogate pair"},
      {{{0, 4}, {0, 4}}, "0:4 is past its line's end"},
      {{{0, 4}, {2, 0}}, "0:4 is past its line's end"},
      {{{1, 1}, {2, 0}}, "2:0 is past the last line"}};
  for (const auto& [range, message] : ranges) {
    const auto edited = session.edit(key, Revision{1}, range, "x");
    ASSERT_THAT(edited, IsRefused(Code::InvalidPosition)) << message;
    EXPECT_EQ(edited.error().message, message);
  }
}

TEST(Session, TextThatIsNotUtf8IsRefused) {
  covers("LANGUAGE-3", "LANGUAGE-5", "LANGUAGE-10");
  Session session;
  const auto key = must(session.open("a", "x")).key;
  EXPECT_THAT(session.open("a", "\xFF"), IsRefused(Code::Encoding));
  EXPECT_THAT(session.open("\xFF", "x"), IsRefused(Code::Encoding));
  EXPECT_THAT(session.replace(key, Revision{1}, "\xED\xA0\x80"), IsRefused(Code::Encoding));
  const auto asked = must(session.request(key, Revision{1}, AskCompletion{})).key;
  EXPECT_THAT(session.reply(asked, std::vector<Completion>{{"1", "\xC3"}}),
              IsRefused(Code::InvalidResult));
}

TEST(Session, TextMayReachItsLimitButNotPassIt) {
  covers("LANGUAGE-3", "LANGUAGE-5");
  Session session;
  EXPECT_THAT(session.open("a", std::string(max_text_bytes + 1, 'x')), IsRefused(Code::Limit));
  const auto key = must(session.open("a", std::string(max_text_bytes, 'x'))).key;
  EXPECT_THAT(session.edit(key, Revision{1}, {}, "y"), IsRefused(Code::Limit));
  EXPECT_THAT(must(session.edit(key, Revision{1}, {{0, 0}, {0, 1}}, "x")), IsEmpty());
}

}  // namespace
}  // namespace plumbline::language
