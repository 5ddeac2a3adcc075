// The client against a scripted server, for what real ones will not do on demand.
#include <csignal>

#include "language/host/uri.h"
#include "support.h"

namespace plumbline::language {
namespace {

using namespace std::chrono_literals;
using host::LanguageClient;

Result<std::vector<std::string>> bodies_in(std::span<const std::string> pieces) {
  lsp::FrameReader reader;
  std::vector<std::string> bodies;
  for (const std::string& piece : pieces) {
    reader.add(piece);
    auto body = reader.next();
    for (; body && *body; body = reader.next()) bodies.push_back(**body);
    if (!body) return std::unexpected(body.error());
  }
  return bodies;
}

TEST(Frames, AreFoundHoweverTheyAreSpeltAndCut) {
  covers("LANGUAGE-15");
  support::for_all({"language", {}}, [](oracles::Choices& choices, oracles::Notes&) {
    std::vector<std::string> bodies(choices.up_to(4));
    std::string stream;
    for (std::string& body : bodies) {
      body = choices.pick(std::array{"{}", "", "é\r\n\r\n", "Content-Length: 9\r\n\r\n"});
      const std::string end = choices.pick(std::array{"\r\n", "\n"});
      stream += choices.pick(std::array{"", "\r\n", "Content-Type: a; charset=utf8\r\n"});
      stream +=
          choices.pick(std::array{"Content-Length: ", "content-length:", " CONTENT-LENGTH :\t0"});
      stream.append(std::to_string(body.size())).append(end).append(end).append(body);
    }
    std::vector<std::string> pieces;
    for (std::size_t at = 0; at < stream.size(); at += pieces.back().size()) {
      pieces.push_back(stream.substr(at, 1 + choices.up_to(40)));
    }
    return bodies_in(pieces) == bodies ? "" : stream;
  });
}

TEST(Frames, LimitsHoldFromBothSides) {
  covers("LANGUAGE-15");
  const auto read = [](const std::string& bytes) { return bodies_in({&bytes, 1}); };
  const auto header = [](std::size_t size) {
    return "Content-Length:0\nA:" + std::string(size - 21, 'a') + "\n\n";
  };
  EXPECT_THAT(must(read(header(8192))), ElementsAre(""));
  EXPECT_THAT(read(header(8193)), IsRefused(Code::Limit));
  EXPECT_THAT(read(std::string(8192, '\n')), IsRefused(Code::Limit));
  EXPECT_TRUE(read("Content-Length: 67108864\r\n\r\n"));
  EXPECT_THAT(read("Content-Length: 67108865\r\n"), IsRefused(Code::Limit));
}

TEST(Failure, EndsEachPendingRequestOnceAndLeavesTheRest) {
  covers("LANGUAGE-15", "LANGUAGE-16", "LANGUAGE-18");
  const std::string deep =
      R"({"id":2,"result":)" + std::string(64, '[') + std::string(64, ']') + "}";
  for (const auto& [bytes, code] :
       {std::pair(response(2, "null").substr(0, 30), Code::CommandFailed),
        {"Starting up...\n", Code::Protocol},
        {"Content-Type: x\r\n\r\n{}", Code::Protocol},
        {"Content-Length: -2\r\n", Code::Protocol},
        {"Content-Length: 2\r\nContent-Length: 3\r\n", Code::Protocol},
        {"Content-Length: 99999999999999999999999\r\n", Code::Limit},
        {lsp::frame("[]"), Code::Protocol},
        {response(2, "\"\xFF\""), Code::Protocol},
        {lsp::frame(R"({"id":null,"error":{}})"), Code::Protocol},
        {lsp::frame(R"({"id":[2],"result":0})"), Code::Protocol},
        {lsp::frame(deep), Code::Limit}}) {
    SCOPED_TRACE(bytes);
    Script script;
    must(script.answer<Completion>(AskCompletion{}, R"([{"label":"x"}])"));
    const std::array pending = {script.request(AskTokens{}), script.request(AskDefinition{})};
    script.say(bytes);
    if (code == Code::CommandFailed) script.hang_up();
    const auto ended = script.client->poll(45s);
    ASSERT_EQ(ended.size(), 2U);
    for (std::size_t i = 0; i < 2; ++i) {
      EXPECT_EQ(ended[i].request, pending[i]);
      EXPECT_THAT(ended[i].outcome, IsRefused(code));
      EXPECT_EQ(must(script.client->session().view(*script.key)).answer(pending[i].lane), nullptr);
    }
    EXPECT_THAT(script.client->poll(45s), IsEmpty());
    EXPECT_THAT(script.client->request(*script.key, Revision{1}, AskCompletion{}), IsRefused(code));
    EXPECT_EQ(script.client->session().retained_units(), 3U);
    EXPECT_TRUE(script.client->replace(*script.key, Revision{1}, "still editable"));
  }
}

Result<> outcome_with(const std::string& script, std::chrono::milliseconds timeout) {
  auto client = LanguageClient::start(
      {{"sh", "-c", script, greeting(), lsp::frame(R"({"method":"x"})")}, ".", timeout});
  if (!client) return std::unexpected(client.error());
  const auto key =
      must(client->open("a", "c", std::string(1'000'000, 'x')));  // More than a pipe holds.
  const auto found = ask<Location>(*client, key, AskDefinition{});
  return found ? Result<>() : std::unexpected(found.error());
}

TEST(Failure, OfAServerThatIsMissingDeadOrStalledHasItsCode) {
  covers("LANGUAGE-15", "LANGUAGE-18");
  EXPECT_THAT(LanguageClient::start({{"no-such-server"}}), IsRefused(Code::CommandFailed));
  EXPECT_THAT(outcome_with("sleep 99", 50ms), IsRefused(Code::Timeout));
  EXPECT_THAT(outcome_with(R"(printf %s "$0"; sleep 99)", 300ms), IsRefused(Code::Timeout));
  EXPECT_THAT(outcome_with(R"(printf %s "$0"; while :; do printf %s "$1"; done)", 300ms),
              IsRefused(Code::Timeout));
  // Its input is closed, it fills its errors, and a descendant keeps its output open.
  const Result<> died = outcome_with(
      R"(exec <&-; head -c 999999 /dev/zero >&2; printf %s "$0"; sleep 99 & echo oh no >&2; exit 3)",
      40s);
  ASSERT_THAT(died, IsRefused(Code::CommandFailed));
  EXPECT_THAT(died.error().message,
              testing::AllOf(HasSubstr("status 3"), testing::EndsWith("oh no")));
}

TEST(Lifecycle, EndsPolitelyAndLeavesNoChild) {
  covers("LANGUAGE-17");
  const support::Folder folder;
  must(LanguageClient::start(
      {{"sh", "-c", R"(echo $$ >"$1/pid"; printf %s "$0$2"; cat >"$1/heard"; exec sleep 99)",
        greeting(), folder.path(), response(0, "null")}}));
  EXPECT_THAT(
      support::contents(folder / "heard"),
      testing::ContainsRegex(R"("initialize".*"utf-16".*"initialized".*"shutdown".*"exit")"));
  EXPECT_EQ(::kill(std::stoi(support::contents(folder / "pid")), 0), -1);
}

TEST(Lifecycle, ServerIsEndedEvenIfTheHostBlocksSigchld) {
  covers("LANGUAGE-17", "LANGUAGE-18");
  sigset_t blocked{};
  sigemptyset(&blocked);
  sigaddset(&blocked, SIGCHLD);
  pthread_sigmask(SIG_BLOCK, &blocked, nullptr);
  EXPECT_THAT(outcome_with("sleep 99", 50ms), IsRefused(Code::Timeout));
  EXPECT_THAT(outcome_with("exit 3", 40s), IsRefused(Code::CommandFailed));
  pthread_sigmask(SIG_UNBLOCK, &blocked, nullptr);
}

TEST(Lifecycle, SlowReaderIsSentOnlyTheLatestText) {
  covers("LANGUAGE-17");
  const support::Folder folder;
  {
    auto client = must(LanguageClient::start(
        {{"sh", "-c", R"(exec 3>"$1"; printf %s "$0"; cat >&3)", greeting(), folder / "heard"}}));
    // Nothing more is written until `poll`, since this does not fit in the pipe.
    const auto key = must(client.open("a", "c", std::string(1'000'000, 'x')));
    for (std::uint32_t revision = 1; revision <= 3; ++revision) {
      must(client.replace(key, Revision{revision}, "text " + std::to_string(revision)));
    }
    while (!support::contents(folder / "heard").contains("text 3")) std::ignore = client.poll(20ms);
  }
  EXPECT_FALSE(support::contents(folder / "heard").contains("text 2"));
}

TEST(Lifecycle, TakesTheServerAtItsWord) {
  covers("LANGUAGE-17");
  const auto start = [](const std::string& result) {
    return LanguageClient::start(
        {{"sh", "-c", R"(printf %s "$0"; cat >/dev/null)", response(0, result)}});
  };
  EXPECT_THAT(start(R"({"capabilities":{"positionEncoding":"utf-8"}})"), IsRefused(Code::Protocol));
  EXPECT_THAT(start("null"), IsRefused(Code::Protocol));
  Script script(
      "a", response(0, R"({"capabilities":{"definitionProvider":false,"completionProvider":{}}})"));
  for (const Question& question : {Question(AskTokens{}), Question(AskDefinition{})}) {
    EXPECT_THAT(script.client->request(*script.key, Revision{1}, question),
                IsRefused(Code::Unsupported));
  }
  EXPECT_EQ(script.request(AskCompletion{}).id, RequestId{1});
}

TEST(Messages, OfTheServersOwnAreAnsweredAndNeverTakenForResponses) {
  covers("LANGUAGE-16");
  Script script;
  for (const char* message :
       {R"({"id":1,"method":"unheard/of","result":[]})",
        R"({"id":"1","method":"workspace/configuration","params":{"items":[{},{}]}})",
        R"({"id":2.5,"method":"window/workDoneProgress/create"})",
        R"({"method":"window/logMessage","params":"\\ud83d\ud83d\ude00\ude00\ud83d"})",
        R"({"id":"1","result":[]})", R"({"id":4294967297,"result":[]})"}) {
    script.say(lsp::frame(message));
  }
  EXPECT_THAT(must(script.answer<Completion>(AskCompletion{}, R"([{"label":"x"}])")),
              ElementsAre(Completion{"0", "x"}));
  EXPECT_EQ(script.hear("id", 1)["method"], "textDocument/completion");
  EXPECT_EQ(script.hear("id", 1)["error"]["code"], -32601);
  EXPECT_EQ(to_text(script.hear("id", "1")["result"]), "[null,null]");
  EXPECT_TRUE(script.hear("id", 2.5).at("result").is_null());
}

TEST(Messages, LateAndRepeatedResponsesNeverReachALane) {
  covers("LANGUAGE-8", "LANGUAGE-9", "LANGUAGE-16");
  Script script;
  LanguageClient& client = *script.client;
  const auto other = must(client.open(script.folder / "b.txt", "plaintext", "other"));
  script.request(AskTokens{});
  must(client.edit(*script.key, Revision{1}, {{0, 0}, {0, 2}}, "z"));
  must(client.undo(*script.key, Revision{2}));
  must(client.redo(*script.key, Revision{3}));
  const auto first = script.request(AskCompletion{}, 4);
  const auto second = must(client.request(other, Revision{1}, AskCompletion{}));
  script.say(response(1, R"({"data":[0,0,2,0,0]})") + response(3, "[]") +
             response(3, R"([{"label":"again"}])") +
             lsp::frame(R"({"id":2,"error":{"code":-32603}})"));
  // They came in one write, so one poll reports both.
  EXPECT_THAT(client.poll(45s), testing::UnorderedElementsAre(
                                    testing::FieldsAre(second, testing::IsTrue()),
                                    testing::FieldsAre(first, IsRefused(Code::ServerError))));
  EXPECT_EQ(client.session().retained_units(), 0U);
  EXPECT_THAT(client.poll(0ms), IsEmpty());

  must(client.close(other));
  EXPECT_EQ(script.hear("method", "$/cancelRequest")["params"]["id"], 1);
  for (const char* text : {"z bb cc", "aa bb cc", "z bb cc"}) {
    EXPECT_EQ(
        script.hear("method", "textDocument/didChange")["params"]["contentChanges"][0]["text"],
        text);
  }
  EXPECT_EQ(script.hear("method", "textDocument/didClose")["params"]["textDocument"]["uri"],
            other.uri());
}

TEST(Tokens, AreClippedToTheRangeWhetherOrNotTheServerTakesOne) {
  covers("LANGUAGE-19");
  for (const std::string kind : {"full", "range"}) {
    Script script("aa bb cc", greeting('"' + kind + "\":{}"));
    EXPECT_THAT(must(script.answer<Token>(AskTokens{Range{{0, 4}, {0, 5}}},
                                          R"({"data":[0,0,2,0,0, 0,3,2,1,6, 0,3,2,0,0]})")),
                ElementsAre(Token{{{0, 4}, {0, 5}}, "b", {"n"}}));
    EXPECT_EQ(script.hear("id", 1)["method"], "textDocument/semanticTokens/" + kind);
  }
}

TEST(Tokens, AreClampedToTheirLinesOrRefused) {
  covers("LANGUAGE-19");
  Script script("ab\r\n😀c\n");
  const auto read = [&](const std::string& data) {
    return script.answer<Token>(AskTokens{}, R"({"data":)" + data + "}");
  };
  EXPECT_THAT(must(read("[0,1,4294967294,0,0, 0,4294967295,1,0,0, 1,2,9,1,0, 1,0,1,0,0]")),
              ElementsAre(Token{{{0, 1}, {0, 2}}, "a"}, Token{{{1, 2}, {1, 3}}, "b"}));
  for (const char* bad :
       {"[0,0,1,0]", "[0,0,1,2,0]", "[3,0,1,0,0]", "[1,0,2,0,0, 4294967295,0,1,0,0]",
        "[0,-1,1,0,0]", "[0,0,1.5,0,0]", "[1,1,1,0,0]", "\"\""}) {
    EXPECT_THAT(read(bad), IsRefused(Code::InvalidResult)) << bad;
  }
  EXPECT_THAT(must(script.answer<Token>(AskTokens{}, "null")), IsEmpty());
  EXPECT_THAT(must(script.answer<Token>(AskTokens{}, "[]")), IsEmpty());
}

TEST(Results, OfEveryShapeAreReadAndTooManyAreRefused) {
  covers("LANGUAGE-9", "LANGUAGE-20");
  Script script("aa bb cc", greeting(), {.config = {.max_items = 2}, .waits_for_work = false});
  const auto complete = [&](const std::string& result) {
    return script.answer<Completion>(AskCompletion{}, result);
  };
  EXPECT_THAT(must(complete(R"({"items":[{"label":"x"},{"label":""},{"label":"x"}]})")),
              ElementsAre(Completion{"0", "x"}, Completion{"2", "x"}));
  EXPECT_THAT(must(complete("null")), IsEmpty());
  EXPECT_THAT(complete(R"([{"label":"x"},{"label":"y"},{"label":"z"}])"), IsRefused(Code::Limit));
  EXPECT_THAT(complete("[{}]"), IsRefused(Code::InvalidResult));
  EXPECT_THAT(
      script.answer<Token>(AskTokens{}, R"({"data":[0,0,1,0,0, 0,1,1,0,0, 0,1,1,0,0, 0,1,1,0,0]})"),
      IsRefused(Code::Limit));

  const auto define = [&](const std::string& result) {
    return script.answer<Location>(AskDefinition{}, result);
  };
  const std::string range = R"({"start":{"line":0,"character":6},"end":{"line":0,"character":99}})";
  const std::string plain = R"({"uri":")" + script.key->uri() + R"(","range":)" + range + "}";
  const Location clamped{script.key->uri(), {{0, 6}, {0, 8}}};
  EXPECT_THAT(must(define(plain)), ElementsAre(clamped));
  EXPECT_THAT(must(define("[" + plain +
                          R"(,{"targetUri":"jar:x%2B","targetRange":0,"targetSelectionRange":)" +
                          range + "}]")),
              ElementsAre(clamped, Location{"jar:x%2B", {{0, 6}, {0, 99}}}));
  EXPECT_THAT(must(define("null")), IsEmpty());
  EXPECT_THAT(define("7"), IsRefused(Code::InvalidResult));
}

TEST(Completions, AreFilteredByWhatIsTypedAndSortedUnlessAllAreWanted) {
  covers("LANGUAGE-20");
  const auto ids = [](bool lists_all) {
    Script script("😀x.éL", greeting(),
                  {.waits_for_work = false, .lists_all_completions = lists_all});
    const std::string items = R"([
      {"label":"élan"}, {"label":"Été_long","sortText":"0"}, {"label":"other"}, {"label":"fêlé"},
      {"label":"a_él"}, {"label":"réel"}, {"label":"b","filterText":"él"},
      {"label":"él","textEdit":{"range":{"start":{"line":0,"character":3}}}},
      {"label":".él","sortText":"0","textEdit":{"insert":{"start":{"line":0,"character":3}}}}])";
    std::string found;
    for (const Completion& item : must(script.answer<Completion>(AskCompletion{{0, 6}}, items))) {
      found += item.id;
    }
    return found;
  };
  EXPECT_EQ(ids(false), "18460");
  EXPECT_EQ(ids(true), "012345678");
}

