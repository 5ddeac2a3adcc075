// What each report of work does to the lull and to a held answer, on a clock that the test moves.
#include "language/host/inquiry.h"
#include "language/host/messages.h"
#include "support.h"
#include "support/enumerate.h"

namespace plumbline::language {
namespace reported_work {
namespace {

using namespace std::chrono_literals;
using Step = lsp::Inquiry::Step;

os::Deadline at(int ms) { return os::Deadline(1h + std::chrono::milliseconds(ms)); }

void report(lsp::Readiness& server, int ms, const char* kind, int token = 1) {
  server.hear(lsp::notification("$/progress", {{"token", token}, {"value", {{"kind", kind}}}}),
              at(ms));
}

lsp::Inquiry asked_of(const lsp::Readiness& server, bool waits_for_work = true) {
  Session session;
  const auto key = must(session.open("a", "")).key;
  const Request request{must(session.request(key, Revision{1}, AskCompletion{})).key,
                        AskCompletion{}};
  lsp::Inquiry inquiry(request, {5s, waits_for_work}, at(0));
  inquiry.note_asked(Step::Ask, server, at(0));
  return inquiry;
}

lsp::Reply with_items(std::size_t count) { return {std::vector<Completion>(count)}; }

TEST(Lull, SettlesAServerAfterExactly250MsUntilWorkIsExpectedAgain) {
  covers("LANGUAGE-26");
  lsp::Readiness server;
  server.expect_work(at(0));
  server.note_answer(at(10));
  server.note_answer(at(259));
  EXPECT_FALSE(server.has_settled());
  server.note_answer(at(260));
  EXPECT_TRUE(server.has_settled());
  server.expect_work(at(300));
  EXPECT_FALSE(server.has_settled());
  EXPECT_EQ(server.ready_at(), at(550));
}

TEST(Lull, StartsAgainWhenWorkIsAnnouncedButNotWhenUnknownWorkEnds) {
  covers("LANGUAGE-26");
  lsp::Readiness server;
  server.hear({{"method", "window/workDoneProgress/create"}}, at(0));
  EXPECT_EQ(server.ready_at(), at(250));
  report(server, 100, "end");
  EXPECT_EQ(server.ready_at(), at(250));
}

TEST(ReportedWork, LastsUntilEachTokenThatHasBegunHasEndedHoweverAlikeTheyAre) {
  covers("LANGUAGE-26");
  std::vector<std::pair<std::string, bool>> alphabet;
  for (const char* token : {"1", R"("1")", R"("\"1\"")", "11"}) {
    alphabet.insert(alphabet.end(), {{token, true}, {token, false}});
  }
  support::for_each_sequence(alphabet, 3, [](const auto& reports) {
    lsp::Readiness server;
    std::set<std::string> begun;
    for (const auto& [token, begins] : reports) {
      const Json value = {{"kind", begins ? "begin" : "end"}};
      server.hear(
          lsp::notification("$/progress", {{"token", must(parse_json(token))}, {"value", value}}),
          at(0));
      begun.erase(token);
      if (begins) begun.insert(token);
    }
    EXPECT_EQ(server.is_busy(), !begun.empty()) << testing::PrintToString(reports);
  });
}

TEST(ReportedWork, IncludesAStatusThatIsNotQuiescent) {
  covers("LANGUAGE-26", "LANGUAGE-27");
  lsp::Readiness server;
  for (const bool quiescent : {false, true}) {
    server.hear(lsp::notification("experimental/serverStatus", {{"quiescent", quiescent}}), at(0));
    EXPECT_EQ(server.is_busy(), !quiescent);
  }
  EXPECT_EQ(server.ready_at(), at(250));
}

TEST(ReportedWork, CountsOnceForEachTokenAndForAtMost4096) {
  covers("LANGUAGE-26");
  lsp::Readiness server;
  report(server, 0, "begin");
  report(server, 0, "begin");
  EXPECT_EQ(server.begun(), 1U);
  Json message = lsp::notification("$/progress", {{"value", {{"kind", "begin"}}}});
  for (int token = 2; token <= 4097; ++token) {
    message["params"]["token"] = token;
    server.hear(message, at(0));
  }
  EXPECT_EQ(server.begun(), 4096U);
}

TEST(HeldAnswer, ThatIsEmptyIsDoubtedOnlyForWorkSinceTheQuestion) {
  covers("LANGUAGE-26");
  lsp::Readiness server;
  report(server, 0, "begin");
  lsp::Inquiry during = asked_of(server);
  report(server, 1, "begin", 2);
  report(server, 2, "end", 2);
  report(server, 3, "end");
  lsp::Inquiry after = asked_of(server);
  during.note_answer(with_items(0), server, at(4));
  after.note_answer(with_items(0), server, at(4));
  EXPECT_EQ(during.plan(server).step, Step::AskAfterWork);
  EXPECT_FALSE(during.is_sure(server));
  EXPECT_EQ(after.plan(server).step, Step::End);
  EXPECT_TRUE(after.is_sure(server));
}

TEST(HeldAnswer, IsNotSureOnceItHasBeenAskedForAgainOrDeclined) {
  covers("LANGUAGE-26");
  const lsp::Readiness server;
  lsp::Inquiry inquiry = asked_of(server);
  inquiry.note_answer(with_items(1), server, at(1));
  EXPECT_TRUE(inquiry.is_sure(server));
  inquiry.note_asked(Step::Ask, server, at(0));
  EXPECT_FALSE(inquiry.is_sure(server));
  inquiry.note_declined(at(2));
  EXPECT_FALSE(inquiry.is_sure(server));
}

TEST(HeldAnswer, MayBeABusyServersErrorButNotAMalformedResult) {
  covers("LANGUAGE-20", "LANGUAGE-26");
  lsp::Readiness server;
  server.expect_work(at(0));
  report(server, 0, "begin");
  for (const Code code : {Code::ServerError, Code::InvalidResult}) {
    const bool is_held = code == Code::ServerError;
    lsp::Inquiry inquiry = asked_of(server);
    inquiry.note_answer(refuse(code, "no"), server, at(1));
    EXPECT_EQ(inquiry.plan(server).step, is_held ? Step::Ask : Step::End);
    EXPECT_THAT(std::move(inquiry).conclude(server), IsRefused(is_held ? Code::Timeout : code));
  }
}

TEST(HeldAnswer, IsNeverHeldForACallerThatDoesNotWait) {
  covers("LANGUAGE-26");
  lsp::Readiness server;
  report(server, 0, "begin");
  lsp::Inquiry inquiry = asked_of(server, false);
  inquiry.note_answer(with_items(0), server, at(1));
  EXPECT_EQ(inquiry.plan(server).step, Step::End);
  EXPECT_TRUE(must(std::move(inquiry).conclude(server)).remarks.was_busy);
}

}  // namespace
}  // namespace reported_work
}  // namespace plumbline::language
