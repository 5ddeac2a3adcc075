// Servers that load, decline, register late or need configuring.
#include <csignal>

#include "language/host/inquiry.h"
#include "language/host/setup.h"
#include "support.h"

namespace plumbline::language {
namespace {

using namespace std::chrono_literals;
using Step = lsp::Inquiry::Step;
using testing::FieldsAre;
using testing::Pair;

Json progress(const std::string& kind, int token = 1) {
  return {{"method", "$/progress"},
          {"params", {{"token", token}, {"value", {{"kind", kind}, {"title", "Indexing"}}}}}};
}

/// One request, first asked at 0 ms, on a clock that the test moves.
class Timeline {
 public:
  explicit Timeline(bool waits_for_work = true)
      : inquiry_(request(), {5'000ms, waits_for_work, true}, at(0)) {
    server.expect_work(at(0));
    inquiry_.note_asked(Step::Ask, server, at(0));
  }

  static os::Deadline at(int ms) { return os::Deadline(1h + std::chrono::milliseconds(ms)); }

  void report(int ms, const std::string& kind, int token = 1) {
    server.hear(progress(kind, token), at(ms));
  }
  /// The request is the first about a document that has just been opened.
  void open(std::chrono::milliseconds timeout = 30s) {
    server.note_open(at(0));
    inquiry_ = lsp::Inquiry(request(), {timeout, true}, at(0));
    inquiry_.note_asked(Step::Ask, server, at(0));
  }
  void say(int ms, const std::string& method) { server.hear({{"method", method}}, at(ms)); }
  void decline(int ms) { inquiry_.note_declined(at(ms)); }
  void answer(int ms, std::size_t items) {
    server.note_answer(at(ms));
    inquiry_.note_answer(lsp::Reply{std::vector<Completion>(items)}, server, at(ms));
  }
  /// Takes the planned step, which must be to ask.
  void ask() {
    const auto [step, when] = inquiry_.plan(server);
    ASSERT_THAT(step, testing::AnyOf(Step::Ask, Step::AskAfterWork, Step::AskAfterNothing));
    if (step == Step::AskAfterWork) server.expect_work(when);
    inquiry_.note_asked(step, server, when);
  }
  /// Another request takes this one's place.
  void ask_anew(int ms) {
    inquiry_ = lsp::Inquiry(request(), {5'000ms, true}, at(ms));
    inquiry_.note_asked(Step::Ask, server, at(ms));
  }
  [[nodiscard]] std::pair<Step, long> plan() const {
    const auto [step, when] = inquiry_.plan(server);
    return {step, (when - at(0)) / 1ms};
  }
  Result<lsp::Reply> conclude() { return std::move(inquiry_).conclude(server); }

  lsp::Readiness server;

 private:
  static Request request() {
    Session session;
    const auto key = must(session.open("a", "")).key;
    return {must(session.request(key, Revision{1}, AskCompletion{})).key, AskCompletion{}};
  }

  lsp::Inquiry inquiry_;
};

TEST(Readiness, ServerThatReportsNoWorkIsBelievedAfterOneLull) {
  covers("LANGUAGE-26");
  Timeline time;
  EXPECT_THAT(time.plan(), Pair(Step::GiveUpOnServer, 5'000));
  time.answer(700, 1);
  EXPECT_THAT(time.plan(), Pair(Step::End, 950));
  EXPECT_FALSE(must(time.conclude()).remarks.was_busy);
  time.ask_anew(1'000);
  time.answer(1'010, 0);
  EXPECT_THAT(time.plan(), Pair(Step::End, testing::Le(1'010)));
}

/// The times at which a server that answers "nothing" at once is asked, until it is believed. It
/// sends these messages of its own accord, and `echo` with each answer.
std::vector<long> times_asked(std::map<int, std::string> said, const std::string& echo = "") {
  Timeline time;
  time.open();
  std::vector<long> times;
  for (int now = 0; times.size() < 20; time.ask()) {
    times.push_back(now);
    if (!echo.empty()) time.say(now, echo);
    time.answer(now, 0);
    for (; !said.empty() && said.begin()->first < time.plan().second; said.erase(said.begin())) {
      time.say(said.begin()->first, said.begin()->second);
    }
    if (time.plan().first == Step::End) break;
    now = static_cast<int>(time.plan().second);
  }
  EXPECT_TRUE(must(time.conclude()).is_empty());
  return times;
}

TEST(Readiness, FirstNothingIsBelievedOnlyOnceTheServerIsQuiet) {
  covers("LANGUAGE-26");
  const std::string log = "window/logMessage";
  const std::string settings = "workspace/configuration";
  const std::string diagnostics = "textDocument/publishDiagnostics";
  EXPECT_THAT(times_asked({}), ElementsAre(0, 250, 750, 1'750, 2'250));
  EXPECT_THAT(times_asked({{10, diagnostics}}), ElementsAre(0, 260, 760, 1'010));
  EXPECT_EQ(times_asked({{2'000, log}}).back(), 3'000);
  EXPECT_EQ(times_asked({{900, settings}, {950, diagnostics}}).back(), 3'150);
  EXPECT_EQ(times_asked({}, log).back(), 2'750);
  EXPECT_EQ(times_asked({}, settings).back(), 2'750);
  std::map<int, std::string> chatter;
  for (int ms = 100; ms < 30'000; ms += 100) chatter[ms] = log;
  EXPECT_EQ(times_asked(chatter).back(), 5'900);
}

TEST(Readiness, ItemsFromBeforeTheSettingsOrTheDiagnosticsAreAskedForAgain) {
  covers("LANGUAGE-26");
  for (const auto& [method, ms, step] :
       {std::tuple("workspace/configuration", 5, Step::AskAfterWork),
        {"textDocument/publishDiagnostics", 5, Step::End},
        {"textDocument/publishDiagnostics", 15, Step::AskAfterWork},
        {"window/logMessage", 15, Step::End}}) {
    Timeline time;
    time.open();
    if (ms < 10) time.say(ms, method);
    time.answer(10, 1);
    if (ms > 10) time.say(ms, method);
    EXPECT_EQ(time.plan().first, step) << method << ms;
  }
}

TEST(Readiness, NothingFromAServerThatIsNotQuietByTheTimeoutIsNoAnswer) {
  covers("LANGUAGE-26");
  Timeline time;
  time.open(200ms);
  time.answer(10, 0);
  EXPECT_THAT(time.plan(), Pair(Step::End, 200));
  EXPECT_THAT(time.conclude(), IsRefused(Code::Timeout));
}

TEST(Readiness, AnswerIsAskedForAgainOnceAllWorkHasEnded) {
  covers("LANGUAGE-26");
  for (const std::size_t items : {0U, 1U}) {
    Timeline time;
    time.answer(10, items);
    time.report(259, "begin");
    time.report(300, "end");
    time.report(549, "begin", 2);
    time.report(550, "begin", 3);
    time.report(600, "end", 2);
    EXPECT_THAT(time.plan(), Pair(Step::Ask, 1'010));
    time.report(700, "end", 3);
    EXPECT_THAT(time.plan(), Pair(Step::AskAfterWork, 950));
    time.ask();
    time.answer(960, 2);
    EXPECT_THAT(time.plan(), Pair(Step::End, 1'210));
    EXPECT_EQ(std::get<1>(must(time.conclude()).items).size(), 2U);
  }
}

TEST(Readiness, NothingIsDoubtedEvenIfItComesJustAfterTheWork) {
  covers("LANGUAGE-26");
  for (const auto& [items, step] : {std::pair(0U, Step::AskAfterWork), {1U, Step::End}}) {
    Timeline time;
    time.report(5, "begin");
    time.report(90, "end");
    time.answer(100, items);
    EXPECT_THAT(time.plan(), Pair(step, 350));
  }
}

TEST(Readiness, NothingFromAServerThatStaysBusyIsNoAnswer) {
  covers("LANGUAGE-26");
  for (const std::size_t items : {0U, 1U}) {
    Timeline time;
    time.report(0, "begin");
    for (int ms = 0; time.answer(ms, items), ms < 4'000; ms += 1'000) time.ask();
    EXPECT_THAT(time.plan(), Pair(Step::End, 5'000));
    const auto reply = time.conclude();
    if (items == 0) {
      ASSERT_THAT(reply, IsRefused(Code::Timeout));
      EXPECT_THAT(reply.error().message, HasSubstr("still busy with 'Indexing'"));
    } else {
      EXPECT_TRUE(must(reply).remarks.was_busy);
    }
    time.ask_anew(6'000);
    time.answer(6'010, items);
    EXPECT_THAT(time.plan(), Pair(Step::End, testing::Le(6'010)));
  }
}

TEST(Readiness, LaterWorkHoldsUpOnlyEmptyAnswers) {
  covers("LANGUAGE-26");
  for (const auto& [items, step] : {std::pair(0U, Step::Ask), {1U, Step::End}}) {
    Timeline time;
    time.answer(0, 1);
    time.report(1'000, "begin");
    time.ask_anew(1'000);
    time.answer(1'010, items);
    EXPECT_EQ(time.plan().first, step);
  }
}

TEST(Readiness, ServerThatReportsEachAnswerAsWorkIsNotAskedForEver) {
  covers("LANGUAGE-26");
  Timeline time;
  for (int asked = 0; asked < 4; ++asked) {
    if (asked > 0) time.ask();
    time.report(asked * 300, "begin");
    time.answer((asked * 300) + 1, 0);
    time.report((asked * 300) + 2, "end");
  }
  EXPECT_THAT(time.plan(), Pair(Step::End, 1'152));
  EXPECT_FALSE(must(time.conclude()).remarks.was_busy);
}

TEST(Readiness, DeclinedRequestIsAskedAgainLessAndLessOften) {
  covers("LANGUAGE-26");
  Timeline time(false);
  std::vector<long> times = {0};
  for (time.decline(0); time.plan().first == Step::Ask;
       time.decline(static_cast<int>(times.back()))) {
    times.push_back(time.plan().second);
    time.ask();
  }
  EXPECT_THAT(times, ElementsAre(0, 50, 150, 350, 750, 1'550, 2'550, 3'550, 4'550));
  EXPECT_THAT(time.conclude(), IsRefused(Code::Timeout));
}

/// Polls until the client has sent a message with this id.
void await_question(Script& script, const std::string& id) {
  while (!script.has_heard("id", id)) ASSERT_THAT(script.client->poll(10ms), IsEmpty());
}

TEST(Loading, EarlyAndDeclinedAnswersNeverReachTheLane) {
  covers("LANGUAGE-20", "LANGUAGE-26");
  Script script("aa", greeting(), {});
  const RequestKey request = script.request(AskCompletion{});
  script.say(lsp::frame(R"({"id":1,"error":{"code":-32801}})"));
  await_question(script, "1.2");
  script.say(lsp::frame(R"({"id":"1.2","error":{"code":-32802}})"));
  await_question(script, "1.3");
  script.say(lsp::frame(R"({"id":"1.3","result":[{"label":"early"}]})") +
             lsp::frame(to_text(progress("begin"))) + lsp::frame(to_text(progress("end"))));
  await_question(script, "1.4");
  script.say(response(1, R"([{"label":"repeated"}])") +
             lsp::frame(R"({"id":"1.4","result":{"isIncomplete":true,"items":[{"label":"x"}]}})"));
  must(next_end(*script.client).outcome);
  const Answer* answer = must(script.client->session().view(*script.key)).answer(request.lane);
  EXPECT_THAT(std::get<1>(*answer->items), ElementsAre(Completion{"0", "x"}));
  EXPECT_THAT(script.client->remarks(request), FieldsAre(true, false));
}

TEST(Loading, CommandTakesItemsFromABusyServerOnlyIfAllowed) {
  covers("LANGUAGE-22", "LANGUAGE-26");
  support::Folder folder;
  const auto run = [file = folder.write("a.c", "x")](const std::string& flag) {
    support::Ran ran;
    // The short one is too short if the server took all of it to start.
    for (const char* timeout : {"0.5", "15"}) {
      std::vector<std::string> words = {"language", "complete", file, "1:1", "--timeout",
                                        timeout,    "--json",   flag, "--"};
      std::ranges::copy(
          repeating_server(greeting() + lsp::frame(to_text(progress("begin"))),
                           R"({"isIncomplete":true,"items":[{"label":"y"},{"label":"x"}]})"),
          std::back_inserter(words));
      ran = support::run_plumbline(words);
      if (ran.exit.succeeded() || ran.output.contains("--allow-busy")) break;
    }
    return ran.output;
  };
  EXPECT_THAT(run("--all"), testing::ContainsRegex("Timeout.*Indexing.*--allow-busy"));
  EXPECT_EQ(
      run("--allow-busy"),
      R"({"items":[{"id":"1","label":"x"},{"id":"0","label":"y"}],"incomplete":true,"busy":true})"
      "\n");
}

TEST(Loading, ClangdIsAtWorkUntilItHasAnsweredADefinition) {
  covers("LANGUAGE-26", "LANGUAGE-27");
  Script script(
      "aa",
      response(0, R"({"capabilities":{"completionProvider":{}},"serverInfo":{"name":"clangd"}})"),
      {});
  EXPECT_EQ(script.hear("id", "probe 1")["method"], "textDocument/definition");
  script.request(AskCompletion{});
  script.say(response(1, R"([{"label":"word"}])") + lsp::frame(R"({"id":"probe 1","result":[]})"));
  await_question(script, "1.2");
  script.say(lsp::frame(R"({"id":"1.2","result":[{"label":"member"}]})"));
  EXPECT_TRUE(next_end(*script.client).outcome);
}

TEST(Registration, FeatureIsOfferedFromItsRegistrationUntilItsEnd) {
  covers("LANGUAGE-17");
  Script script("aa", response(0, R"({"capabilities":{"completionProvider":{}}})"), {});
  const std::string tokens = R"("id":"t","method":"textDocument/semanticTokens")";
  script.say(
      lsp::frame(R"({"id":7,"method":"client/registerCapability","params":{"registrations":[0,{)" +
                 tokens + R"(,"registerOptions":{"full":true,"legend":{"tokenTypes":["z"]}}}]}})"));
  script.request(AskTokens{});
  script.say(
      response(1, R"({"data":[0,0,2,0,0]})") +
      lsp::frame(
          R"({"id":8,"method":"client/unregisterCapability","params":{"unregisterations":[{)" +
          tokens + "}]}}"));
  must(next_end(*script.client).outcome);
  const Answer* answer = must(script.client->session().view(*script.key)).answer(Lane::Tokens);
  EXPECT_THAT(std::get<0>(*answer->items), ElementsAre(Token{{{0, 0}, {0, 2}}, "z"}));
  EXPECT_THAT(script.client->request(*script.key, Revision{1}, AskTokens{}),
              IsRefused(Code::Unsupported));
}

TEST(Configuration, UsersOptionsAreLaidOverWhatTheServerNeeds) {
  covers("LANGUAGE-16", "LANGUAGE-27");
  const auto options = [](std::vector<std::string> command, std::string given) {
    const auto setup =
        must(lsp::Setup::of({.command = std::move(command), .init_options = std::move(given)}));
    return to_text(setup.initialize_request()["params"].value("initializationOptions", Json()));
  };
  EXPECT_EQ(options({"other"}, ""), "null");
  EXPECT_EQ(options({"other"}, "[1]"), "[1]");
  EXPECT_EQ(
      options({"node", "/gopls/typescript-language-server/cli.mjs"}, R"({"tsserver":{"a":null}})"),
      R"({"tsserver":{"useSyntaxServer":"never","a":null},"disableAutomaticTypingAcquisition":true})");
  EXPECT_EQ(options({"vscode-json-language-server"}, ""), R"({"handledSchemaProtocols":["file"]})");

  auto setup =
      must(lsp::Setup::of({.command = {"script"}, .settings = R"({"a.b":1,"a":{"c":2}})"}));
  setup.recognise("gopls v1");
  const Json request = must(parse_json(R"({"id":1,"method":"workspace/configuration","params":
    {"items":[{"section":"a"},{"section":"a.b"},{"section":"a.b.c"},{"section":"gopls"}]}})"));
  EXPECT_EQ(to_text(setup.response_to(request)["result"]),
            R"([{"b":1,"c":2},1,null,{"semanticTokens":true}])");
  EXPECT_EQ(setup.settings_notification().value()["params"]["settings"]["a"]["b"], 1);
  EXPECT_THAT(lsp::Setup::of({.init_options = "{"}), IsRefused(Code::Usage));
  EXPECT_THAT(lsp::Setup::of({.settings = "[]"}), IsRefused(Code::Usage));
}

TEST(Configuration, AnyServerIsToldToStayOffline) {
  covers("LANGUAGE-27");
  const auto client =
      host::LanguageClient::start({{"sh", "-c", "echo $GOPROXY $CARGO_NET_OFFLINE >&2"}});
  ASSERT_FALSE(client);
  EXPECT_THAT(client.error().message, testing::EndsWith("off true"));
}

TEST(Configuration, LanguageIdComesFromTheFilesName) {
  covers("LANGUAGE-22");
  for (const auto& [file, id] : {std::pair("a.d.MTS", "typescript"),
                                 {"a.cts", "typescript"},
                                 {"b/Makefile", "makefile"},
                                 {"CMakeLists.txt", "cmake"},
                                 {"a.yml", "yaml"},
                                 {"a.kt", "kotlin"},
                                 {"a.go", "go"},
                                 {"a.c", "c"},
                                 {"README", "plaintext"}}) {
    EXPECT_EQ(host::language_id_of(file), id) << file;
  }
}

TEST(Configuration, RootIsTheNearestProjectOfTheFilesLanguage) {
  covers("LANGUAGE-30");
  support::Folder folder;
  for (const char* name :
       {"repo/.hg/x", "repo/web/package.json", "repo/lib/CMakeLists.txt", "repo/py/setup.py",
        "other/go.mod", "made/Makefile", "made/sub/Makefile", "loose/package/__init__.py"}) {
    folder.write(name, "");
  }
  std::filesystem::create_directory_symlink("../other", folder / "repo/link");
  for (const auto& [path, root] : {std::pair("repo/web/src/a.ts", "repo/web"),
                                   {"repo/web/a.py", "repo"},
                                   {"repo/lib/a.c", "repo"},
                                   {"repo/py", "repo/py"},
                                   {"repo/link/a.c", "repo"},
                                   {"repo/link/../other/sub/a.c", "other"},
                                   {"made/sub/a.c", "made"},
                                   {"loose/package/a.py", "loose"},
                                   {"loose/a.c", "loose"}}) {
    EXPECT_EQ(os::real_path(host::project_root_of(folder / path)), os::real_path(folder / root))
        << path;
  }
}

TEST(Lifecycle, HostKeepsItsHandlerForSigchld) {
  covers("LANGUAGE-17");
  void (*const own)(int) = [](int) {};
  const auto before = std::signal(SIGCHLD, own);
  {
    const Script script;
    EXPECT_EQ(std::signal(SIGCHLD, own), own);
  }
  EXPECT_EQ(std::signal(SIGCHLD, before), own);
}

}  // namespace
}  // namespace plumbline::language
