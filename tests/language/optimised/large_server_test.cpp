// What the client remembers of a server, at large sizes: its work, its offers and its settings.
//
// The client has bounds of which the spec says nothing, and these tests stay within them: 4,096
// pieces of work, 1,024 bytes of a progress token, 256 registrations, 4,096 sections in a request,
// and 4,096 bytes of a registration's id or a section's name.
#include <bit>

#include "../support.h"
#include "language/host/inquiry.h"
#include "language/host/setup.h"
#include "support/large.h"

namespace plumbline::language {
namespace {

using namespace std::chrono_literals;

const os::Deadline outset(1h);

Json work_report(const std::string& kind, const std::string& token = "0") {
  return must(lsp::parse_message(R"({"method":"$/progress","params":{"token":)" + token +
                                 R"(,"value":{"title":"T","kind":")" + kind + "\"}}}"));
}

TEST(LargeWork, KeepsTheServerBusyUntilTheLastPieceEnds) {
  covers("LANGUAGE-26");
  expect_at(any("pieces of work at once", 4'000), [](LargeCase& sample) {
    lsp::Readiness server;
    for (const bool begins : {true, false}) {
      Json report = work_report(begins ? "begin" : "end");
      auto& token = report["params"]["token"].get_ref<Json::number_unsigned_t&>();
      for (token = 0; token < sample.size; ++token) {
        ASSERT_TRUE(server.is_busy() || (begins && token == 0)) << token;
        server.hear(report, outset);
      }
      EXPECT_EQ(server.is_busy(), begins);
    }
    sample.reached(server.begun());
  });
}

TEST(LargeWork, IsNotEndedByATokenThatIsOnlyAlike) {
  covers("LANGUAGE-26");
  const auto expect_apart = [](const std::string& token, const std::string& other) {
    lsp::Readiness server;
    server.hear(work_report("begin", token), outset);
    server.hear(work_report("end", other), outset);
    EXPECT_TRUE(server.is_busy());
    server.hear(work_report("end", token), outset);
    EXPECT_FALSE(server.is_busy());
  };
  expect_at(any("a progress token", UINT64_MAX), [&](LargeCase& sample) {
    expect_apart(std::to_string(sample.size),
                 std::to_string(sample.size - std::bit_floor(sample.size)));
    sample.reached(sample.size);
  });
  expect_at(any("bytes in a progress token", 1'000), [&](LargeCase& sample) {
    expect_apart('"' + run_of("k", sample) + "1\"", '"' + run_of("k", sample) + "2\"");
  });
}

lsp::Inquiry inquiry_with(std::uint32_t id, std::chrono::milliseconds timeout) {
  Session session = must(Session::create({.first_request_id = id}));
  const DocumentKey key = must(session.open("a", "")).key;
  const Request request{must(session.request(key, Revision{1}, AskTokens{})).key, AskTokens{}};
  return {request, {timeout, true}, outset};
}

TEST(LargeInquiry, IsAskedAgainEachSecondUnderEverNewIds) {
  covers("LANGUAGE-26");
  expect_at(any("times declined"), [](LargeCase& sample) {
    const lsp::Readiness server;
    lsp::Inquiry inquiry = inquiry_with(number(sample), 100h);
    os::Deadline now = outset;
    inquiry.note_asked(lsp::Inquiry::Step::Ask, server, outset);
    for (std::uint64_t i = 0; i < sample.size; ++i) {
      inquiry.note_declined(now);
      const auto [step, at] = inquiry.plan(server);
      ASSERT_TRUE(step == lsp::Inquiry::Step::Ask) << i;
      inquiry.note_asked(step, server, at);
      now = at;
    }
    // The first five pauses are 50, 100, 200, 400 and 800 ms.
    EXPECT_EQ((now - outset) / 1ms, 1'550 + (1'000 * (sample.size - 5)));
    EXPECT_EQ(inquiry.id(), std::to_string(sample.size) + "." + std::to_string(sample.size + 1));
  });
}

TEST(LargeInquiry, GivesUpOnlyAtItsTimeout) {
  covers("LANGUAGE-18");
  expect_at(any("milliseconds of a timeout", UINT64_MAX), [](LargeCase& sample) {
    const lsp::Readiness server;
    lsp::Inquiry inquiry = inquiry_with(1, std::chrono::milliseconds(sample.size));
    inquiry.note_asked(lsp::Inquiry::Step::Ask, server, outset);
    EXPECT_EQ((inquiry.plan(server).at - outset) / 1ms, sample.size);
    sample.reached(sample.size);
  });
}

TEST(LargeErrors, AreNotTakenForAskingAgain) {
  covers("LANGUAGE-20", "LANGUAGE-26");
  for (const unsigned bits : {8U, 16U, 32U}) {
    const std::string code = std::to_string((std::int64_t{1} << bits) - 32'801);
    const Json error = must(lsp::parse_message(R"({"id":1,"error":{"code":)" + code + "}}"));
    EXPECT_FALSE(lsp::is_declined(error)) << code;
    EXPECT_THAT(lsp::result_of(error), IsRefused(Code::ServerError));
  }
}

TEST(LargeOffers, LastUntilTheLastRegistrationEnds) {
  covers("LANGUAGE-17");
  expect_at({"registrations, and bytes in an id", 256}, [](LargeCase& sample) {
    const auto entry = [](const std::string& id) {
      return R"({"method":"textDocument/definition","id":")" + id + "\"}";
    };
    const std::string stem = run_of("k", sample);
    std::string most = entry(stem + "1");
    for (std::uint64_t i = 2; i < sample.size; ++i) {
      most.append(",").append(entry(std::to_string(i)));
    }
    lsp::Offers offers;
    offers.hear(must(lsp::parse_message(
        R"({"id":1,"method":"client/registerCapability","params":{"registrations":[)" + most + "," +
        entry(stem + "2") + "]}}")));
    for (const std::string& ended : {most, entry(stem + "2")}) {
      EXPECT_TRUE(offers.now({}).definition);
      offers.hear(must(lsp::parse_message(
          R"({"id":2,"method":"client/unregisterCapability","params":{"unregisterations":[)" +
          ended + "]}}")));
    }
    EXPECT_FALSE(offers.now({}).definition);
  });
}

TEST(LargeSettings, AreGivenForEachItemByItsWholeName) {
  covers("LANGUAGE-16", "LANGUAGE-27");
  expect_at(any("sections asked for, and bytes in a name", 4'000), [](LargeCase& sample) {
    const std::string stem = run_of("k", sample);
    const auto setup = must(lsp::Setup::of(
        {.command = {"any"}, .settings = "{\"" + stem + "1.a\":1,\"" + stem + "2.a\":2}"}));
    const Json answer = setup.response_to(must(lsp::parse_message(
        R"({"id":1,"method":"workspace/configuration","params":{"items":[)" +
        run_of(R"({"section":"k"},)", sample) + R"({"section":")" + stem + "2.a\"}]}}")));
    EXPECT_TRUE(to_text(answer.at("result")) == "[" + run_of("null,", sample) + "2]");
  });
}

}  // namespace
}  // namespace plumbline::language
