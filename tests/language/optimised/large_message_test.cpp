// What the client reads, at large sizes, through its parsers.
#include "../support.h"
#include "language/host/code_points.h"
#include "language/host/responses.h"
#include "language/host/uri.h"
#include "support/large.h"

namespace plumbline::language {
namespace {

template <class T>
std::string_view code_in(const Result<T>& result) {
  return result ? "none" : name(result.error().code);
}

Result<std::optional<std::string>> first_body(const std::string& bytes) {
  lsp::FrameReader reader;
  reader.add(bytes);
  return reader.next();
}

TEST(LargeFrames, HaveBodiesOfAnyLengthUpToTheLimit) {
  covers("LANGUAGE-15");
  constexpr std::uint64_t most = std::uint64_t{64} << 20U;
  const auto expect_found = [](const std::string& body, std::size_t piece) {
    const std::string header = "Content-Length: " + std::to_string(body.size()) + "\r\n\r\n";
    EXPECT_EQ(lsp::header_for(body), header);
    lsp::FrameReader reader;
    reader.add(header);
    for (std::size_t at = 0; at < body.size(); at += piece) {
      ASSERT_FALSE(must(reader.next()));
      reader.add(std::string_view(body).substr(at, piece));
    }
    EXPECT_TRUE(must(reader.next()) == body);
    reader.add(lsp::frame("{}"));
    EXPECT_TRUE(must(reader.next()) == "{}");
  };
  expect_at(any("bytes in a body"), [&](LargeCase& sample) {
    expect_found(run_of("k", sample), 20 + sample.choices.up_to(200));
  });
  expect_found(std::string(most, 'k'), most);
  support::note_reach("bytes in a body", most);
  expect_at({"a Content-Length", UINT64_MAX}, [](LargeCase& sample) {
    const auto body =
        first_body("Content-Length: " + std::to_string(sample.size) + "\n\n" + repeated("k", 40));
    EXPECT_TRUE(sample.size > most ? code_in(body) == "Limit" : body && !*body);
    sample.reached(sample.size);
  });
  EXPECT_EQ(code_in(first_body("Content-Length: " + std::to_string(most + 1) + "\n")), "Limit");
}

TEST(LargeFrames, HaveHeadersReadToTheirEndOrRefused) {
  covers("LANGUAGE-15");
  expect_at({"bytes in a header", 8'192}, [](LargeCase& sample) {
    const std::size_t rest = number(sample) - 18;
    for (const std::string& header :
         {"Content-Length:" + repeated(" ", rest) + "2\n\n",
          "Content-Length:" + repeated("0", rest) + "2\n\n",
          repeated("a:\n", rest / 3) + repeated(" ", rest % 3) + "Content-Length:2\n\n"}) {
      EXPECT_TRUE(must(first_body(header + "{}")) == "{}");
      EXPECT_EQ(code_in(first_body(repeated(" ", 8'193 - sample.size) + header)), "Limit");
    }
  });
  expect_at(any("fields, and the gap between two lengths", 2'000), [](LargeCase& sample) {
    EXPECT_EQ(code_in(first_body("Content-Length:2\n" + run_of("a:\n", sample) +
                                 "Content-Length:" + std::to_string(2 + sample.size) + "\n\n")),
              "Protocol");
  });
  expect_at(any("frames in one piece"), [](LargeCase& sample) {
    lsp::FrameReader reader;
    reader.add(run_of("\r\n" + lsp::frame("{}"), sample));
    std::size_t found = 0;
    while (found <= sample.size && reader.next().value()) ++found;
    EXPECT_EQ(found, sample.size);
  });
}

TEST(LargeJson, IsReadUpToEachLimitAndRefusedPastIt) {
  covers("LANGUAGE-15");
  const auto code = [](const std::string& body) { return code_in(lsp::parse_message(body)); };
  expect_at({"keys in an object", 4'096}, [&](LargeCase& sample) {
    std::string keys = "{";
    for (std::uint32_t i = number(sample); i > 1; --i) keys += '"' + std::to_string(i) + "\":0,";
    EXPECT_EQ(must(lsp::parse_message(keys + R"("a":0})")).size(), sample.size);
    EXPECT_EQ(
        code(keys + '"' + std::to_string(sample.choices.one_in(2) ? 2 : sample.size) + "\":0}"),
        "Protocol");
    if (sample.size == 4'096) EXPECT_EQ(code(keys + R"("a":0,"b":0})"), "Limit");
  });
  expect_at(any("characters in a string or a key"), [&](LargeCase& sample) {
    const std::string run = run_of("k", sample);
    const Json read = must(lsp::parse_message("{\"" + run + "1\":0,\"" + run + "2\":\"" + run +
                                              R"(\ud83d\ude00\ud83d"})"));
    EXPECT_TRUE(read.size() == 2 && read.at(run + "2") == run + "😀\uFFFD");
    EXPECT_EQ(code("{\"a\":\"" + run + "\xFF\"}"), "Protocol");
  });
  const auto nested = [](std::size_t lists) {
    return "{\"a\":" + repeated("[", lists) + repeated("]", lists) + "}";
  };
  EXPECT_EQ(code(nested(63)), "none");
  EXPECT_EQ(code(nested(64)), "Limit");
  expect_at(any("levels of nesting"),
            [&](LargeCase& sample) { EXPECT_EQ(code(nested(number(sample))), "Limit"); });
  if (support::by_profile(0, 0, 1) == 0) return;
  // The object and the list count too. This takes seconds.
  EXPECT_EQ(code("{\"a\":[" + repeated("0,", 5'999'997) + "0]}"), "none");
  EXPECT_EQ(code("{\"a\":[" + repeated("0,", 5'999'998) + "0]}"), "Limit");
}

/// What the client makes of a result about the document "a:", which has this text.
template <class Item>
Result<std::vector<Item>> items_in(const std::string& result, const std::string& text = "xy",
                                   const lsp::Capabilities& offered = {.token_types = {"t"}}) {
  const std::array<Question, 3> questions{AskTokens{}, AskCompletion{}, AskDefinition{}};
  const Question& question = questions.at(Items(std::vector<Item>()).index());
  Session session;
  const auto request = session.request(must(session.open("a:", text)).key, Revision{1}, question);
  auto reply = lsp::read_reply(must(lsp::parse_message(R"({"id":1,"result":)" + result + "}")),
                               {request.value().key, question},
                               {session, {}, offered, /*lists_all_completions=*/true});
  if (!reply) return std::unexpected(reply.error());
  return std::get<std::vector<Item>>(std::move(reply->items));
}

std::string token_data(std::initializer_list<std::uint64_t> numbers) {
  std::string list;
  for (const std::uint64_t each : numbers) list += "," + std::to_string(each);
  return "{\"data\":[" + list.substr(1) + "]}";
}

TEST(LargeTokenData, IsSummedOverFarLinesAndColumns) {
  covers("LANGUAGE-19");
  expect_at(any("a token's step or length"), [](LargeCase& sample) {
    const std::uint32_t n = number(sample);
    const std::vector<Token> wanted{{{{n, n}, {n, n + 1}}, "t"},
                                    {{{n, 2 * n}, {n, 3 * n}}, "t"},
                                    {{{n, 3 * n}, {n, 4 * n}}, "t"}};
    EXPECT_TRUE(items_in<Token>(token_data({n, n, 1, 0, 0, 0, n, n, 0, 0, 0, n, n + 1, 0, 0}),
                                run_of("\n", sample) + run_of("kkkk", sample)) == wanted);
  });
  sparingly("tokens in a message", [](LargeCase& sample) {
    const std::string data = "{\"data\":[" + run_of("0,1,1,0,0,", sample) + "0,0,1,0,0]}";
    const auto tokens = must(items_in<Token>(data, run_of("k", sample) + "k"));
    ASSERT_EQ(tokens.size(), sample.size + 1);
    EXPECT_EQ(tokens.back().range, Range({0, number(sample)}, {0, number(sample) + 1}));
  });
}

TEST(LargeTokenData, IsClampedOrRefusedAndNeverWraps) {
  covers("LANGUAGE-19");
  const std::string text = repeated(repeated("k", 40) + "\n", 40);
  expect_at({"a number in tokens", UINT64_MAX}, [&](LargeCase& sample) {
    const std::uint64_t n = sample.size;
    sample.reached(n);
    const auto read = [&](std::initializer_list<std::uint64_t> numbers) {
      const auto tokens = items_in<Token>(token_data(numbers), text);
      if (!tokens) return std::string(code_in(tokens));
      return tokens->empty() ? "dropped" : std::to_string(tokens->back().range.end.column);
    };
    const bool fits = n <= UINT32_MAX;
    EXPECT_EQ(read({n, 0, 1, 0, 0}), "InvalidResult");
    EXPECT_EQ(read({0, n, 1, 0, 0}), fits ? "dropped" : "InvalidResult");
    EXPECT_EQ(read({0, n, 1, 0, 0, 0, 3, 1, 0, 0}), fits ? "dropped" : "InvalidResult");
    EXPECT_EQ(read({0, 3, n, 0, 0}), fits ? "40" : "InvalidResult");
    EXPECT_EQ(read({0, 0, 1, n, 0}), "InvalidResult");
    EXPECT_EQ(read({0, 0, 1, 0, n}), fits ? "1" : "InvalidResult");
  });
}

TEST(LargeLegend, NamesEachTypeAndThe32ModifiersThatFit) {
  covers("LANGUAGE-19");
  sparingly("names in a legend", [](LargeCase& sample) {
    std::string names = "[\"0\"";
    for (std::uint32_t i = 1; i < sample.size; ++i) {
      names.append(",\"").append(std::to_string(i)) += '"';
    }
    const auto offered = must(lsp::read_capabilities(must(lsp::parse_message(
        R"({"capabilities":{"semanticTokensProvider":{"full":true,"legend":{"tokenTypes":)" +
        names + R"(],"tokenModifiers":)" + names + "]}}}}"))));
    sample.reached(offered.token_types.size());
    const std::vector<Token> wanted{
        {{{0, 0}, {0, 1}}, std::to_string(sample.size - 1), {"0", "8", "16", "31"}}};
    EXPECT_TRUE(items_in<Token>(token_data({0, 0, 1, sample.size - 1, 0x8001'0101}), "x",
                                offered) == wanted);
    EXPECT_EQ(code_in(items_in<Token>(token_data({0, 0, 1, sample.size, 0}), "x", offered)),
              "InvalidResult");
  });
}

TEST(LargeCompletions, GetTheirIndexesAndKeepTheirLabels) {
  covers("LANGUAGE-20");
  sparingly("completions in a message, and bytes in a label", [](LargeCase& sample) {
    const std::string label = run_of("k", sample);
    const auto items = must(items_in<Completion>("[" + run_of(R"({"label":"x"},)", sample) +
                                                 R"({"label":""},{"label":")" + label + "\"}]"));
    ASSERT_EQ(items.size(), sample.size + 1);
    EXPECT_EQ(items[sample.size - 1].id, std::to_string(sample.size - 1));
    EXPECT_TRUE(items.back() == Completion(std::to_string(sample.size + 1), label));
  });
}

std::string location_json(const std::string& uri, std::uint64_t line, std::uint64_t column) {
  const std::string at =
      R"({"line":)" + std::to_string(line) + R"(,"character":)" + std::to_string(column) + "}";
  return R"({"uri":")" + uri + R"(","range":{"start":)" + at + R"(,"end":)" + at + "}}";
}

TEST(LargeDefinitions, KeepTheirPlacesOrAreClampedOrRefused) {
  covers("LANGUAGE-20");
  expect_at(any("a definition's line or column", UINT64_MAX), [](LargeCase& sample) {
    sample.reached(sample.size);
    if (sample.size > UINT32_MAX) {
      EXPECT_EQ(code_in(items_in<Location>(location_json("b:", sample.size, 0))), "InvalidResult");
      EXPECT_EQ(code_in(items_in<Location>(location_json("b:", 0, sample.size))), "InvalidResult");
      return;
    }
    const Position at{number(sample), number(sample)};
    EXPECT_EQ(must(items_in<Location>(location_json("b:", at.line, at.column))).at(0).range,
              Range(at, at));
    EXPECT_EQ(
        must(items_in<Location>(location_json("a:", 0, at.column), repeated("k", 40))).at(0).range,
        Range({0, 40}, {0, 40}));
  });
  expect_at(any("definitions in a message", support::by_profile(400, 400, 90'000)),
            [](LargeCase& sample) {
              const std::string list = "[" + run_of(location_json("b:", 1, 2) + ",", sample);
              const auto found = must(items_in<Location>(list + location_json("a:", 0, 9) + "]"));
              ASSERT_EQ(found.size(), sample.size + 1);
              EXPECT_TRUE(found.back() == Location("a:", {{0, 2}, {0, 2}}));
            });
}

TEST(LargeUris, AreDecodedAndEncodedToTheirEnd) {
  covers("LANGUAGE-21");
  const support::Folder folder;
  const std::string root = lsp::uri_of(folder.path()) + "/absent/";
  expect_at(any("escapes in a URI"), [&](LargeCase& sample) {
    EXPECT_TRUE(lsp::canonical_uri(root + run_of("%6b", sample) + "+%c3%a9") ==
                root + run_of("k", sample) + "%2B%C3%A9");
    const std::string other = "jar:" + run_of("%6b", sample);
    EXPECT_TRUE(lsp::canonical_uri(other) == other);
  });
}

TEST(LargeColumns, AreConvertedToCodePointsAndBack) {
  covers("LANGUAGE-25");
  expect_at(any("characters before a converted column"), [](LargeCase& sample) {
    const std::uint32_t n = number(sample);
    for (const auto& [piece, units] : {std::pair("k", 1U), {"😀", 2U}}) {
      const std::string line = run_of(piece, sample) + "😀z";
      const Position points{n, n + 1};
      const Position utf16{n, (n * units) + 2};
      EXPECT_TRUE(lsp::in_code_points(line, utf16) == points) << piece;
      EXPECT_TRUE(lsp::in_utf16(line, points) == utf16) << piece;
    }
  });
}

}  // namespace
}  // namespace plumbline::language
