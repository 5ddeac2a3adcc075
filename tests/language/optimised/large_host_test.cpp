// The client and its commands at large sizes, against a server whose words are written beforehand.
#include <fstream>

#include "../support.h"
#include "language/host/uri.h"
#include "support/large.h"

namespace plumbline::language {
namespace {

using namespace std::chrono_literals;

/// A server that greets, says `said`, and keeps what it hears. It answers `shutdown`, since the
/// client would wait a second for that. A `Script` would block on this much.
std::vector<std::string> canned_server(const support::Folder& folder, const std::string& said) {
  std::ofstream(folder / "said") << greeting() << said;
  const std::string script = R"(cd "$0"; : >heard; cat said &
    tee heard | stdbuf -o0 tr '"' '\n' | { grep -qx shutdown; printf %s "$1"; cat >/dev/null; })";
  return {"sh", "-c", script, folder.path(), response(0, "null")};
}

/// Make each request before the first `poll`, which reads whatever the server has said.
struct Canned {
  explicit Canned(const std::string& said, const Config& config = {})
      : client(must(host::LanguageClient::start(
            {.command = canned_server(folder, said), .config = config, .waits_for_work = false}))) {
  }

  /// All that the client has sent. The opening of one more document marks its end.
  std::string heard() {
    must(client.open(folder / "end", "c", "that is all"));
    for (const auto deadline = os::Clock::now() + 30s; os::Clock::now() < deadline;) {
      std::string bytes = support::contents(folder / "heard");
      if (bytes.contains("that is all") || !client.health()) return bytes;
      std::ignore = client.poll(2ms);
    }
    return {};
  }

  support::Folder folder;
  host::LanguageClient client;
};

std::string labelled(std::uint64_t id, const std::string& label) {
  return lsp::frame(R"({"id":)" + std::to_string(id) + R"(,"result":[{"label":")" + label +
                    "\"}]}");
}

std::string first_label(const host::LanguageClient& client, const DocumentKey& key) {
  const Answer* answer = must(client.session().view(key)).answer(Lane::Completion);
  return answer && answer->items ? std::get<1>(*answer->items).at(0).label : "no result";
}

TEST(LargeClient, SendsAndMatchesFarIdsAndVersions) {
  covers("LANGUAGE-16", "LANGUAGE-17");
  expect_at({"an id or a version on the wire", counter_ceiling}, [](LargeCase& sample) {
    const std::uint32_t n = number(sample);
    std::string said;
    for (const unsigned bit : {8U, 16U, 31U, 32U}) {
      const std::uint64_t alike = sample.size ^ (std::uint64_t{1} << bit);
      said += labelled(alike, "wrong");
    }
    const std::string own = std::to_string(sample.size << 32U);
    Canned server(said + lsp::frame(R"({"method":"x","id":)" + own + "}") + labelled(n, "right"),
                  {.first_revision = n - 1, .first_request_id = n - 1});
    const DocumentKey key = must(server.client.open("a", "c", "x"));
    must(server.client.request(key, Revision{n - 1}, AskCompletion{}));
    must(server.client.replace(key, Revision{n - 1}, "y"));
    const RequestKey request = must(server.client.request(key, Revision{n}, AskCompletion{}));
    EXPECT_TRUE(next_end(server.client).request == request);
    EXPECT_EQ(first_label(server.client, key), "right");
    const std::string heard = server.heard();
    for (const std::string& value : {std::to_string(n - 1), std::to_string(n)}) {
      EXPECT_THAT(heard, HasSubstr("\"version\":" + value));
      EXPECT_THAT(heard, HasSubstr("\"id\":" + value + ","));
    }
    EXPECT_THAT(heard, HasSubstr("{\"id\":" + std::to_string(n - 1) + "}"));
    EXPECT_THAT(heard, HasSubstr("\"id\":" + own));
  });
}

TEST(LargeClient, SendsWholeTextsAndFarPositions) {
  covers("LANGUAGE-17");
  expect_at(any("lines and columns on the wire"), [](LargeCase& sample) {
    const std::uint32_t n = number(sample);
    Canned server("");
    const DocumentKey key =
        must(server.client.open("a", "c", run_of("\n", sample) + run_of("k", sample)));
    must(server.client.edit(key, Revision{1}, {{n, n}, {n, n}}, "😀"));
    must(server.client.request(key, Revision{2}, AskDefinition{{n, n + 2}}));
    const std::string heard = server.heard();
    const std::string text = "\"text\":\"" + run_of("\\n", sample) + run_of("k", sample);
    EXPECT_NE(heard.find(text + "\""), heard.npos);
    EXPECT_NE(heard.find(text + "😀\""), heard.npos);
    EXPECT_TRUE(heard.contains(R"({"line":)" + std::to_string(n) + R"(,"character":)" +
                               std::to_string(n + 2) + "}"));
  });
}

TEST(LargeClient, FindsItsAnswerAfterManyOtherMessages) {
  covers("LANGUAGE-16");
  sparingly("messages before a reply", [](LargeCase& sample) {
    Canned server(
        run_of(lsp::frame(sample.choices.one_in(2) ? R"({"method":"x"})" : R"({"id":9})"), sample) +
        lsp::frame(R"({"method":"window/showMessage","params":{"type":1,"message":"last"}})") +
        labelled(1, "right"));
    const DocumentKey key = must(server.client.open("a", "c", ""));
    EXPECT_EQ(must(ask<Completion>(server.client, key, AskCompletion{})).at(0).label, "right");
    EXPECT_THAT(server.client.server_complaint(), HasSubstr("last"));
  });
}

