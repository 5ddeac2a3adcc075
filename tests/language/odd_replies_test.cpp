// Headers, responses and targets that are unusual or too large, read with no process.
#include "language/fast/line_index.h"
#include "language/host/code_points.h"
#include "language/host/responses.h"
#include "language/host/uri.h"
#include "support.h"

namespace plumbline::language {
namespace odd_replies {
namespace {

/// A result, as it is read before the session judges it.
Items read(const Question& question, const std::string& result, const Config& config,
           const lsp::Capabilities& capabilities = {}) {
  Session session;
  const auto key = must(session.open("a", "x")).key;
  const Request request{must(session.request(key, Revision{1}, question)).key, question};
  const Json response = must(parse_json(R"({"error":null,"result":)" + result + "}"));
  return must(lsp::read_reply(response, request, {session, config, capabilities})).items;
}

std::string list_of(const std::string& item, int count) {
  std::string list = "[" + item;
  while (--count > 0) list.append(",").append(item);
  return list + "]";
}

TEST(OversizedReply, IsReadOnlyToTheFirstItemPastALimit) {
  covers("LANGUAGE-9", "LANGUAGE-19", "LANGUAGE-20");
  const auto count = [](const std::string& token, const Config& config) {
    const lsp::Capabilities legend{.token_types = {std::string(300, 't')},
                                   .token_modifiers = {std::string(300, 'm')}};
    const std::string result = R"({"data":)" + list_of(token, 310) + "}";
    return std::get<0>(read(AskTokens{}, result, config, legend)).size();
  };
  EXPECT_EQ(count("0,0,1,0,0", {.max_items = 300}), 301U);
  EXPECT_EQ(count("0,0,1,0,0", {.max_work = 1'200}), 5U);
  EXPECT_EQ(count("0,0,1,0,1", {.max_work = 1'200}), 3U);
  const Items labels = read(AskCompletion{}, list_of(R"({"label":"x"})", 310), {.max_items = 300});
  EXPECT_EQ(std::get<1>(labels).size(), 301U);
}

TEST(OddReply, WithAnErrorThatHasNoCodeIsNotAskedForAgain) {
  covers("LANGUAGE-20", "LANGUAGE-26");
  const Json response = {{"id", 1}, {"error", "no"}};
  EXPECT_FALSE(lsp::is_declined(response));
  EXPECT_THAT(lsp::result_of(response), IsRefused(Code::ServerError));
}

TEST(OddReply, WithARangeThatDoesNotFitIsRefusedWithThatRange) {
  covers("LANGUAGE-10");
  Session session;
  const auto key = must(session.open("a", "x")).key;
  const auto request = must(session.request(key, Revision{1}, AskTokens{})).key;
  const auto verdict = session.reply(request, std::vector<Token>{{{{1, 2}, {3, 4}}, "a"}});
  ASSERT_THAT(verdict, IsRefused(Code::InvalidResult));
  EXPECT_THAT(verdict.error().message, HasSubstr("1:2-3:4"));
}

TEST(OddHeader, WithNoColonOrNoProperNameIsProtocol) {
  covers("LANGUAGE-15");
  for (const char* line : {"ready\r\n", ": 1\r\n", "[info] started: 1\r\n"}) {
    lsp::FrameReader reader;
    reader.add(line + lsp::frame("{}"));
    EXPECT_THAT(reader.next(), IsRefused(Code::Protocol)) << line;
  }
}

TEST(OddTarget, PastItsLineOrItsFileIsTakenForAscii) {
  covers("LANGUAGE-25");
  for (const char* line : {"😀", "😀\n😀", "😀\r😀"}) {
    EXPECT_EQ(lsp::in_utf16(line, {0, 5}).column, 6U) << line;
  }
  const Items found = read(AskDefinition{}, R"({"uri":"untitled:b","range":
    {"start":{"line":7,"character":1},"end":{"line":7,"character":2}}})",
                           {}, {.counts_code_points = true});
  EXPECT_EQ(std::get<2>(found).at(0).range, (Range{{7, 1}, {7, 2}}));
}

TEST(OddTarget, ThatIsNoRegularFileIsNotRead) {
  covers("LANGUAGE-21", "LANGUAGE-25");
  support::Folder folder;
  const std::string file = lsp::uri_of(folder.write("a", "text"));
  ASSERT_EQ(::mkfifo((folder / "pipe").c_str(), 0600), 0);
  EXPECT_EQ(lsp::text_at(file), "text");
  for (const std::string& uri : {file + "%00b", file + "b", lsp::uri_of(folder / "pipe")}) {
    EXPECT_EQ(lsp::text_at(uri), "") << uri;
  }
}

TEST(IndexMemory, IsEightBytesForEachLineAndWideCharacterWithRoomToGrow) {
  covers("LANGUAGE-23");
  for (const char* piece : {"ascii\n", "ascii é"}) {
    std::string text;
    for (int i = 0; i < 100; ++i) text += piece;
    const std::size_t held = internal::LineIndex(text).bytes_held();
    EXPECT_GE(held, 8U * 100) << piece;
    EXPECT_LE(held, 2U * 8 * 102) << piece;
  }
}

}  // namespace
}  // namespace odd_replies
}  // namespace plumbline::language
