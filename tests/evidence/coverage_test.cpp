// LLVM's tools are scripts here, which print what llvm-cov 19 would.
#include "tree.h"

namespace plumbline::evidence {
namespace {

struct Coverage : testing::Test {
  Coverage() {
    tree.add("check", R"(echo "$LLVM_PROFILE_FILE" >>)" + tree.folder / "counted; account pass 1");
    tree.folder.write("source/impl/demo/core.cpp", "one\ntwo\n");
    tree.folder.write("source/oracles/demo/model.cpp", "one\n");
    const std::vector<std::string> tools = {
        "true", tree.write_script("llvm-cov", "cat " + tree.folder / "export.json")};
    tree.add_strength_check("core", "coverage", tools, {"impl/demo"});
    tree.add_strength_check("other", "lines", tools, {"impl"});
  }

  Json record_of(const std::string& check, const std::string& branches,
                 const std::string& decisions = "", int other_lines = 0) {
    const auto file = [](const std::string& name, int lines) {
      return R"({"filename":")" + name + R"(","summary":{"lines":{"count":100,"covered":)" +
             std::to_string(lines) + "}}";
    };
    tree.folder.write(
        "export.json",
        R"({"data":[{"files":[)" + file("build/../impl/demo/core.cpp", 100) +
            R"(,"segments":[[1,1,5,true,true,false],[9,1,0,true,true,false]],"branches":[)" +
            branches + R"(],"mcdc_records":[)" + decisions + "]}," +
            file("/a/impl/os/file.cpp", other_lines) + "}," + file(last_file, 0) + "}]}]}");
    return tree.record_of(check, {"--check", check});
  }

