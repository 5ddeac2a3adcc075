// The cost of a position, of an index, and of accepting tokens.
#include <cstring>

#include <fmt/format.h>

#include "language/fast/line_index.h"
#include "plumbline/language/session.h"
#include "support/race.h"
#include "support/test.h"

namespace plumbline::language {
namespace {

using internal::LineIndex;

/// One line, with emoji spread evenly along it, and 256 valid positions spread the same way.
class EmojiLine {
 public:
  EmojiLine(std::uint32_t characters, std::uint32_t emoji) {
    const std::uint32_t gap = (characters / emoji) - 1;
    std::string text;
    for (std::uint32_t i = 0; i < emoji; ++i) text.append(gap, 'x') += "😀";
    key_ = must(session_.open("a", text)).key;
    for (std::uint32_t i = 0; i < 256; ++i) {
      const std::uint32_t passed = (i * 2'654'435'761U) % emoji;
      positions_.push_back({0, (passed * (gap + 2)) + (i % gap)});
      expected_ += (passed * (gap + 4)) + (i % gap);
    }
  }

  [[nodiscard]] bench::Work work() const {
    const auto look_up_all = [this, view = must(session_.view(*key_))] {
      std::uint64_t sum = 0;
      for (const Position position : positions_) sum += std::to_underlying(*view.offset(position));
      return sum;
    };
    EXPECT_EQ(look_up_all(), expected_);
    return bench::timed(look_up_all);
  }

 private:
  Session session_;
  std::optional<DocumentKey> key_;
  std::vector<Position> positions_;
  std::uint64_t expected_ = 0;
};

TEST(Positions, CostFollowsTheEmojiAndNotTheLine) {
  covers("LANGUAGE-23");
  support::describe_workload(
      "Positions: 256 look-ups spread over one line. With 10 emoji, the line has 100 or a "
      "million characters; the long one is also tried with 100 and 10,000, where a logarithm "
      "would double.");
  const EmojiLine brief(100, 10);
  const EmojiLine few(1'000'000, 10);
  const EmojiLine some(1'000'000, 100);
  const EmojiLine many(1'000'000, 10'000);
  const auto times = bench::race({{"short, 10", brief.work()},
                                  {"long, 10", few.work()},
                                  {"long, 100", some.work()},
                                  {"long, 10000", many.work()}});
  bench::plot(
      "Positions on a 1 MB line: nanoseconds by emoji",
      {{10, times.at("long, 10")}, {100, times.at("long, 100")}, {1e4, times.at("long, 10000")}});
  support::figure("Position on a 1 MB line: time over a 100-character line's",
                  times.at("long, 10") / times.at("short, 10"), 3,
                  {"a short line", "The time to find a position"});
  support::figure("Position among 10,000 emoji: time over that among 100",
                  times.at("long, 10000") / times.at("long, 100"), 3,
                  {"a line with 100 emoji", "The time to find a position"});
}

std::size_t count_lines(std::string_view text) {
  std::size_t lines = 1;
  const char* end = text.data() + text.size();
  for (const void* at = text.data();
       (at = std::memchr(at, '\n', static_cast<std::size_t>(end - static_cast<const char*>(at)))) !=
       nullptr;
       ++lines) {
    at = static_cast<const char*>(at) + 1;
  }
  return lines;
}

TEST(Index, BesideCountingLines) {
  covers("LANGUAGE-23");
  support::describe_workload(
      "Line index: 1 MB in lines of 80 bytes, with one character in a thousand a three-byte one.");
  std::string text;
  for (std::size_t characters = 1; text.size() < 1'000'000; ++characters) {
    if (text.size() % 80 == 79) {
      text += '\n';
    } else {
      text += characters % 1000 == 0 && text.size() % 80 < 77 ? "€" : "x";
    }
  }
  const LineIndex index(text);
  const auto lines = static_cast<std::uint32_t>(count_lines(text));
  EXPECT_EQ(lines, 12'501U);
  EXPECT_TRUE(index.line_end(lines - 1) && !index.line_end(lines));
  const auto times = bench::race({{"index", bench::timed([&] { return LineIndex(text); })},
                                  {"memchr", bench::timed([&] { return count_lines(text); })}});
  support::figure("Line index of 1 MB: time over a memchr count of its lines",
                  times.at("index") / times.at("memchr"), 2.5, {"counting the lines with memchr"});
  support::figure("Line index of 1 MB: bytes held for each line",
                  static_cast<double>(index.bytes_held()) / lines);
}

/// Accepts `count` tokens, on the first lines of a document that has `lines`, beside `others`.
bench::Work accepting(std::uint32_t count, std::uint32_t lines, int others) {
  const auto session = std::make_shared<Session>();
  for (int i = 0; i < others; ++i) {
    const auto key = must(session->open(fmt::format("file:///{}", i), "x")).key;
    must(session->reply(must(session->request(key, Revision{1}, AskTokens{})).key,
                        std::vector<Token>{{{{0, 0}, {0, 1}}, "t"}}));
  }
  std::string text;
  for (std::uint32_t line = 0; line < lines; ++line) {
    text += "é one two three four five six seven\n";
  }
  const auto key = must(session->open("file:///a", text)).key;
  std::vector<Token> tokens;
  tokens.reserve(count);
  for (std::uint32_t i = 0; i < count; ++i) {
    tokens.push_back({{{i / 10, i % 10 * 3}, {i / 10, (i % 10 * 3) + 2}}, "variable"});
  }
  return [=](benchmark::State& state) {
    while (state.KeepRunning()) {
      state.PauseTiming();
      const RequestKey request = must(session->request(key, Revision{1}, AskTokens{})).key;
      Items items = tokens;
      state.ResumeTiming();
      EXPECT_EQ(session->reply(request, std::move(items)), Session::Verdict::Accepted);
    }
  };
}

TEST(Tokens, CostFollowsTheirNumberAlone) {
  covers("LANGUAGE-24");
  support::describe_workload(
      "Accepting tokens: ten to a line, in a document of 10,000 lines. The crowded case has "
      "300,000 lines, and 1,000 other documents that each hold a result.");
  const auto times = bench::race({{"10000", accepting(10'000, 10'000, 0)},
                                  {"30000", accepting(30'000, 10'000, 0)},
                                  {"100000", accepting(100'000, 10'000, 0)},
                                  {"crowded", accepting(10'000, 300'000, 1'000)}});
  const std::map<double, double> by_count = {
      {1e4, times.at("10000")}, {3e4, times.at("30000")}, {1e5, times.at("100000")}};
  bench::plot("Accepting tokens: nanoseconds by their number", by_count);
  support::figure("Accepting 10,000 to 100,000 tokens: fitted exponent",
                  bench::fitted_exponent(by_count), 1.15, {"linear growth"});
  support::figure("Accepting 10,000 tokens: time when crowded, over time when not",
                  times.at("crowded") / times.at("10000"), 1.25,
                  {"the same reply, when not crowded"});
}

}  // namespace
}  // namespace plumbline::language
