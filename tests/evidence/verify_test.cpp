#include "plumbcheck/ledger/ledger.h"
#include "tree.h"

namespace plumbline::evidence {
namespace {

void expect_error(const std::string& script, const std::string& reason,
                  const std::string& driver = "gtest") {
  Tree tree;
  tree.add("check", script, driver);
  const Json record = tree.record_of("check");
  EXPECT_EQ(record["outcome"], "error") << script;
  EXPECT_THAT(record.value("reason", ""), HasSubstr(reason)) << script;
}

TEST(Verify, PassingRunIsSealedAndNamesItsReport) {
  covers("EVIDENCE-2", "EVIDENCE-5");
  Tree tree;
  tree.add("check", R"(account pass "$PLUMBLINE_SEED")");
  const auto ran =
      tree.plumbcheck({"verify", "demo", "--seed", "42", "--profile", "smoke", "--json"});
  ASSERT_THAT(ran, Succeeds());
  EXPECT_THAT(support::contents(ran.json()["report"]), HasSubstr("Verdict: pass"));
  const Ledger ledger = must(read_ledger(ran.json()["ledger"]));
  EXPECT_TRUE(ledger.sealed);
  EXPECT_EQ(ledger.header.profile, "smoke");
  ASSERT_EQ(ledger.records.size(), 2U);
  EXPECT_EQ(ledger.records[1].cases, 42U);
  EXPECT_EQ(ledger.records[1].replay,
            "plumbcheck verify --check check/Suite.Test --profile smoke --seed 42");
}

TEST(Verify, CarriesOnAfterAFailureAndNamesItsRequirement) {
  covers("EVIDENCE-2");
  Tree tree;
  tree.add("a", "reason=because; account fail 1; exit 1");
  tree.add("b", "account pass 1");
  const auto ran = tree.plumbcheck({"verify"});
  EXPECT_THAT(ran, ExitsWith(Code::CheckFailed));
  EXPECT_THAT(ran.output, HasSubstr("fail: a/Suite.Test [DEMO-1]\n  because"));
  EXPECT_THAT(ran.output, HasSubstr("2 pass, 1 fail"));
  EXPECT_THAT(tree.plumbcheck({"verify", "--check", "b"}), Succeeds());
}

TEST(Verify, EachRunHasAFreshSeedAndLeavesEarlierRunsAlone) {
  covers("EVIDENCE-2", "EVIDENCE-5");
  Tree tree;
  tree.add("check", "account pass 1");
  const Json first = tree.plumbcheck({"verify", "--json", "--ledger", "runs"}).json();
  const std::string bytes = support::contents(first["ledger"]);
  const Json second = tree.plumbcheck({"verify", "--json", "--ledger", "runs"}).json();
  EXPECT_THAT(second["ledger"], HasSubstr("/runs/"));
  EXPECT_NE(second["ledger"], first["ledger"]);
  EXPECT_NE(second["run"]["seed"], first["run"]["seed"]);
  EXPECT_EQ(support::contents(first["ledger"]), bytes);
}

TEST(Verify, KilledRunKeepsWhatHadEndedAndIsIncomplete) {
  covers("EVIDENCE-5", "EVIDENCE-6");
  Tree tree;
  tree.add("a", "account pass 1");
  tree.add("b", "kill -9 $PPID");
  // A killed plumbcheck cannot remove its scratch folder.
  const os::Command verify{{tree.folder / "bin/plumbcheck", "verify", "--jobs", "1"},
                           {{"TMPDIR", tree.folder.path()}}};
  ASSERT_EQ(support::run(verify).exit.signal, 9);
  const Json shown = tree.plumbcheck({"show", "--json"}).json();
  EXPECT_EQ(shown["verdict"], "incomplete");
  EXPECT_EQ(shown["counts"]["pass"], 2);
  EXPECT_THAT(tree.plumbcheck({"audit"}), ExitsWith(Code::LedgerIncomplete));
}

TEST(Verify, ChecksRunAtTheSameTime) {
  covers("EVIDENCE-2");
  Tree tree;
  // Neither end of a named pipe opens until the other does.
  const std::string pipe = tree.folder / "pipe";
  ASSERT_THAT(support::run({{"mkfifo", pipe}}), Succeeds());
  tree.add("a", "echo 7 >" + pipe + "; account pass 1");
  tree.add("b", "account pass $(cat " + pipe + ")");
  EXPECT_EQ(tree.record_of("b", {"--jobs", "2"})["cases"], 7);
}

TEST(Verify, OnlyTimedBenchmarksRunAlone) {
  covers("EVIDENCE-2");
  Tree tree;
  const std::string pipe = tree.folder / "pipe";
  const std::string log = tree.folder / "log";
  ASSERT_THAT(support::run({{"mkfifo", pipe}}), Succeeds());
  const std::string timed = "(echo start; sleep 0.3; echo end) >>" + log + "; account pass 1";
  tree.add_benchmark("a", timed, {});
  tree.add_benchmark("b", timed, {"Test"});
  tree.add_benchmark("c", "echo together | timeout 30 tee " + pipe + "; account pass 1",
                     {"Suite."});
  tree.add("d", "timeout 30 cat " + pipe + " >>" + log + "; account pass 1");
  EXPECT_THAT(tree.plumbcheck({"verify", "--jobs", "2"}), Succeeds());
  EXPECT_EQ(support::contents(log), "together\nstart\nend\nstart\nend\n");
}

TEST(Verify, RequirementWithNoBackingFailsTheRun) {
  covers("EVIDENCE-9");
  Tree tree;
  tree.folder.write("share/plumbline/spec/more.md", "### DEMO-2 Title\nIt holds too.");
  tree.add("a", "account pass 1");
  const auto ran = tree.plumbcheck({"verify"});
  EXPECT_THAT(ran, ExitsWith(Code::CheckFailed));
  EXPECT_THAT(ran.output, HasSubstr("fail: requirements/demo [DEMO-2]"));
  EXPECT_THAT(ran.output, HasSubstr("Only one method backs DEMO-1."));
  EXPECT_THAT(tree.plumbcheck({"verify", "--check", "a"}), Succeeds());

  const std::string fault = R"(; sed -i 's/^{/{"method":"fault",/' account.json)";
  tree.add("b", "account pass 1 DEMO-2" + fault);
  ASSERT_EQ(tree.record_of("b")["method"], "fault");
  EXPECT_THAT(tree.plumbcheck({"verify"}), ExitsWith(Code::CheckFailed));
  tree.add("b", "account pass 1 DEMO-2");
  EXPECT_THAT(tree.plumbcheck({"verify"}), Succeeds());
}

TEST(Verify, CoreProfileRunsOnlyTheCoresAndSaysWhatItLeftOut) {
  covers("EVIDENCE-2", "EVIDENCE-9");
  Tree tree;
  tree.folder.write("share/plumbline/spec/more.md", "### DEMO-2 Title\nIt holds too.");
  tree.add("core", "account pass 1");
  tree.amend({{"depth", "core"}});
  tree.add("host", "account fail 1 DEMO-2; exit 1");
  const auto says_so = testing::AllOf(HasSubstr("No passing check cites DEMO-2"),
                                      HasSubstr("./dev verify --profile standard"));
  const auto ran = tree.plumbcheck({"verify", "--profile", "core"});
  EXPECT_THAT(ran, Succeeds());
  EXPECT_THAT(ran.output, says_so);
  EXPECT_THAT(tree.plumbcheck({"verify"}), ExitsWith(Code::CheckFailed));

  tree.amend({{"lacks", "build it so"}});
  EXPECT_THAT(support::contents(tree.plumbcheck({"verify", "--json"}).json()["report"]), says_so);
  const auto unbuilt = tree.plumbcheck({"verify", "--profile", "standard"});
  EXPECT_THAT(unbuilt, ExitsWith(Code::UnknownName));
  EXPECT_THAT(unbuilt.errors, HasSubstr("build it so"));
}

TEST(Verify, SlowTestRunsOnlyInFullOrWhenNamed) {
  covers("EVIDENCE-2");
  Tree tree;
  tree.add("both", "account pass 1");
  tree.write_script("libexec/two",
                    R"([ "$1" != --gtest_list_tests ] || exec printf 'Quick.\n  A\nSlow.\n  B\n'
exec "${0%/*}/both")");
  tree.amend({{"command", {"libexec/two"}}, {"slow", {"Slow."}}});
  const auto passes = [&](std::vector<std::string> options) {
    options.insert(options.begin(), {"verify", "--json"});
    return to_text(to_list(tree.plumbcheck(options).json()["records"],
                           [](const Json& r) { return r["check"]; }));
  };
  EXPECT_THAT(passes({}), testing::AllOf(HasSubstr("Quick.A"), Not(HasSubstr("Slow.B"))));
  EXPECT_THAT(passes({"--profile", "full"}), HasSubstr("Slow.B"));
  EXPECT_THAT(passes({"--check", "both/Slow.B"}), HasSubstr("Slow.B"));
}

TEST(Verify, UnknownNamesAreRefused) {
  covers("EVIDENCE-1", "EVIDENCE-2");
  expect_error("account pass 1 DEMO-2", "'DEMO-2', which is not in spec/");
  EXPECT_THAT(Tree().plumbcheck({"verify", "flwo"}), ExitsWith(Code::Usage));
}

TEST(Verify, TestThatCheckedNothingIsAnError) {
  covers("EVIDENCE-3");
  expect_error("account pass 0", "checked nothing");
  expect_error("exit 0", "checked nothing");
  expect_error("account pass 1; echo 'SUMMARY: leak' >&2; exit 1", "SUMMARY: leak");
  expect_error("kill -ABRT $$", "signal 6");
  expect_error("echo junk >account.json", "cannot be read");

  Tree tree;
  tree.add("check", "account pass 1");
  EXPECT_THAT(tree.plumbcheck({"verify", "--check", "check/No.Such"}),
              ExitsWith(Code::CheckFailed));
  tree.folder.write("libexec/check", "");
  std::filesystem::permissions(tree.folder / "libexec/check", std::filesystem::perms::owner_all);
  EXPECT_EQ(tree.record_of("check")["outcome"], "error");
}

TEST(Verify, FuzzerThatCheckedNothingIsAnError) {
  covers("EVIDENCE-3");
  Tree tree;
  tree.add("check", fuzzer_log(9, 3), "libfuzzer");
  ASSERT_EQ(tree.record_of("check")["outcome"], "pass");
  expect_error(fuzzer_log(0, 3), "without coverage", "libfuzzer");
  expect_error(fuzzer_log(9, 2), "no new input", "libfuzzer");
}

TEST(Verify, FuzzerWhoseCorpusTookAllItsTimeStillTriesNewInputs) {
  covers("EVIDENCE-3");
  Tree tree;
  tree.add("check",
           R"(case "$*" in *" -runs=4 "*) )" + fuzzer_log(9, 4) + ";; *) " + fuzzer_log(9, 2) +
               ";; esac",
           "libfuzzer");
  const Json record = tree.record_of("check");
  EXPECT_EQ(record["outcome"], "pass");
  EXPECT_EQ(record["cases"], 4);
}

TEST(Verify, ReasonNamesNoFolderOfThisMachine) {
  covers("EVIDENCE-4");
  const support::Folder other;
  Tree tree;
  tree.add("check", "echo \"SUMMARY: (${0%/*}/plumbline/check+0x1) $PLUMBLINE_ACCOUNT/a " +
                        other / "b/c" + " /usr/d\" >&2; exit 1");
  EXPECT_EQ(tree.record_of("check")["reason"],
            "it exited with status 1: SUMMARY: (check+0x1) a b/c /usr/d");
}

TEST(Verify, CanaryThatPassesFailsTheRun) {
  covers("EVIDENCE-3");
  Tree tree;
  tree.add("check", "account pass 1");
  tree.add("canary", "account pass 1", "canary");
  const auto ran = tree.plumbcheck({"verify"});
  EXPECT_THAT(ran, ExitsWith(Code::CheckFailed));
  EXPECT_THAT(ran.output, HasSubstr("no pass in this run can be trusted"));
}

TEST(Verify, FuzzersFindingIsKeptAndFailsOnReplay) {
  covers("EVIDENCE-4");
  Tree tree;
  tree.add("check", "printf bad >finding; exit 1", "libfuzzer");
  const std::string file = tree.record_of("check")["input"]["file"];
  EXPECT_EQ(support::contents(tree.folder / file), "bad");
  tree.add("check", R"(! grep -q bad "$1")", "libfuzzer");
  EXPECT_THAT(tree.plumbcheck({"replay", file}), ExitsWith(Code::CheckFailed));
  EXPECT_THAT(tree.plumbcheck({"replay", "--target", "check", tree.folder.write("other", "good")}),
              Succeeds());
}

TEST(Verify, LongReasonIsCutInTheLedgerAndFuzzerIsNotChargedWithTheRunnersMemory) {
  covers("EVIDENCE-4");
  Tree tree;
  tree.add("long", R"(reason=$(head -c 100000 /dev/zero | tr '\0' x); account fail 1; exit 1)");
  EXPECT_LT(tree.record_of("long")["reason"].get<std::string>().size(), 20'000U);
  tree.add("fuzzer", "case $ASAN_OPTIONS in *hard_rss_limit_mb=*) " + fuzzer_log(5, 9) + ";; esac",
           "libfuzzer");
  EXPECT_EQ(tree.record_of("fuzzer")["outcome"], "pass");
}

}  // namespace
}  // namespace plumbline::evidence
