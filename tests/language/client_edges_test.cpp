// The client at its start, its end and its deadlines, against scripted servers.
#include <csignal>
#include <thread>

#include "language/host/server.h"
#include "support.h"

namespace plumbline::language {
namespace client_edges {
namespace {

using namespace std::chrono_literals;
using host::LanguageClient;

constexpr auto for_ever = std::chrono::milliseconds::max();

std::string work(const std::string& kind) {
  return lsp::frame(R"({"method":"$/progress","params":{"token":1,"value":{"kind":")" + kind +
                    R"(","title":"Indexing"}}})");
}
std::string ping() { return lsp::frame(R"({"id":"ping","method":"ping"})"); }
std::string offers_nothing() { return response(0, R"({"capabilities":{}})"); }
std::string registers_definitions() {
  return lsp::frame(R"({"id":"r","method":"client/registerCapability","params":
    {"registrations":[{"id":"d","method":"textDocument/definition"}]}})");
}

/// A server that says this, and then runs `rest`.
std::vector<std::string> saying(const std::string& said, const std::string& rest = "exec cat >&2") {
  return {"sh", "-c", R"(printf %s "$0"; )" + rest, said};
}

/// Polls until the client has sent such a message. No request may end meanwhile.
void await(Script& script, const std::string& name, const Json& value) {
  while (!script.has_heard(name, value)) ASSERT_TRUE(script.client->poll(1ms).empty());
}

/// Returns once the client has handled all of this.
void tell(Script& script, const std::string& bytes) {
  script.say(bytes + ping());
  await(script, "id", "ping");
}

/// A script with a short timeout. That also bounds the start, so a slow machine gets a longer one.
struct Hurried {
  explicit Hurried(const std::string& first) {
    while (!script) {
      try {
        script.emplace("aa", first, LanguageClient::Options{.timeout = timeout});
      } catch (const std::runtime_error&) {
        timeout *= 2;
        if (timeout > 30s) throw;
      }
    }
  }

  std::chrono::milliseconds timeout = 80ms;
  std::optional<Script> script;
};

TEST(Starting, IsRefusedForBadOptionsOrAServersError) {
  covers("LANGUAGE-2", "LANGUAGE-17", "LANGUAGE-27");
  const auto command = saying(lsp::frame(R"({"id":0,"error":{"code":1}})"));
  EXPECT_THAT(LanguageClient::start({.command = command, .config = {.max_items = 0}}),
              IsRefused(Code::Limit));
  EXPECT_THAT(LanguageClient::start({.command = command, .settings = "[]"}),
              IsRefused(Code::Usage));
  EXPECT_THAT(LanguageClient::start({command}), IsRefused(Code::ServerError));
}

TEST(Starting, AnswersTheServerMeanwhileAndThenSendsTheSettingsForItsName) {
  covers("LANGUAGE-16", "LANGUAGE-17", "LANGUAGE-27");
  Script script("aa",
                lsp::frame(R"({"id":0,"method":"ping"})") + response(9, "null") +
                    response(0, R"({"capabilities":{},"serverInfo":{"name":"gopls"}})"),
                {.timeout = for_ever, .settings = R"({"a":1})"});
  EXPECT_EQ(script.hear("id", 0)["method"], "initialize");
  EXPECT_EQ(script.hear("id", 0)["error"]["code"], -32601);
  EXPECT_EQ(to_text(script.hear("method", "workspace/didChangeConfiguration")["params"]),
            R"({"settings":{"gopls":{"semanticTokens":true},"a":1}})");
}

TEST(Starting, BeginsALull) {
  covers("LANGUAGE-26");
  const os::Deadline before = os::Clock::now();
  const auto server = must(lsp::Server::start({saying(greeting())}));
  EXPECT_GE(server.readiness.ready_at(), before + lsp::Readiness::lull);
}

TEST(ClientCalls, ThatTheSessionRefusesAreRefusedAndARangeIsSentAsAsked) {
  covers("LANGUAGE-1", "LANGUAGE-19");
  Script script("aa", greeting(R"("range":true)"));
  EXPECT_THAT(script.client->undo(*script.key, Revision{2}), IsRefused(Code::StaleRevision));
  EXPECT_THAT(script.client->open("b", "c", "\xFF"), IsRefused(Code::Encoding));
  EXPECT_THAT(script.client->request(*script.key, Revision{2}, AskCompletion{}),
              IsRefused(Code::StaleRevision));
  script.request(AskTokens{Range{{0, 1}, {0, 2}}});
  EXPECT_EQ(to_text(script.hear("id", 1)["params"]["range"]),
            R"({"start":{"line":0,"character":1},"end":{"line":0,"character":2}})");
}

