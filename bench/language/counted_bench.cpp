// The instructions of a position, and of a reply and a change at every size of a grid.
//
// The test starts itself again under callgrind, which counts each call of `counted_call`. Counts do
// not depend on how busy the machine is, so unlike times they may fail a run.
#include <cstdlib>

#include <fmt/format.h>
#include <valgrind/callgrind.h>

#include "plumbline/language/session.h"
#include "support/commands.h"
#include "support/test.h"

namespace plumbline::language {
namespace {

constexpr std::uint32_t most_documents = 256;
constexpr std::uint32_t most_lines = 4'096;
constexpr std::uint32_t most_tokens = 1'024;

/// With no tokens, it stands for a change.
struct Size {
  std::uint32_t documents = 1;
  std::uint32_t lines = 1;
  std::uint32_t tokens = 0;
  auto operator<=>(const Size&) const = default;
};

std::uint32_t step() { return static_cast<std::uint32_t>(support::by_profile(4, 2, 2)); }

std::vector<Size> grid() {
  // A first call also pays for finding the library's functions, so these two come again.
  std::vector<Size> sizes = {{1, 1, 0}, {1, 1, 1}};
  for (std::uint32_t documents = 1; documents <= most_documents; documents *= step()) {
    for (std::uint32_t lines = 1; lines <= most_lines; lines *= step()) {
      sizes.push_back({documents, lines, 0});
      for (std::uint32_t tokens = 1; tokens <= most_tokens; tokens *= step()) {
        sizes.push_back({documents, lines, tokens});
      }
    }
  }
  return sizes;
}

/// They go up from the last line, which is the farthest for anything that walks the text.
Items tokens_for(Size size) {
  std::vector<Token> tokens;
  tokens.reserve(size.tokens);
  for (std::uint32_t i = 0; i < size.tokens; ++i) {
    const std::uint32_t line = size.lines - 1 - (i % size.lines);
    tokens.push_back({{{line, 2}, {line, 5}}, "variable"});
  }
  return tokens;
}

/// Every other document holds a result, which a recount of the units would visit.
DocumentKey fill(Session& session, Size size) {
  for (std::uint32_t i = 1; i < size.documents; ++i) {
    const auto key = must(session.open(fmt::format("file:///{}", i), "é one")).key;
    must(session.reply(must(session.request(key, Revision{1}, AskTokens{})).key,
                       tokens_for({.tokens = 8})));
  }
  std::string text;
  for (std::uint32_t line = 0; line < size.lines; ++line) text += "é one two three four five\n";
  return must(session.open("file:///a", text)).key;
}

/// It tells callgrind when to count, since a packaged benchmark has no symbols to be found by.
void counted_call(const std::function<void()>& work) {
  CALLGRIND_TOGGLE_COLLECT;
  work();
  CALLGRIND_TOGGLE_COLLECT;
  CALLGRIND_DUMP_STATS;
}

void work_through(const std::vector<Size>& sizes) {
  Session session;
  std::optional<DocumentKey> key;
  for (const Size size : sizes) {
    if (size.tokens == 0) {
      session = Session();
      key = fill(session, size);
      counted_call([&] { must(session.edit(*key, Revision{1}, {{0, 2}, {0, 3}}, "O")); });
      continue;
    }
    const RequestKey request = must(session.request(*key, Revision{2}, AskTokens{})).key;
    Items items = tokens_for(size);
    Result<Session::Verdict> verdict;
    counted_call([&] { verdict = session.reply(request, std::move(items)); });
    ASSERT_EQ(verdict, Session::Verdict::Accepted);
  }
}

/// One for each `counted_call` that this test makes when it is started again.
std::vector<double> counted_instructions() {
  const support::Folder folder;
  const testing::TestInfo& test = *testing::UnitTest::GetInstance()->current_test_info();
  const os::Finished ran =
      must(os::run({{"valgrind", "--tool=callgrind", "--collect-atstart=no", "--combine-dumps=yes",
                     "--callgrind-out-file=" + folder / "counts", must(os::own_executable()),
                     fmt::format("--gtest_filter={}.{}", test.test_suite_name(), test.name())},
                    {{"PLUMBLINE_BEING_COUNTED", "1"}, {"PLUMBLINE_ACCOUNT", ""}}},
                   std::chrono::minutes(8)));
  EXPECT_TRUE(ran.exit.succeeded()) << ran.output << ran.errors;
  std::vector<double> counts;
  std::istringstream dumps(support::contents(folder / "counts"));
  constexpr std::string_view total = "totals: ";
  for (std::string line; std::getline(dumps, line);) {
    if (line.starts_with(total)) counts.push_back(std::stod(line.substr(total.size())));
  }
  return counts;
}

std::map<Size, double> instructions_at(const std::vector<Size>& sizes) {
  const std::vector<double> counted = counted_instructions();
  std::map<Size, double> counts;
  for (std::size_t i = 0; i < sizes.size(); ++i) counts[sizes[i]] = counted.at(i);
  return counts;
}

/// The last position of a line that has this many emoji, spread evenly.
void count_a_position(std::uint32_t characters, std::uint32_t emoji) {
  std::string text;
  for (std::uint32_t i = 0; i < emoji; ++i) text.append((characters / emoji) - 1, 'x') += "😀";
  Session session;
  const auto view = must(session.view(must(session.open("a", text)).key));
  std::optional<ByteOffset> found;
  counted_call([&] { found = *view.offset({0, characters + emoji}); });
  ASSERT_EQ(std::to_underlying(*found), text.size());
}

TEST(Counts, OfAPositionFollowNeitherItsLineNorItsEmoji) {
  covers("LANGUAGE-23");
  if (std::getenv("PLUMBLINE_BEING_COUNTED") != nullptr) {
    // A first call also pays for finding the library's functions.
    for (const std::uint32_t characters : {100U, 100U, 1'000'000U}) {
      count_a_position(characters, 10);
    }
    for (const std::uint32_t emoji : {100U, 10'000U}) count_a_position(1'000'000, emoji);
    return;
  }
  const std::vector<double> counts = counted_instructions();
  bench::counted_figure("Position on a 1 MB line: instructions over a 100-character line's",
                        counts.at(2) / counts.at(1), 1.5,
                        {"a short line", "The instructions to find a position"});
  bench::counted_figure("Position among 10,000 emoji: instructions over those among 100",
                        counts.at(4) / counts.at(3), 2,
                        {"a line with 100 emoji", "The instructions to find a position"});
}

TEST(Counts, OfAReplyFollowItsTokensAndOfAChangeItsTextAndTheDocuments) {
  covers("LANGUAGE-24");
  if (std::getenv("PLUMBLINE_BEING_COUNTED") != nullptr) return work_through(grid());
  support::use_exhaustive("every size of a grid, by `every_power_of` and `up_to`");
  support::limits_cost("instructions");
  support::measure("every_power_of", step());
  support::measure("up_to",
                   {{"documents", most_documents}, {"lines", most_lines}, {"tokens", most_tokens}});
  const std::map<Size, double> counts = instructions_at(grid());
  ASSERT_FALSE(HasFailure());

  // Each line is drawn through the sizes 1 and 16.
  const double reply = counts.at({1, 1, 1});
  const double change = counts.at({1, 1, 0});
  const double per_token = (counts.at({1, 1, 16}) - reply) / 15;
  const double per_line = (counts.at({1, 16, 0}) - change) / 15;
  const double per_document = (counts.at({16, 1, 0}) - change) / 15;
  ASSERT_GT(std::min({per_token, per_line, per_document}), 0);
  double worst = 0;
  for (const auto& [size, count] : counts) {
    const double linear = size.tokens > 0 ? reply + (per_token * (size.tokens - 1))
                                          : change + (per_line * (size.lines - 1)) +
                                                (per_document * (size.documents - 1));
    // Twice leaves room for the allocator, and for finding a document by its URI.
    ASSERT_LE(count, 2 * linear) << size.documents << " documents, " << size.lines << " lines, "
                                 << size.tokens << " tokens";
    worst = std::max(worst, count / linear);
    support::count_cases(1);
  }
  support::figure("Replies and changes: most instructions, over a line through small sizes", worst,
                  2, {"linear growth from small sizes"});
}

}  // namespace
}  // namespace plumbline::language
