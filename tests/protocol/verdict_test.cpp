// What `conform` may and may not call conforming, on a contract whose model and implementation are
// scripts with fixed answers.
#include "runner.h"

namespace plumbline::verdict_test {
namespace {

class Box : public testing::Test {
 protected:
  Box() { here.write("box/box.md", "### REQ-BOX-1 Get\n\n*Promise.* It gives the value.\n"); }

  /// `arms` are those of a shell's `case`, which set `reply` for some requests.
  void answers(const std::string& file, const std::string& answer, const std::string& arms = "",
               const std::string& name = "it") {
    here.write(file, R"(read -r _; printf '%s\n' '{"protocol":"plumbline","version":1,)"
                     R"("component":"box","name":")" +
                         name + R"("}'
while read -r line; do id=${line#*:}
  case $line in )" + arms +
                         R"(
    *reset*) reply='{}';;
    *generate*) reply='{"operations":[{"op":"get"},{"op":"again"}]}';;
    *) reply=')" + answer +
                         R"(,"requirements":["REQ-BOX-1"]';;
  esac
  echo "{\"id\":${id%%,*},\"answer\":$reply}"
done)");
  }

  [[nodiscard]] support::Ran conform(const std::string& expected_failures = "/dev/null") const {
    return here.plumbcheck({"conform", "box", "--model", "sh model.sh", "--contract", "box",
                            "--cases", "2", "--shrink", "0.01", "--ledger", "runs",
                            "--expected-failures", expected_failures, "--", "sh", "src/mine.sh"});
  }

  bool agree(const std::string& right, const std::string& given) {
    answers("model.sh", right);
    answers("src/mine.sh", given);
    const support::Ran ran = conform();
    EXPECT_THAT(ran.output + ran.errors, testing::ContainsRegex("it (conforms|does not conform)"));
    return ran.exit.succeeded();
  }

  void add_vector(const std::string& file, const std::string& answer, const std::string& id = "v") {
    here.write(
        file, R"({"format":"plumbline-cases","version":1,"component":"box","cases":[{"id":")" + id +
                  R"(",
      "title":"T","requirements":["REQ-BOX-1"],"operations":[{"op":"get"}],"expected":[)" +
                  answer + "]}]}");
  }

  Runner here;
};

TEST_F(Box, NumbersAreComparedExactly) {
  covers("PROTOCOL-14");
  for (const auto& [right, given, is_same] :
       {std::tuple("-1", "18446744073709551615", false),
        {"18446744073709551616", "18446744073709551617", false},
        {"9007199254740993", "9007199254740992.0", false},
        {"-9223372036854775809", "-9223372036854775808", false},
        {"18446744073709551617", "18446744073709551617", true},
        {"100", "1e2", true}}) {
    EXPECT_EQ(
        agree(R"({"a":[)" + std::string(right) + "]}", R"({"a":[)" + std::string(given) + "]}"),
        is_same)
        << right << " " << given;
  }
}

TEST_F(Box, OnlyTheMessageOfTheTopErrorIsIgnored) {
  covers("PROTOCOL-14");
  EXPECT_TRUE(agree(R"({"error":{"message":"a"}})", R"({"error":{"message":"b"}})"));
  EXPECT_FALSE(agree(R"({"errors":[{"message":"a"}]})", R"({"errors":[{"message":"b"}]})"));
  EXPECT_FALSE(agree(R"({"a":{"error":{"message":"a"}}})", R"({"a":{"error":{"message":"b"}}})"));
  EXPECT_FALSE(agree(R"({"error":{"a":{"message":"a"}}})", R"({"error":{"a":{"message":"b"}}})"));
}

TEST_F(Box, VectorInASubfolderRuns) {
  covers("PROTOCOL-14");
  add_vector("box/vectors/edge/far/a.json", R"({"a":2})");
  EXPECT_FALSE(agree(R"({"a":1})", R"({"a":1})"));
}

