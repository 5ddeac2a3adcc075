// Planted defects, on a core that is a text and checks that search it.
#include "tree.h"

namespace plumbline::evidence {
namespace {

constexpr std::string_view core = "int f() {\n  return a == b;\n}\n";

struct Planting : testing::Test {
  Planting() {
    tree.folder.write("source/impl/demo/core.cpp", core);
    tree.build_with("! grep -q broken impl/demo/core.cpp || { echo 'x: error: no'; exit 1; }");
    tree.add("blind", fuzzer_log(9, 3), "libfuzzer");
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

  void declare(const std::string& name) {
    tree.add_strength_check("demo_faults/" + name, "faults", {"rebuild"},
                            {"faults/" + name + ".patch"});
  }

  void add_patch(const std::string& name, const std::string& from, const std::string& to) {
    declare(name);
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
  declare("e-bare");
  EXPECT_THAT(tree.plumbcheck({"verify"}), Succeeds());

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

TEST_F(Planting, FuzzerIsTimedFromAnEmptyCorpusAndMustFindItInThreeRunsOfFive) {
  covers("EVIDENCE-11");
  add_patch("caught", "a == b", "a != b");
  tree.folder.write("share/plumbline/fuzz/alone/corpus/input", "");
  const auto found_if_seed = [&](const std::string& test) {
    tree.add("alone",
             "if grep -q != $PLUMBLINE_SOURCE/impl/demo/core.cpp && { [ -e corpus/input ] || [ "
             "$PLUMBLINE_SEED " +
                 test + " ]; }; then account fail 1; exit 1; fi; " + fuzzer_log(9, 3),
             "libfuzzer");
    tree.amend({{"depth", "core"}});
    return tree.record_of("demo_faults", {"--check", "demo_faults", "--seed", "1"})["measures"];
  };
  const Json thrice = found_if_seed("-gt 2");
  EXPECT_TRUE(thrice.at("found_alone").is_number()) << thrice;
  EXPECT_EQ(thrice.value("found_alone_by", ""), "alone");
  EXPECT_TRUE(found_if_seed("-lt 3").at("found_alone").is_null());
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

TEST_F(Planting, WithoutTheSourceItIsNotRun) {
  covers("EVIDENCE-11");
  declare("any");
  tree.stamp("source", tree.folder / "gone");
  EXPECT_EQ(tree.record_of("demo_faults", {"--profile", "full"})["outcome"], "not-run");
}

}  // namespace
}  // namespace plumbline::evidence
