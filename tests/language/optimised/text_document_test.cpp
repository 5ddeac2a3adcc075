// Positions, offsets and edits, held to vscode-languageserver-textdocument, in which many language
// servers keep their documents.
//
// The package clamps a position that is past its line or the text, turns a reversed range round,
// and allows a position inside a surrogate pair. LANGUAGE-4 refuses all those, so none is tried.
#include <random>

#include "plumbline/language/session.h"
#include "support/large.h"

namespace plumbline::language {
namespace {

std::string mixed_text(std::mt19937& random, std::size_t most_pieces) {
  // The last five end no line, though other programs take them to.
  static constexpr std::array pieces{"a",  "bcdefghi", "\n",     "\r",     "\r\n",       "\n",
                                     "\r", "é",        "語",     "😀",     "\U0010FFFF", "\uFEFF",
                                     "\v", "\f",       "\u0085", "\u2028", "\u2029"};
  std::string text;
  for (auto left = random() % (most_pieces + 1); left > 0; --left) {
    text += pieces.at(random() % pieces.size());
  }
  return text;
}

/// As text_document.cjs reads it.
Json drawn_case(std::mt19937& random, const std::string& start) {
  Json drawn = {{"text", start + mixed_text(random, 24)}, {"changes", Json::array()}};
  for (int i = 0; i < 4; ++i) {
    drawn["changes"].push_back({random() % 64, random() % 6, mixed_text(random, 3)});
  }
  return drawn;
}

void expect_as_described(const DocumentView& view, const Json& step) {
  ASSERT_TRUE(view.text() == step.at("text").get<std::string>());
  const std::vector<std::uint32_t> places = step.at("places");
  for (std::size_t i = 0; i < places.size(); i += 3) {
    ASSERT_TRUE(view.offset({places[i], places[i + 1]}) == ByteOffset{places[i + 2]})
        << places[i] << ":" << places[i + 1];
  }
  const std::vector<std::uint32_t> ends = step.at("ends");
  for (std::size_t i = 0; i < ends.size(); i += 2) {
    ASSERT_TRUE(view.line_end(ends[i]) == Position(ends[i], ends[i + 1])) << ends[i];
  }
  ASSERT_FALSE(view.line_end(ends.at(ends.size() - 2) + 1));
}

void expect_same_steps(const Json& drawn, const Json& steps) {
  Session session;
  const DocumentKey key = must(session.open("a", drawn.at("text"))).key;
  expect_as_described(must(session.view(key)), steps.at(0));
  std::size_t next = 1;
  for (const Json& change : drawn.at("changes")) {
    const Json& step = steps.at(next++);
    const std::vector<std::uint32_t> range = step.at("range");
    ASSERT_TRUE(session.edit(key, must(session.view(key)).revision(),
                             {{range.at(0), range.at(1)}, {range.at(2), range.at(3)}},
                             change.at(2).get<std::string>()));
    expect_as_described(must(session.view(key)), step);
  }
}

TEST(TextDocument, HasTheSamePositionsOffsetsAndEditsAsTheSession) {
  covers("LANGUAGE-4", "LANGUAGE-5");
  const os::Path peers = support::installation() / "share/plumbline/peers";
  const os::Path package = peers / "textdocument/package.json";
  if (!std::filesystem::exists(package) ||
      !support::run({{"sh", "-c", "command -v node"}}).exit.succeeded()) {
    GTEST_SKIP() << "it needs Node.js and vscode-languageserver-textdocument";
  }
  support::use_peer("vscode-languageserver-textdocument " +
                    must(parse_json(support::contents(package))).at("version").get<std::string>());

  std::mt19937 random(support::seed());
  Json cases = Json::array();
  while (cases.size() < support::by_profile(100, 400, 5'000)) {
    cases.push_back(drawn_case(random, ""));
  }
  for (const char* piece : {"\r\n", "😀"}) {
    cases.push_back(drawn_case(random, repeated(piece, 256)));
    if (support::by_profile(0, 1, 1) == 1) {
      cases.push_back(drawn_case(random, repeated(piece, 65'536)));
    }
  }
  const support::Ran ran = support::run({{"node", peers / "text_document.cjs"}}, to_text(cases));
  ASSERT_THAT(ran, Succeeds());
  const Json answers = ran.json();
  for (std::size_t i = 0; i < cases.size(); ++i) {
    expect_same_steps(cases[i], answers.at(i));
    ASSERT_FALSE(HasFailure()) << to_text(cases[i]).substr(0, 2'000);
  }
  support::count_cases(cases.size() - 1);
}

}  // namespace
}  // namespace plumbline::language
