// Replies with more items than 16 bits can count, at the limits of LANGUAGE-9.
#include "plumbline/language/session.h"
#include "support/test.h"

namespace plumbline::language {
namespace long_reply {
namespace {

constexpr std::uint64_t count = 66'000;

Result<Session::Verdict> verdict_under(const Config& config) {
  Session session = must(Session::create(config));
  const auto key = must(session.open("a", "x")).key;
  return session.reply(must(session.request(key, Revision{1}, AskTokens{})).key,
                       std::vector<Token>(count, {{{0, 0}, {0, 1}}, "t"}));
}

TEST(LongReply, OfTooManyItemsIsRefusedWithTheirNumber) {
  covers("LANGUAGE-9");
  const auto verdict = verdict_under({.max_items = 1});
  ASSERT_THAT(verdict, IsRefused(Code::Limit));
  EXPECT_THAT(verdict.error().message, HasSubstr(std::to_string(count)));
}

TEST(LongReply, IsChargedForBothPositionsOfEveryToken) {
  covers("LANGUAGE-9", "LANGUAGE-11");
  // Each costs 1, and 1 for its type's byte, and 2 for its positions.
  EXPECT_TRUE(verdict_under({.max_work = 4 * count}).has_value());
  EXPECT_THAT(verdict_under({.max_work = (4 * count) - 1}), IsRefused(Code::Limit));
}

}  // namespace
}  // namespace long_reply
}  // namespace plumbline::language