  Tree tree;
  std::string last_file = "/a/simpl/x.cpp";
};

TEST_F(Coverage, InstantiationsAreMergedByPlace) {
  covers("EVIDENCE-10");
  const std::string only_true = "[1,5,1,6,3,0,0,0,6],[1,10,1,11,1,1,0,0,6]";
  const Json half = record_of("core", only_true);
  EXPECT_EQ(half["outcome"], "fail");
  EXPECT_THAT(half.value("reason", ""), HasSubstr("75.0% of the branches"));
  EXPECT_THAT(half.value("reason", ""), HasSubstr("impl/demo/core.cpp:1:5 is never false"));

  // The third condition ran and went neither way, so it is a constant. That on line 9 never ran.
  const std::string both = only_true + ",[1,5,1,6,0,2,0,0,6],[1,15,1,20,0,0,0,0,6]";
  EXPECT_THAT(record_of("core", both + ",[9,5,9,6,0,0,0,0,4]").value("reason", ""),
              HasSubstr("core.cpp:9:5 is never true"));
  const std::string first = "[1,5,1,20,0,5,[true,false,false]]";
  EXPECT_THAT(record_of("core", both, first).value("reason", ""), HasSubstr("50.0% of MC/DC"));
  const Json whole = record_of("core", both, first + ",[1,5,1,20,0,5,[false,true,false]]");
  EXPECT_EQ(whole["outcome"], "pass");
  EXPECT_EQ(to_text(whole["measures"]["branches"]), R"({"covered":4,"total":4})");
  EXPECT_EQ(whole["measures"]["core_size"], 2);
  EXPECT_THAT(support::contents(tree.folder / "counted"), HasSubstr(".profraw"));
}

TEST_F(Coverage, OfNothingOrOfFailingChecksIsNoPass) {
  covers("EVIDENCE-3", "EVIDENCE-10");
  EXPECT_EQ(record_of("core", "")["outcome"], "error");
  const std::string whole = "[1,5,1,6,3,1,0,0,4]";
  ASSERT_EQ(record_of("core", whole)["outcome"], "pass");
  tree.folder.write("source/impl/demo/unlinked.cpp", "");
  EXPECT_THAT(record_of("core", whole).value("reason", ""),
              HasSubstr("unlinked.cpp was not measured"));
  tree.add("check", "account fail 1; exit 1");
  EXPECT_THAT(record_of("core", whole).value("reason", ""),
              HasSubstr("check/Suite.Test did not pass"));
}

TEST_F(Coverage, LeavesOutTheOptimisedChecksAndIsNotRunInABuildThatLacksCounters) {
  covers("EVIDENCE-10");
  tree.amend({{"lacks", "no counters"}});
  const Json other = record_of("other", "", "", 100);
  EXPECT_EQ(other["outcome"], "not-run");
  EXPECT_EQ(other["reason"], "no counters");
  tree.add("shipped", "account fail 1; exit 1");
  tree.amend({{"optimised", true}});
  EXPECT_EQ(record_of("core", "[1,5,1,6,3,1,0,0,4]")["outcome"], "pass");
}

TEST_F(Coverage, OnlyASourceThatTheCheckNamesMayLackCounters) {
  covers("EVIDENCE-10");
  tree.add_strength_check("named", "lines",
                          {"true", tree.folder / "llvm-cov", "impl/quick/main.cpp"}, {"impl"});
  tree.folder.write("source/impl/quick/main.cpp", "");
  EXPECT_EQ(record_of("named", "", "", 100)["outcome"], "pass");
  EXPECT_EQ(record_of("other", "", "", 100)["reason"], "impl/quick/main.cpp was not measured");
  tree.folder.write("source/impl/quick/rest.cpp", "");
  EXPECT_EQ(record_of("named", "", "", 100)["reason"], "impl/quick/rest.cpp was not measured");
}

TEST_F(Coverage, FileUnderTwoPathsIsAnError) {
  covers("EVIDENCE-10");
  last_file = "build/impl/os/file.cpp";
  const Json twice = record_of("other", "", "", 100);
  EXPECT_EQ(twice["outcome"], "error");
  EXPECT_THAT(twice.value("reason", ""),
              HasSubstr("impl/os/file.cpp was compiled under two paths"));
}

TEST_F(Coverage, HostsBranchThatNoTestTakesNeedsAReason) {
  covers("EVIDENCE-10");
  tree.stamp(
      "components",
      {{"demo", {{"core", Json::array()}, {"hosts", {"impl/demo"}}, {"oracle", "oracles/demo"}}}});
  tree.add_strength_check("hosts", "hosts", {"true", tree.folder / "llvm-cov"}, {"impl/demo"});
  tree.folder.write("source/reasons.json", "[]");
  const std::string half = "[2,2,2,3,3,0,0,0,6]";
  EXPECT_THAT(record_of("hosts", half).value("reason", ""),
              HasSubstr("character 2 is never false"));
  tree.folder.write(
      "source/reasons.json",
      R"([{"file":"impl/demo/core.cpp","from":"two","to":"character 2 is never false","occurrence":1,"why":"It cannot."}])");
  const Json explained = record_of("hosts", half);
  EXPECT_EQ(explained["outcome"], "pass");
  EXPECT_EQ(to_text(explained["measures"]["branches"]), R"({"covered":1,"total":2})");
}

TEST_F(Coverage, CheckBacksOnlyWhatIsCitedByAFunctionThatItRan) {
  covers("EVIDENCE-9");
  tree.stamp("code", {"impl"});
  tree.folder.write("source/impl/demo/core.cpp", R"(namespace demo {
void before() {}
/// DEMO-1
void cited(int a = f({}),
           int b) {
  each([] {});
}
void inside() {
  if (a) b();  // DEMO-1
}
/// DEMO-1
struct Type {
  void member() {}
};
void after() {}
})");
  const std::string lcov =
      "SF:/a/impl/demo/core.cpp\nFN:2,before\nFN:5,cited\nFN:8,inside\nFN:13,member\nFN:15,after\n"
      "SF:/a/simpl/demo/core.cpp\nFN:5,namesake";
  tree.add_strength_check(
      "other", "lines",
      {tree.write_script("llvm-profdata", "cat " + tree.folder / "ran"),
       tree.write_script("llvm-cov", "case $* in *lcov*) echo '" + lcov + "';; *) cat " +
                                         tree.folder / "export.json;; esac")},
      {"impl"});
  tree.add("check", R"(case $LLVM_PROFILE_FILE in *.profraw)
    mkdir -p "${LLVM_PROFILE_FILE%/*}"; : >"$LLVM_PROFILE_FILE";; esac; account pass 1)");
  for (const std::string ran : {"cited", "inside", "member", "before\nafter\nnamesake\ncite"}) {
    tree.folder.write("ran", ran);
    EXPECT_EQ(to_text(record_of("other", "", "", 100)["measures"]["unearned"]),
              ran.contains('\n') ? R"({"check/Suite.Test":["DEMO-1"]})" : "{}");
  }
  EXPECT_EQ(tree.record_of("requirements/demo", {"--profile", "full"})["reason"],
            "no passing check backs these");
  EXPECT_THAT(tree.plumbcheck({"show", "DEMO-1"}).output, HasSubstr("not counted: it ran no code"));
}

TEST_F(Coverage, OutsideTheCoresNineLinesInTenMustRun) {
  covers("EVIDENCE-10");
  EXPECT_EQ(record_of("other", "", "", 90)["outcome"], "pass");
  EXPECT_EQ(record_of("other", "", "", 89)["outcome"], "fail");
}

}  // namespace
}  // namespace plumbline::evidence
