// The runner itself, on adapters that misbehave in known ways.
#include "runner.h"

namespace plumbline {
namespace {

const std::string greet =
    R"(read -r _; echo '{"protocol":"plumbline","version":1,"component":"lesson","name":"sh"}'; )";

/// Wrong only about a new text that is the old one.
const std::string wrong_once = "$ours | sed -u s/NoChange/BadNewText/";

TEST(Conform, ReferenceAgreesAndLeavesAWholeLedgerInItsName) {
  covers("PROTOCOL-6", "PROTOCOL-10");
  const Runner runner;
  const auto ran = runner.conform("lesson", "exec $ours", {"--cases", "20", "--json"});
  ASSERT_THAT(ran, Succeeds());
  const Json result = ran.json();
  EXPECT_GT(result["counts"]["agreed"], 120);
  EXPECT_THAT(result["ledger"].get<std::string>(), HasSubstr("/conform/"));
  EXPECT_THAT(support::contents(result["ledger"]), HasSubstr(R"("implementation":"plumbline 0.)"));
  EXPECT_THAT(support::contents(result["report"]), HasSubstr("Conformance of plumbline 0."));
  EXPECT_THAT(runner.plumbcheck({"audit", result["ledger"]}), Succeeds());
}

TEST(Conform, SameSeedSendsTheSameCasesAndNoAnswers) {
  covers("PROTOCOL-6");
  const Runner runner;
  const auto sent = [&] {
    EXPECT_THAT(runner.conform("lesson", "tee sent | $ours", {"--cases", "5"}), Succeeds());
    const std::string lines = support::contents(runner / "sent");
    return lines.substr(lines.find('\n'));
  };
  const std::string first = sent();
  EXPECT_TRUE(first == sent());
  EXPECT_THAT(first, Not(HasSubstr("\"code\"")));
}

TEST(Conform, WrongBranchIsShrunkGroupedAndReplays) {
  covers("PROTOCOL-7", "PROTOCOL-8");
  const Runner runner;
  const auto ran = runner.conform("lesson", wrong_once, {"--cases", "60", "--json"});
  ASSERT_THAT(ran, ExitsWith(Code::CheckFailed));
  const Json result = ran.json();
  const Json& first = result["failures"][0];
  EXPECT_LT(result["failures"].size(), result["counts"]["wrong"]);
  EXPECT_THAT(first["requirements"], testing::Contains("LESSON-3"));
  EXPECT_EQ(to_text(first["expected"]), R"({"errors":[{"edit":0,"code":"NoChange"}]})");
  EXPECT_EQ(first["signature"], "wrong edit expected=NoChange actual=BadNewText at=errors[].code");
  EXPECT_LT(to_text(first["operations"]).size(), 200U) << first;
  EXPECT_THAT(runner.plumbcheck({"replay", first["file"]}), Succeeds());
  EXPECT_THAT(runner.plumbcheck({"replay", first["file"], "--", "sh", "-c",
                                 "ours='bin/plumbline adapter lesson'; " + wrong_once}),
              ExitsWith(Code::CheckFailed));
}

TEST(Conform, LongCaseOrAnswerIsAbridgedAndSaysWhereItDiffers) {
  covers("PROTOCOL-8");
  Runner runner;
  const Json look = {{"op", "check"}, {"text", std::string(1'000, 'x') + "\ntest:\ntest:\ntest:"}};
  Json operations(20, {{"op", "check"}, {"text", ""}});
  operations.push_back(look);
  const Json file = {{"format", "plumbline-cases"},
                     {"version", 1},
                     {"component", "lesson"},
                     {"cases", Json::array({{{"id", "c"}, {"operations", operations}}})}};
  const auto ran =
      runner.plumbcheck({"replay", runner.write("case.json", to_text(file)), "--", "sh", "-c",
                         R"(bin/plumbline adapter lesson | sed -u 's/"line":3/"line":9/')"});
  EXPECT_THAT(ran.output, testing::AllOf(HasSubstr("... 13 more"), HasSubstr("bytes)"),
                                         HasSubstr(R"("line":9)")));
}

TEST(Conform, ExpectedFailuresExcuseWhatTheyNameAndSayWhenItPasses) {
  covers("PROTOCOL-9");
  Runner runner;
  const std::vector<std::string> options = {"--cases", "30", "--shrink", "0.01", "--json"};
  const Json failed = runner.conform("lesson", wrong_once, options).json();
  const std::string proposal = os::Path(failed["report"]).replace_filename("expected-failures.txt");
  const auto under = [&](const std::string& file, const std::string& script) {
    std::vector<std::string> all = options;
    all.insert(all.end(), {"--expected-failures", file});
    return runner.conform("lesson", script, all);
  };
  const auto excused = under(proposal, wrong_once);
  EXPECT_THAT(excused, Succeeds());
  EXPECT_EQ(excused.json()["expected_failures"], failed["counts"]["wrong"]);
  EXPECT_THAT(support::contents(excused.json()["ledger"]), HasSubstr(R"("outcome":"fail")"));
  EXPECT_EQ(excused.json()["verdict"], "pass");
  const std::string junit =
      support::contents(os::Path(excused.json()["report"]).replace_filename("junit.xml"));
  EXPECT_THAT(junit, testing::AllOf(HasSubstr("<skipped"), Not(HasSubstr("<failure"))));
  EXPECT_THAT(support::contents(excused.json()["report"]), HasSubstr("Verdict: pass"));
  EXPECT_THAT(under(runner.write("older", "LESSON-3\nLESSON-6\nLESSON-2\n"), wrong_once),
              Succeeds());

  const auto other =
      under(runner.write("other", "\xEF\xBB\xBF# Restores\r\n LESSON-9  # soon"), wrong_once);
  EXPECT_THAT(other, ExitsWith(Code::CheckFailed));
  EXPECT_THAT(other.json()["now_passing"], ElementsAre("LESSON-9"));
  EXPECT_THAT(under(runner.write("misspelt", "\nLESON-9"), wrong_once).output,
              HasSubstr("misspelt:2: 'LESON-9'"));
}

TEST(Conform, SkippingEverythingIsNoPassEvenIfItIsExpected) {
  covers("PROTOCOL-6", "PROTOCOL-7");
  Runner runner;
  const std::string skips = greet + R"(exec sed -u 's/,"op".*/,"skip":"later"}/')";
  const auto ran = runner.conform("lesson", skips, {"--json", "--shrink", "0.01"});
  EXPECT_THAT(ran, ExitsWith(Code::CheckFailed));
  EXPECT_GT(ran.json()["counts"]["skipped"], 100);
  EXPECT_EQ(ran.json()["skips"]["later"], ran.json()["counts"]["skipped"]);
  const std::string all = os::Path(ran.json()["report"]).replace_filename("expected-failures.txt");
  EXPECT_THAT(runner.conform("lesson", skips, {"--expected-failures", all}),
              ExitsWith(Code::CheckFailed));
}

TEST(Conform, BreakdownsAreToldApartBoundedAndLeaveNoChild) {
  covers("PROTOCOL-7");
  for (const auto& [script, result, bound] : {std::tuple("echo dying >&2; exit 1", "crashed", 25),
                                              {"sleep 99", "hung", 3},
                                              {R"(echo '{"id":0,"answer":{}}')", "broken", 25},
                                              {"exec yes", "broken", 25}}) {
    const Runner runner;
    const auto ran = runner.conform(
        "lesson", greet + "sleep 99 >/dev/null 2>&1 & echo $! >>pids; read -r _; " + script,
        {"--cases", "9", "--timeout", bound == 3 ? "1" : "30", "--shrink", "0.01", "--json"});
    ASSERT_THAT(ran, ExitsWith(Code::CheckFailed)) << script;
    EXPECT_EQ(ran.json()["counts"][result], bound) << script;
    EXPECT_GT(ran.json()["counts"]["not-run"], 90);
    EXPECT_TRUE(runner.has_left_no_child());
  }
}

TEST(Conform, FloodOrRepliesOutOfOrderAreBrokenAndTheRunGoesOn) {
  covers("PROTOCOL-7");
  for (const std::string& first_time :
       {greet + "exec cat /dev/zero", std::string(R"($ours | sed -u 's/^{"id":4,/{"id":5,/')")}) {
    const Runner runner;
    const auto ran =
        runner.conform("lesson", "[ -e seen ] && exec $ours; touch seen; " + first_time,
                       {"--json", "--timeout", "40", "--shrink", "0.01"});
    EXPECT_THAT(ran, ExitsWith(Code::CheckFailed));
    EXPECT_EQ(ran.json()["counts"]["broken"], 1);
    EXPECT_GT(ran.json()["counts"]["agreed"], 100);
  }
}

TEST(Conform, CommandThatDoesNotGreetIsQuoted) {
  covers("PROTOCOL-6");
  const Runner runner;
  EXPECT_THAT(runner.plumbcheck({"conform", "flow", "--", "/no/such"}),
              ExitsWith(Code::CommandFailed));
  EXPECT_THAT(runner.plumbcheck({"conform", "other", "--", "true"}), ExitsWith(Code::Usage));
  for (const auto& [script, quoted] :
       {std::pair("echo Welcome; sleep 99", "'Welcome'"),
        {"echo no module >&2", "no module"},
        {R"(echo '{"protocol":"plumbline","version":2}'; sleep 99)", R"("version":2)"}}) {
    const auto ran = runner.conform("flow", script);
    EXPECT_THAT(ran, ExitsWith(Code::Protocol));
    EXPECT_THAT(ran.errors, HasSubstr(quoted));
  }
}

TEST(Conform, MissingCapabilityIsNotRunRatherThanFailed) {
  covers("PROTOCOL-5", "PROTOCOL-6");
  const Runner runner;
  const auto ran = runner.conform("checkpoint", R"(tee -a sent | $ours | sed -u '1s/"archive"//')",
                                  {"--cases", "3", "--json"});
  EXPECT_THAT(ran, Succeeds());
  EXPECT_GT(ran.json()["counts"]["not-run"], 10);
  EXPECT_FALSE(support::contents(runner / "sent").contains("_record\""));
  EXPECT_TRUE(support::contents(runner / "sent").contains("\"durable\":true"));
}

TEST(Kills, DemandWhatWasAcknowledgedAndTheRestWholeOrAbsent) {
  covers("PROTOCOL-5");
  Runner runner;
  const auto replay = [&](const std::string& operations, const std::string& script) {
    const auto file = runner.write(
        "case.json",
        R"({"format":"plumbline-cases","version":1,"component":"checkpoint","cases":[{"id":"c","operations":[)" +
            operations + "]}]}");
    return runner.plumbcheck(
        {"replay", file, "--", "sh", "-c", "ours='bin/plumbline adapter checkpoint'; " + script});
  };
  const std::string step = R"({"op":"complete","step":"a"})";
  const auto during = [&](const char* microseconds) {
    return R"({"op":"kill","during":)" + step + R"(,"microseconds":)" + microseconds + "}";
  };
  const std::string forgets = R"(sed -u '1s/,"durable":true//' | $ours)";
  EXPECT_THAT(replay(step + R"(,{"op":"kill"})", "exec $ours"), Succeeds());
  EXPECT_THAT(replay(step + R"(,{"op":"kill"})", forgets).output,
              HasSubstr("wrong: c [PROTOCOL-5]"));
  EXPECT_THAT(replay(during("1000000"), "exec $ours"), Succeeds());
  EXPECT_THAT(replay(during("1000000"), forgets), ExitsWith(Code::CheckFailed));
  // Never received, so absent; stored but not acknowledged, so whole; and stored in part.
  EXPECT_THAT(replay(during("0"), "sed -u /complete/d | $ours"), Succeeds());
  EXPECT_THAT(replay(during("1000000"), R"($ours | sed -u '/"id":2,/d')"), Succeeds());
  EXPECT_THAT(replay(during("1000000"),
                     R"(sed -u 's/"step":"a"/"step":"b"/' | $ours | sed -u '/"id":2,/d')"),
              ExitsWith(Code::CheckFailed));
  EXPECT_THAT(replay(during("0") + "," + step, "exec $ours"), ExitsWith(Code::Syntax));
}

}  // namespace
}  // namespace plumbline