std::string first_line_location(const std::string& uri, int start, int end) {
  return R"({"uri":")" + uri + R"(","range":{"start":{"line":0,"character":)" +
         std::to_string(start) + R"(},"end":{"line":0,"character":)" + std::to_string(end) + "}}}";
}

TEST(Targets, KeepTheirColumnsHoweverTheServerCountsABom) {
  covers("LANGUAGE-29");
  Script script("a");
  for (const auto& [bytes, start, end] :
       {std::tuple<std::string, int, int>("\xEF\xBB\xBFint b, a;", 7, 8),
        {"\xEF\xBB\xBFint alias();", 4, 9},
        {"\xEF\xBB\xBF"
         "f() { :; }\r\n",
         0, 10},
        {std::string("\xFF\xFE"
                     "b\0 \0a\0;\0",
                     10),
         2, 3}}) {
    const std::string uri = lsp::uri_of(script.folder.write("target", bytes));
    for (const int counted : {0, 1, 3}) {
      const auto found = must(script.answer<Location>(
          AskDefinition{}, first_line_location(uri, start + counted, end + counted)));
      EXPECT_EQ(found.at(0).range.start.column, start) << bytes << counted;
      EXPECT_EQ(found.at(0).range.end.column, end) << bytes << counted;
    }
  }
  script.folder.write("a.txt",
                      "\xEF\xBB\xBF"
                      "int a = a");
  must(script.client->replace(*script.key, Revision{1}, "int a = a"));
  EXPECT_EQ(must(script.answer<Location>(AskDefinition{{0, 8}},
                                         first_line_location(script.key->uri(), 2, 3)))
                .at(0)
                .range,
            (Range{{0, 4}, {0, 5}}));
}

