// Planted defects and mutants, on a core that is a text and checks that search it.
#include "plumbcheck/strength/mutants.h"
#include "tree.h"

namespace plumbline::evidence {
namespace {

constexpr std::string_view core = "int f() {\n  return a == b;\n}\n";

struct Planting : testing::Test {
  Planting() {
    tree.folder.write("source/impl/demo/core.cpp", core);
    tree.write_script("source/rebuild",
                      "! grep -q broken impl/demo/core.cpp || { echo 'x: error: no'; exit 1; }\n"
                      "mkdir -p build/libexec; cp " +
                          tree.folder / "libexec/$1 build/libexec");
    tree.add("blind", fuzzer_log(9, 3), "libfuzzer");
    tree.add_strength_check("demo_faults", "faults", {"rebuild"}, {"faults"});
    tree.add_strength_check("mutants", "mutants", {"rebuild"}, {"survivors.json"});
    tree.folder.write("source/survivors.json", "[]");
    fail_on("!=");
  }

  void TearDown() override {
    EXPECT_EQ(support::contents(tree.folder / "source/impl/demo/core.cpp"), text);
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

  Json mutants(const std::string& source, const std::string& count) {
    tree.folder.write("source/impl/demo/core.cpp", text = source);
    return tree.record_of("mutants", {"--mutants", count});
  }

  Tree tree;
  std::string text{core};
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
  covers("EVIDENCE-11", "EVIDENCE-12");
  add_patch("caught", "a == b", "a != b");
  fail_on("return");
  for (const Json& record :
       {tree.record_of("demo_faults", {"--check", "demo_faults"}), mutants(text, "1")}) {
    EXPECT_EQ(record["outcome"], "error");
    EXPECT_THAT(record.value("reason", ""), HasSubstr("with nothing planted"));
  }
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

TEST_F(Planting, EditToTheCheckoutDuringTheRunDoesNotReachTheMutants) {
  covers("EVIDENCE-12");
  add_patch("caught", "a == b", "a != b");
  const std::string source = tree.folder / "source";
  tree.write_script("source/rebuild", "echo cut >" + source + "/survivors.json; touch " + source +
                                          "/impl/demo/new.cpp; mkdir -p build/libexec; cp " +
                                          tree.folder / "libexec/$1 build/libexec");
  const Json record = tree.record_of("mutants", {"--profile", "full", "--mutants", "1"});
  ASSERT_EQ(support::contents(source + "/survivors.json"), "cut\n");
  EXPECT_EQ(record["outcome"], "pass") << record.value("reason", "");
}

TEST_F(Planting, WithoutTheSourceItIsNotRun) {
  covers("EVIDENCE-11");
  tree.stamp("source", tree.folder / "gone");
  EXPECT_EQ(tree.record_of("demo_faults", {"--profile", "full"})["outcome"], "not-run");
}

TEST_F(Planting, MutantsPassIfEnoughAreCaughtAndEachSurvivorIsExplained) {
  covers("EVIDENCE-12");
  std::string source = "int x = y + 1;\n";
  for (int i = 0; i < 18; ++i) source += "bool b = a == b;\n";
  tree.folder.write(
      "source/survivors.json",
      R"([{"file":"impl/demo/core.cpp","from":"int x = y + 1;","to":"int x = y;","occurrence":1,"why":"Spare."}])");
  EXPECT_THAT(mutants(source, "50").value("reason", ""), HasSubstr("94.7% were caught"));
  source += "bool b = a == b;\n";
  const Json enough = mutants(source, "50");
  EXPECT_EQ(enough["outcome"], "pass");
  EXPECT_EQ(enough["measures"]["survivors"][0]["why"], "Spare.");
  source += "int x = y + 1;\n";
  EXPECT_THAT(mutants(source, "50").value("reason", ""), HasSubstr("does not explain: 1"));
}

TEST_F(Planting, MutantsThatHangOrDoNotBuildAreNoCatches) {
  covers("EVIDENCE-12");
  tree.write_script("source/rebuild",
                    "! grep -q 'a != 1' impl/demo/core.cpp && mkdir -p build/libexec && cp " +
                        tree.folder / "libexec/$1 build/libexec");
  tree.add("blind",
           "! grep -q 'a != 2' $PLUMBLINE_SOURCE/impl/demo/core.cpp || { echo 'SUMMARY: libFuzzer: "
           "timeout' >&2; exit 70; }; " +
               fuzzer_log(9, 3),
           "libfuzzer");
  fail_on("a != 3");
  const Json measures =
      mutants("bool b = a == 1;\nbool c = a == 2;\nbool d = a == 3;\n", "3")["measures"];
  EXPECT_THAT(to_text(measures),
              HasSubstr(R"({"covered":1,"total":1},"timed_out":1,"not_compiled":1,)"));

  std::string source = "bool d = a == 3;\n";
  for (int i = 0; i < 12; ++i) source += "bool b = a == 1;\n";
  EXPECT_THAT(mutants(source, "13").value("reason", ""), HasSubstr("could not be built"));
}

std::vector<std::string> changes_in(const std::string& line) {
  std::vector<std::string> changes;
  for (const Mutant& mutant : mutants_of("f", "void f() {\n  " + line + "\n}\n")) {
    changes.push_back(mutant.to);
  }
  return changes;
}

TEST(Mutants, AreOfCodeAndOfFourKinds) {
  covers("EVIDENCE-12");
  EXPECT_THAT(changes_in("if (a < f(b)) return;"),
              ElementsAre("if (a >= f(b)) return;", "if (a <= f(b)) return;",
                          "if (!(a < f(b))) return;", ";"));
  EXPECT_THAT(changes_in("if (auto r = f(); !r) {"), ElementsAre("if (auto r = f(); !(!r)) {"));
  EXPECT_THAT(changes_in("x.y = z + 16 - 1;  // a == b"),
              ElementsAre("x.y = z + 16;  // a == b", ";"));
  EXPECT_THAT(changes_in("list.push_back(1'000);"), ElementsAre(";"));
  for (const char* inert :
       {"std::vector<int> v(3);", R"(return "a \" == b";)", "if (auto r = f()) {",
        "static_assert(a == b);", "T(T&&) = default;", "f(a,"}) {
    EXPECT_THAT(changes_in(inert), IsEmpty()) << inert;
  }
  const std::string twice = "{\n  ++a;\n  ++a;\n}\n";
  EXPECT_THAT(mutants_of("f", twice).at(1).applied_to(twice),
              testing::EndsWith("{\n  ++a;\n  ;\n}\n"));
}

TEST(Mutants, SampleFollowsTheSeed) {
  covers("EVIDENCE-12");
  const auto order = [](std::uint32_t seed) {
    std::vector<Mutant> mutants = mutants_of("f", "a < b\nc < d\ne < f\ne < f\ng < h\n");
    shuffle(mutants, seed);
    std::string lines;
    for (const Mutant& mutant : mutants) lines += std::to_string(mutant.line);
    return lines;
  };
  EXPECT_EQ(order(1).size(), 10U);
  EXPECT_EQ(order(1), order(1));
  EXPECT_NE(order(1), order(2));
}

}  // namespace
}  // namespace plumbline::evidence