TEST(ClientCalls, GiveRemarksOnlyOnTheLatestResultOfAnOpenDocument) {
  covers("LANGUAGE-20");
  Script script;
  const auto is_cut = [&](const RequestKey& key) {
    return script.client->remarks(key).is_incomplete;
  };
  const auto complete = [&] {
    const RequestKey key = script.request(AskCompletion{});
    EXPECT_FALSE(is_cut(key));
    script.say(response(static_cast<int>(key.id), R"({"isIncomplete":true,"items":[]})"));
    must(next_end(*script.client).outcome);
    EXPECT_TRUE(is_cut(key));
    return key;
  };
  complete();
  const RequestKey latest = complete();
  EXPECT_FALSE(is_cut(script.request(AskTokens{})));
  must(script.client->close(*script.key));
  EXPECT_FALSE(is_cut(latest));
}

TEST(ClientCalls, AssignmentHandsOverTheServer) {
  covers("LANGUAGE-17");
  Script first;
  Script second("a", response(0, R"({"capabilities":{},"serverInfo":{"name":"second"}})"));
  *first.client = std::move(*second.client);
  EXPECT_EQ(first.client->server_description(), "second");
  // Each client now ends the other's server, and would wait a second for one that was still there.
  first.hang_up();
}

TEST(WaitingChange, GivesWayOnlyToOneOfItsOwnDocument) {
  covers("LANGUAGE-17");
  Script script(std::string(500'000, 'x'));  // More than the pipes hold, so the rest must wait.
  const auto other = must(script.client->open(script.folder / "b", "c", ""));
  must(script.client->replace(other, Revision{1}, "b"));
  must(script.client->replace(*script.key, Revision{1}, "a"));
  for (const char* method : {"didOpen", "didOpen", "didChange", "didChange"}) {
    await(script, "method", std::string("textDocument/") + method);
  }
}

TEST(Complaint, IsTheLatestErrorOrShownWarningAndOnlyAnErrorSpoilsNothingFound) {
  covers("LANGUAGE-16", "LANGUAGE-31");
  Script script;
  int count = 0;
  for (const auto& [method, params, is_kept, is_error] :
       {std::tuple("window/showMessage", R"("type":1)", true, true),
        {"window/showMessage", R"("type":2)", true, false},
        {"window/showMessage", R"("type":3)", false, false},
        {"window/showMessageRequest", R"("type":1)", true, true},
        {"window/logMessage", R"("type":1)", true, true},
        {"window/logMessage", R"("type":2,"health":"error")", false, false},
        {"experimental/serverStatus", R"("health":"error")", true, true},
        {"experimental/serverStatus", R"("health":"warning")", true, false},
        {"experimental/serverStatus", R"("health":"ok")", false, false}}) {
    const std::string words = "row " + std::to_string(++count);
    tell(script, lsp::frame(std::string(R"({"method":")") + method + R"(","params":{)" + params +
                            R"(,"message":")" + words + "\"}}"));
    EXPECT_EQ(script.client->server_complaint().contains(words), is_kept) << words;
    const auto nothing = script.answer<Location>(AskDefinition{}, "null");
    ASSERT_EQ(nothing.has_value(), !is_error) << words;
    if (is_error) {
      EXPECT_THAT(nothing, IsRefused(Code::ServerError));
      EXPECT_THAT(nothing.error().message, HasSubstr(words));
    }
    // Items are taken, and show that the error did not stop the server.
    EXPECT_TRUE(script.answer<Completion>(AskCompletion{}, R"([{"label":"x"}])"));
  }
}

TEST(BrokenServer, IsKilledAndItsRequestsFailInThePollThatFindsIt) {
  covers("LANGUAGE-16", "LANGUAGE-18");
  const support::Folder folder;
  auto client =
      must(LanguageClient::start({{"sh", "-c", R"(echo $$ >"$1"; printf %s "$0"; exec cat >&2)",
                                   greeting() + lsp::frame("{}"), folder / "pid"}}));
  must(client.request(must(client.open("a", "c", "")), Revision{1}, AskCompletion{}));
  std::vector<LanguageClient::Ended> ended;
  while (client.health()) ended = client.poll(0ms);
  ASSERT_EQ(ended.size(), 1U);
  EXPECT_THAT(ended[0].outcome, IsRefused(Code::Protocol));
  EXPECT_EQ(::kill(std::stoi(support::contents(folder / "pid")), 0), -1);
}

TEST(BrokenServer, ThatClosesItsOutputAndLivesOnIsSaidToHaveDoneSo) {
  covers("LANGUAGE-18");
  lsp::Connection connection(must(os::Child::start({saying("", "exec sleep 99 >&-")})));
  const auto message = connection.receive(os::Clock::now() + 45s);
  ASSERT_FALSE(message.has_value());
  EXPECT_THAT(message.error().message, HasSubstr("closed its output"));
  connection.finish(os::Clock::now());
  EXPECT_THAT(connection.health(), IsRefused(Code::CommandFailed));
}

TEST(Settling, IsUndoneByAnOpenAndByAskingAgainAfterWork) {
  covers("LANGUAGE-26");
  Script script("aa", greeting(), {});
  const std::string items = R"([{"label":"x"}])";
  must(script.answer<Completion>(AskCompletion{}, items));
  // It has been ready, so its items are taken although it is busy.
  tell(script, work("begin"));
  must(script.answer<Completion>(AskCompletion{}, items));

  must(script.client->open(script.folder / "b", "c", ""));
  script.request(AskCompletion{});
  script.say(response(3, items) + work("end"));
  await(script, "id", "3.2");
  tell(script, lsp::frame(R"({"id":"3.2","result":)" + items + "}") + work("begin"));
}

TEST(LackingFeature, IsAwaitedThroughWhateverTheServerSaysFirst) {
  covers("LANGUAGE-17");
  Script script("aa", offers_nothing() + work("begin") + ping(), {});
  const std::jthread server([&] {
    script.hear("id", "ping");
    script.say(registers_definitions());
  });
  EXPECT_TRUE(script.client->request(*script.key, Revision{1}, AskDefinition{}).has_value());
}

TEST(LackingFeature, OfAServerThatIsBusyAtTheTimeoutIsTimeoutUnlessItHasJustCome) {
  covers("LANGUAGE-17");
  // This one is left unread while the other runs out of time.
  Hurried unread(offers_nothing() + work("begin") + registers_definitions());
  Hurried never(offers_nothing() + work("begin"));
  const auto refused = never.script->client->request(*never.script->key, Revision{1}, AskTokens{});
  ASSERT_THAT(refused, IsRefused(Code::Timeout));
  EXPECT_THAT(refused.error().message, HasSubstr("Indexing"));

  EXPECT_EQ(unread.script->request(AskDefinition{}).id, RequestId{1});
}

TEST(LackingFeature, OfABusyServerThatAnnouncesItsOthersIsUnsupported) {
  covers("LANGUAGE-17");
  Hurried hurried(response(0, R"({"capabilities":{"definitionProvider":true}})") + work("begin"));
  EXPECT_THAT(hurried.script->client->request(*hurried.script->key, Revision{1}, AskTokens{}),
              IsRefused(Code::Unsupported));
}

TEST(LackingFeature, ThatTheServerOfferedButDoesNotKnowIsUnsupportedAtOnce) {
  covers("LANGUAGE-20");
  Script script("aa", greeting() + lsp::frame(R"({"id":1,"error":{"code":-32601}})"), {});
  script.request(AskTokens{});
  EXPECT_THAT(next_end(*script.client).outcome, IsRefused(Code::Unsupported));
}

TEST(OverdueRequest, ThatWasNeverAnsweredEndsTheServerAndNamesItsWork) {
  covers("LANGUAGE-18");
  Hurried hurried(greeting() + work("begin"));
  hurried.script->request(AskCompletion{});
  // An editor polls briefly and often, and must still be told.
  std::vector<LanguageClient::Ended> ended;
  while (ended.empty()) ended = hurried.script->client->poll(1ms);
  const Result<>& outcome = ended[0].outcome;
  ASSERT_THAT(outcome, IsRefused(Code::Timeout));
  EXPECT_THAT(outcome.error().message, HasSubstr("Indexing"));
  EXPECT_THAT(hurried.script->client->health(), IsRefused(Code::Timeout));
}

TEST(OverdueRequest, ThatWasAskedAgainEndsAnyWaitAndLeavesTheServer) {
  covers("LANGUAGE-26");
  Hurried hurried(greeting() + lsp::frame(R"({"id":1,"error":{"code":-32801}})"));
  hurried.script->request(AskCompletion{});
  EXPECT_THAT(hurried.script->client->poll(for_ever).at(0).outcome, IsRefused(Code::Timeout));
  EXPECT_TRUE(hurried.script->client->health().has_value());
}

}  // namespace
}  // namespace client_edges
}  // namespace plumbline::language