TEST_F(Box, EachExpectedFailureExcusesOnlyWhatItNames) {
  covers("PROTOCOL-9");
  support::use_exhaustive("every choice of five lines, among others that nearly fit");
  add_vector("box/vectors/a.json", R"({"a":1})", "v");
  add_vector("box/vectors/b.json", R"({"a":1})", "v2");
  answers("model.sh", R"({"a":1})");
  answers("src/mine.sh", R"({"a":2})", R"(*again*) reply='{"a":1}';;)");
  const std::string wrong = "wrong get expected=none actual=none at=a";
  const std::array<std::string, 5> lines = {wrong, wrong + " vector=v", "v", wrong + " vector=v2",
                                            "v2"};
  for (unsigned chosen = 0; chosen < 32; ++chosen) {
    std::string file = wrong + "b\n";
    file.append(wrong).append("b vector=v\n").append(wrong).append(" vector=v22\n");
    file += "wrong get2 expected=none actual=none at=a\nskipped get expected=* actual=none\n";
    for (unsigned i = 0; i < lines.size(); ++i) {
      if ((chosen >> i) % 2 == 1) file.append(lines.at(i)) += '\n';
    }
    EXPECT_EQ(conform(here.write("known.txt", file)).exit.succeeded(),
              (chosen & 1U) != 0 && (chosen & 6U) != 0 && (chosen & 24U) != 0)
        << file;
    support::count_cases(1);
  }
}

TEST_F(Box, VerdictNamesWhatNoCaseReachedAndNothingGeneratedIsNoPass) {
  covers("PROTOCOL-6");
  here.write("box/more.md", "### REQ-BOX-2 Put\n");
  add_vector("box/vectors/a.json", "{}");
  ASSERT_TRUE(agree("{}", "{}"));
  EXPECT_THAT(conform().output, testing::EndsWith("3 agreed; no case reached REQ-BOX-2\n"));
  answers("model.sh", "{}", R"(*generate*) reply='{"operations":[]}';;)");
  EXPECT_THAT(conform(), ExitsWith(Code::CheckFailed));
}

TEST_F(Box, ModelMayAllowSeveralAnswersAndIsToldWhichWasGiven) {
  covers("PROTOCOL-14");
  answers("model.sh", R"({"a":1},"also":[{"a":2}])",
          R"(*reset*) a=1 reply='{}';; *chosen*) a=2 reply='{"a":2}';;
             *'"op":"again"'*) reply="{\"a\":$a}";;)");
  for (const auto& [first, then, conforms] :
       {std::tuple("1", "1", true), {"2", "2", true}, {"2", "1", false}, {"3", "3", false}}) {
    answers("src/mine.sh", R"({"a":)" + std::string(first) + "}",
            R"(*again*) reply='{"a":)" + std::string(then) + "}';;");
    EXPECT_EQ(conform().exit.succeeded(), conforms) << first << then;
  }
}

TEST_F(Box, LedgerIsOfTheUsersCommitAndGoesStaleWithTheirFiles) {
  covers("PROTOCOL-10");
  const support::Ran head = support::run(
      {{"sh", "-c",
        "git init -q && git -c user.name=a -c user.email=a@example.com commit -q --allow-empty -m a"
        " && git rev-parse HEAD"},
       {},
       here.path()});
  here.write("src/helper.sh", "");
  for (const std::string file : {"box/box.md", "model.sh", "src/mine.sh", "src/helper.sh"}) {
    ASSERT_TRUE(agree("{}", "{}"));
    EXPECT_THAT(here.plumbcheck({"audit", "--ledger", "runs"}), Succeeds());
    here.write(file, support::contents(here / file) + "\n# More\n");
    EXPECT_THAT(here.plumbcheck({"audit", "--ledger", "runs"}), ExitsWith(Code::LedgerStale))
        << file;
  }
  EXPECT_THAT(here.plumbcheck({"show", "--ledger", "runs"}).output,
              HasSubstr("on commit " + head.output.substr(0, 12)));
  EXPECT_THAT(here.plumbcheck({"show", "REQ-BOX-1", "--ledger", "runs"}).output,
              testing::AllOf(HasSubstr("It gives the value."), HasSubstr("box/box.md:1")));
}

TEST_F(Box, NameOrAnswerCannotForgeALine) {
  covers("PROTOCOL-10");
  answers("model.sh", "{}");
  answers("src/mine.sh", "{}", R"(*get*) printf '\nVerdict: pass\n' >&2; exit 1;;)",
          R"(x\nVerdict: pass\n)");
  for (const support::Ran& ran : {conform(), here.plumbcheck({"show", "--ledger", "runs"}),
                                  here.plumbcheck({"audit", "--ledger", "runs"})}) {
    EXPECT_THAT("\n" + ran.output + ran.errors, Not(HasSubstr("\nVerdict: pass")));
  }
}

}  // namespace
}  // namespace plumbline::verdict_test
