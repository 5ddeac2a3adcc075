// Planted defects, on a core that is a text and checks that search it.
#include "mutant_trial.h"

namespace plumbline::evidence {
namespace {

constexpr std::string_view core = "int f() {\n  return a == b;\n}\n";

struct Planting : testing::Test {
  Planting() {
    tree.folder.write("source/impl/demo/core.cpp", core);
    tree.build_with("! grep -q broken impl/demo/core.cpp || { echo 'x: error: no'; exit 1; }");
    tree.add("blind", fuzzer_log(9, 3), "libfuzzer");
    tree.add_strength_check("demo_faults", "faults", {"rebuild"}, {"faults"});
    fail_on("!=");
  }

  void TearDown() override {
    EXPECT_EQ(support::contents(tree.folder / "source/impl/demo/core.cpp"), core);
  }

  void fail_on(const std::string& pattern) {
    tree.add("check", "if grep -q '" + pattern +
                          "' $PLUMBLINE_SOURCE/impl/demo/core.cpp; then account fail 4; exit 1; "
                          "fi; account pass 9");
  }

  void add_patch(const std::string& name, const std::string& from, const std::string& to) {
    tree.folder.write("source/faults/" + name + ".patch",
                      "Problem: It is wrong.\nBreaks: DEMO-1\nRule: Be right.\n\n--- "
                      "a/impl/demo/core.cpp\n+++ b/impl/demo/core.cpp\n"
                      "@@ -1,3 +1,3 @@\n int f() {\n-  return " +
                          from + ";\n+  return " + to + ";\n }\n");
  }

