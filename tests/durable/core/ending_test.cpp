// What a command's end means, at the limits that generated cases do not reach.
#include "durable/core/ending.h"

#include "durable/core/history.h"
#include "support/test.h"

namespace plumbline::durable {
namespace ending_test {
namespace {

using namespace std::string_literals;

Result<std::string> items_in(std::string output) { return items_of({.output = std::move(output)}); }

TEST(Status75, MeansNotAppliedOnlyOfASingleCommand) {
  covers("CHECKPOINT-20");
  for (const char* single : {"mail a 2>&1 <&3", R"(mail 'a;$(b)`' "c|(d)&'" \; \$\( "\"; \`")"}) {
    EXPECT_EQ(effect_of(single, Ending{75}), Effect::Kind::NotApplied) << single;
  }
  for (const char* several : {"a; b", "a && b", "a | b", "(a)", "a & b", "a \"$(b)\"", "a \"`b`\"",
                              R"(a '\'; b)", R"(a "'"; b)", R"(a \>& b)"}) {
    EXPECT_EQ(effect_of(several, Ending{75}), Effect::Kind::Unknown) << several;
    EXPECT_EQ(effect_of(several, Ending{75, {}, true}), Effect::Kind::NotApplied) << several;
  }
  EXPECT_EQ(effect_of("a", refuse(Code::Io, {})), Effect::Kind::Unknown);
}

TEST(Items, AreTheSameHoweverTheirFileWasSaved) {
  covers("CHECKPOINT-35");
  for (const std::string& saved : {"a\né\n"s, "a\r\né"s, "a\r \ré\r"s,
                                   "\xEF\xBB\xBF"
                                   "a\n\né\r\n\r\n"s,
                                   "\xFF\xFE"
                                   "a\0\r\0\n\0\xE9\0"s}) {
    EXPECT_EQ(items_in(saved), "a\né\n");
  }
  EXPECT_EQ(items_in("caf\xE9 \n"), "caf\xE9 \n");
  EXPECT_THAT(items_in("a\0b\0"s), IsRefused(Code::Encoding));
}

TEST(Items, MayBeAsLongAsTheirLimitAndNoLonger) {
  covers("CHECKPOINT-35");
  EXPECT_TRUE(items_in(std::string(65'536, 'a') + "\r\n"));
  EXPECT_THAT(items_in(std::string(65'537, 'a')), IsRefused(Code::Limit));
  EXPECT_THAT(items_in(repeated("a\n", max_items + 1)), IsRefused(Code::Limit));
  EXPECT_THAT(items_in(std::string(max_list_bytes + 1, '\n')), IsRefused(Code::Limit));
  EXPECT_FALSE(History().read("list\0"s + repeated("a\n", max_items + 1)));
}

}  // namespace
}  // namespace ending_test
}  // namespace plumbline::durable