TEST(Targets, ThatAreOpenThroughALinkAreKnownByTheirRealPathsToo) {
  covers("LANGUAGE-13", "LANGUAGE-17", "LANGUAGE-21");
  Script script;
  const std::string real =
      first_line_location(lsp::uri_of(script.folder.write("real/b", "")), 0, 1);
  std::filesystem::create_directory_symlink("real", script.folder / "link");
  const auto linked = must(script.client->open(script.folder / "link/b", "c", "b\r\r\n"));
  script.hear("method", "textDocument/didOpen");
  const Json sent = script.hear("method", "textDocument/didOpen")["params"]["textDocument"];
  EXPECT_THAT(sent["uri"].get<std::string>(), testing::EndsWith("/link/b"));
  EXPECT_EQ(sent["text"], "b\n\r\n");
  EXPECT_EQ(must(script.answer<Location>(AskDefinition{}, real)).at(0).uri, linked.uri());

  script.request(AskDefinition{});
  must(script.client->close(linked));
  script.say(response(2, real));
  EXPECT_THAT(next_end(*script.client).outcome, IsRefused(Code::StaleResult));
}

TEST(Uris, OfOneFileAreEqualHoweverTheyAreSpelt) {
  covers("LANGUAGE-21");
  support::Folder folder;
  const std::string root = os::real_path(folder.path());
  std::filesystem::create_symlink(folder.write("c++ é%41", ""), folder / "link");
  for (const std::string& uri :
       {"file://" + root + "/c%2b%2B%20%C3%A9%2541", "file:" + root + "/c++ é%2541",
        "FILE://localhost" + root + "/./link"}) {
    EXPECT_EQ(lsp::canonical_uri(uri), "file://" + root + "/c%2B%2B%20%C3%A9%2541") << uri;
  }
  for (const char* kept : {"untitled:a%20b", "file://host/a b", "file:///a%00b"}) {
    EXPECT_EQ(lsp::canonical_uri(kept), kept);
  }
}

}  // namespace
}  // namespace plumbline::language