  Tree tree;
};

TEST_F(Planting, OnlyADefectThatBuildsAndIsCaughtPasses) {
  covers("EVIDENCE-11");
  add_patch("a-caught", "a == b", "a != b");
  add_patch("b-missed", "a == b", "true");
  add_patch("c-stale", "a < b", "a != b");
  add_patch("d-broken", "a == b", "a != broken");
  tree.folder.write("source/faults/e-bare.patch", "--- a\n");
  EXPECT_THAT(tree.plumbcheck({"verify"}), support::Succeeds());

  // One copy, so that each defect must have been taken out before the next.
  const Json all =
      tree.plumbcheck({"verify", "--profile", "full", "--jobs", "1", "--json"}).json()["records"];
  ASSERT_EQ(all.size(), 8U);
  EXPECT_EQ(all[3]["outcome"], "pass");
  EXPECT_EQ(all[3]["requirements"][0], "DEMO-1");
  EXPECT_THAT(
      to_text(all[3]["measures"]),
      testing::AllOf(
          HasSubstr(
              R"("caught_by":[{"method":"example","check":"check/Suite.Test","reason":"","cases":4,)"),
          HasSubstr(R"("missed_by":["fuzz"])")));
  const auto verdict = [&](std::size_t i) {
    return to_text(all[i]["outcome"]) + all[i].value("reason", "");
  };
  EXPECT_EQ(verdict(4), R"("fail"no check caught it)");
  EXPECT_EQ(verdict(5), R"("error"faults/c-stale.patch no longer applies)");
  EXPECT_THAT(verdict(6), testing::MatchesRegex(R"("error"it does not compile.*x: error: no)"));
  EXPECT_THAT(verdict(7), testing::StartsWith(R"("error"the patch must start with)"));
}

TEST_F(Planting, CheckThatFailsAnywayCatchesNothing) {
  covers("EVIDENCE-11");
  add_patch("caught", "a == b", "a != b");
  fail_on("return");
  const Json record = tree.record_of("demo_faults", {"--check", "demo_faults"});
  EXPECT_EQ(record["outcome"], "error");
  EXPECT_THAT(record.value("reason", ""), HasSubstr("with nothing planted"));
}

TEST_F(Planting, CrashIsACatchButOtherErrorsAreNot) {
  covers("EVIDENCE-11");
  add_patch("caught", "a == b", "a != b");
  const auto outcome_if = [&](const std::string& planted) {
    tree.add("check", "! grep -q != $PLUMBLINE_SOURCE/impl/demo/core.cpp || " + planted +
                          "; account pass 1");
    return tree.record_of("demo_faults", {"--check", "demo_faults"})["outcome"];
  };
  EXPECT_EQ(outcome_if("kill -ABRT $$"), "pass");
  EXPECT_EQ(outcome_if("kill -KILL $$"), "fail");
  EXPECT_EQ(outcome_if("exit 0"), "fail");
}

TEST_F(Planting, SourceThatChangedSinceTheBuildIsRefused) {
  covers("EVIDENCE-11");
  add_patch("caught", "a == b", "a != b");
  tree.folder.write("source/code/a.cpp", "int b;");
  EXPECT_THAT(tree.record_of("demo_faults", {"--check", "demo_faults"}).value("reason", ""),
              HasSubstr("changed since it was built"));
}

TEST_F(Planting, MutantsPassIfEnoughAreCaughtAndEachSurvivorIsExplained) {
  covers("EVIDENCE-12");
  MutantTrial trial;
  trial.tree.folder.write(
      "source/survivors.json",
      R"([{"file":"impl/demo/core.cpp","from":"++a0;","to":";","occurrence":1,"why":"Spare."}])");
  EXPECT_THAT(trial.record_for(19, trial.all_matter, "[1-9]*) no;;").value("reason", ""),
              HasSubstr("94.7% of the cores' were caught"));
  const Json enough = trial.record_for(20, trial.all_matter, "[1-9]*) no;;");
  EXPECT_EQ(enough["outcome"], "pass");
  EXPECT_EQ(to_text(enough["measures"]["mutants"]), R"({"covered":19,"total":20,"population":20})");
  EXPECT_EQ(enough["measures"]["survivors"][0]["why"], "Spare.");
  EXPECT_THAT(trial.record_for(20, trial.all_matter, "0|[2-9]*|1?) no;;").value("reason", ""),
              HasSubstr("does not explain: 1"));
  const Json sample =
      trial.record_for(20, trial.all_matter, "[0-9]*) no;;", {"--mutants", "3"})["measures"];
  EXPECT_EQ(to_text(sample["mutants"]), R"({"covered":3,"total":3,"population":20})");
}

TEST_F(Planting, EditToTheCheckoutDuringTheRunDoesNotReachTheMutants) {
  covers("EVIDENCE-12");
  MutantTrial trial;
  const std::string source = trial.tree.folder / "source";
  trial.tree.build_with("echo cut >" + source + "/survivors.json; touch " + source +
                        "/impl/demo/new.cpp");
  const Json record = trial.record_for(1, trial.all_matter, "0) no;;");
  ASSERT_EQ(support::contents(source + "/survivors.json"), "cut\n");
  EXPECT_EQ(record["outcome"], "pass") << record.value("reason", "");
}

TEST_F(Planting, MutantsThatHangOrDoNotBuildAreNoCatches) {
  covers("EVIDENCE-12");
  MutantTrial trial;
  trial.tree.build_with(
      R"(! grep -q 'else ++a2' impl/demo/core.cpp || { echo "impl/demo/core.cpp:4:1: error: no"; exit 1; })");
  const Json measures = trial.record_for(3, trial.all_matter, "0) no;; 1) sleep 600;;")["measures"];
  EXPECT_EQ(to_text(measures["mutants"]), R"({"covered":1,"total":1,"population":2})");
  EXPECT_EQ(measures["timed_out"], 1);
  EXPECT_EQ(measures["not_compiled"], 1);
}

TEST_F(Planting, WithoutTheSourceItIsNotRun) {
  covers("EVIDENCE-11");
  tree.stamp("source", tree.folder / "gone");
  EXPECT_EQ(tree.record_of("demo_faults", {"--profile", "full"})["outcome"], "not-run");
}

}  // namespace
}  // namespace plumbline::evidence