TEST(LargeClient, AnswersEachRequestOfTheServers) {
  covers("LANGUAGE-16");
  expect_at(any("requests from a server", support::by_profile(400, 400, 90'000)),
            [](LargeCase& sample) {
              const std::string id = '"' + run_of("k", sample) + '"';
              Canned server(run_of(lsp::frame(R"({"id":7,"method":"x"})"), sample) +
                            lsp::frame(R"({"method":"x","id":)" + id + "}") + labelled(1, "right"));
              must(ask<Completion>(server.client, must(server.client.open("a", "c", "")),
                                   AskCompletion{}));
              const std::string heard = server.heard();
              std::size_t answers = 0;
              for (std::size_t at = 0; (at = heard.find(":-32601", at + 1)) != heard.npos;) {
                ++answers;
              }
              EXPECT_EQ(answers, sample.size + 1);
              EXPECT_TRUE(heard.contains("\"id\":" + id));
            });
}

TEST(LargeClient, EndsEachOfManyRequestsOnceWithItsOwnAnswer) {
  covers("LANGUAGE-9", "LANGUAGE-16");
  // Not 2^16, since each `poll` may look over every request in flight.
  expect_at(any("documents and requests in flight", 400), [](LargeCase& sample) {
    std::string said;
    for (std::uint64_t id = sample.size; id > 0; --id) said += labelled(id, std::to_string(id));
    Canned server(said);
    std::vector<DocumentKey> keys;
    while (keys.size() < sample.size) {
      keys.push_back(
          must(server.client.open(server.folder / std::to_string(keys.size()), "c", "")));
      must(server.client.request(keys.back(), Revision{1}, AskCompletion{}));
    }
    std::set<RequestId> ended;
    while (ended.size() < sample.size) {
      const auto some = server.client.poll(30s);
      ASSERT_FALSE(some.empty());
      for (const auto& each : some) ASSERT_TRUE(ended.insert(each.request.id).second);
    }
    sample.reached(ended.size());
    for (std::size_t i = 0; i < sample.size; ++i) {
      ASSERT_EQ(first_label(server.client, keys[i]), std::to_string(i + 1));
    }
  });
}

TEST(LargeClient, GivesTheLastOfALongStandardError) {
  covers("LANGUAGE-15", "LANGUAGE-18");
  expect_at(any("bytes of standard error"), [](LargeCase& sample) {
    const support::Folder folder;
    std::ofstream(folder / "errors") << run_of("k", sample) << "\nthe end";
    const auto client =
        host::LanguageClient::start({{"sh", "-c", R"(exec cat "$0" >&2)", folder / "errors"}});
    ASSERT_TRUE(!client && client.error().code == Code::CommandFailed);
    EXPECT_TRUE(client.error().message.ends_with("the end"));
  });
}

// A command waits for a lull, so each is run at one size, which is past both 2^8 and 2^16.
struct LargeCommand : testing::Test {
  /// The file has `n` empty lines, and then `n` astral characters and "xy".
  support::Ran run(std::vector<std::string> arguments, const std::string& result) const {
    std::ofstream(file) << repeated("\n", n) << repeated("😀", n) << "xy";
    arguments.insert(arguments.begin(), "language");
    arguments.emplace_back("--");
    for (std::string& word : canned_server(folder, response(1, result))) {
      arguments.push_back(std::move(word));
    }
    return support::run_shipped(std::move(arguments));
  }

  [[nodiscard]] std::string place(std::uint64_t more) const {
    return std::to_string(n + 1) + ":" + std::to_string(n + 1 + more);
  }

  const std::uint64_t n = 65'537 + (support::seed() % 31);
  const std::string line = std::to_string(n);
  const support::Folder folder;
  const std::string file = folder / "a.c";
};

TEST_F(LargeCommand, ShowsEachTokenAtItsCharacter) {
  covers("LANGUAGE-19", "LANGUAGE-22");
  const std::string data = line + ",0,2,0,0," + repeated("0,2,2,0,0,", n - 1) + "0,2,2,1,0";
  const support::Ran ran = run({"tokens", file}, "{\"data\":[" + data + "]}");
  EXPECT_EQ(std::ranges::count(ran.output, '\n'), n + 1);
  EXPECT_TRUE(ran.output.contains("\n" + place(0) + "-" + place(2) + "\txy\tb")) << ran;
}

TEST_F(LargeCommand, ConvertsAFarPlaceBothWays) {
  covers("LANGUAGE-20", "LANGUAGE-22");
  const std::string at = R"({"line":)" + line + R"(,"character":)" + std::to_string(2 * n) + "}";
  const support::Ran ran =
      run({"define", file, place(0)}, R"({"uri":")" + lsp::uri_of(file) + R"(","range":{"start":)" +
                                          at + R"(,"end":)" + at + "}}");
  EXPECT_TRUE(ran.output.ends_with("a.c:" + place(0) + "-" + place(0) + "\n")) << ran;
  EXPECT_TRUE(support::contents(folder / "heard").contains(at));
  for (const std::string& past : {place(3), std::string("65537:257"), std::string("1:65537"),
                                  std::string("1:4294967297"), std::string("4294967297:1")}) {
    EXPECT_THAT(run({"define", file, past}, "null"), ExitsWith(Code::InvalidPosition));
  }
}

}  // namespace
}  // namespace plumbline::language
