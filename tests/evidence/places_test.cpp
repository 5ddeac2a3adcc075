// From a requirement to its code, its model and its checks (EVIDENCE-22).
#include "plumbcheck/report/excerpt.h"
#include "support/crash.h"
#include "tree.h"

namespace plumbline::evidence {
namespace {

using testing::AllOf;

struct Places : testing::Test {
  Places() {
    tree.stamp("code", {"impl"});
    tree.folder.write("source/impl/demo/a.cpp", "int before;\n\n/// DEMO-1\nint answer();\n");
    tree.folder.write("source/oracles/demo/model.cpp", "// A model of DEMO-1.\nint modelled();\n");
    tree.folder.write("source/tests/a.cpp", "\nTEST(Suite, Test) {\n  EXPECT_TRUE(it);\n}\n");
    tree.add("check", R"(account pass 1
sed -i 's|^{|{"places":[{"file":"tests/a.cpp","line":2}],|' account.json)");
  }

  /// All of the pages, one after another.
  std::string report_of(const std::string& ledger) const {
    std::filesystem::remove_all(tree.folder / "out");
    EXPECT_THAT(tree.plumbcheck({"report", ledger, "--out", "out"}), Succeeds());
    return support::run({{"sh", "-c", "cat out/index.html out/pages/*"}, {}, tree.folder.path()})
        .output;
  }

  Tree tree;
};

TEST_F(Places, ShowPrintsEachAsPathAndLine) {
  covers("EVIDENCE-7", "EVIDENCE-22");
  ASSERT_THAT(tree.plumbcheck({"verify"}), Succeeds());
  EXPECT_THAT(tree.plumbcheck({"show", "DEMO-1"}).output,
              AllOf(HasSubstr("Text:  spec/demo.md:3\nCode:  impl/demo/a.cpp:3\n"
                              "Model: oracles/demo/model.cpp:1\n"),
                    testing::ContainsRegex("source tests/a.cpp:2\n +result [^\n]*jsonl:3\n")));
  EXPECT_EQ(to_text(tree.plumbcheck({"show", "DEMO-1", "--json"}).json()["code"]),
            R"([{"file":"impl/demo/a.cpp","line":3}])");
}

TEST_F(Places, RequirementThatNoCodeCitesFailsTheRun) {
  covers("EVIDENCE-22");
  tree.folder.write("source/impl/demo/a.cpp", "// DEMO-10, XDEMO-1\nauto id = \"DEMO-1\";\n");
  const auto ran = tree.plumbcheck({"verify"});
  EXPECT_THAT(ran, ExitsWith(Code::CheckFailed));
  EXPECT_THAT(ran.output, HasSubstr("fail: requirements/demo/code [DEMO-1]\n  no code cites"));
  EXPECT_THAT(tree.plumbcheck({"verify", "--check", "check"}), Succeeds());
}

TEST_F(Places, ReportSaysWhatItCannotShow) {
  covers("EVIDENCE-22");
  const std::string ledger = tree.ledger_of();
  const auto shows_lines = AllOf(HasSubstr("int answer();"), HasSubstr("int modelled();"),
                                 HasSubstr("EXPECT_TRUE(it);"));
  EXPECT_THAT(report_of(ledger),
              AllOf(shows_lines, Not(HasSubstr("stale")), Not(HasSubstr("not at hand")),
                    HasSubstr("does not say where this check")));
  tree.folder.write("source/code/a.cpp", "int changed;");
  EXPECT_THAT(report_of(ledger), AllOf(shows_lines, HasSubstr("may not be those that ran")));
  EXPECT_THAT(support::contents(tree.folder / "out/index.html"),
              HasSubstr(R"(stale.html">2 stale)"));
  EXPECT_THAT(support::contents(tree.folder / "out/pages/stale.html"),
              testing::ContainsRegex("check/Suite.Test</a>.*code has changed"));
  tree.folder.write("source/tests/a.cpp", "// Only one line.\n");
  EXPECT_THAT(report_of(ledger), HasSubstr("has no such line"));
  std::filesystem::remove_all(tree.folder / "source");
  EXPECT_THAT(report_of(ledger), AllOf(HasSubstr("It holds."), HasSubstr("tests/a.cpp:2"),
                                       HasSubstr("The source is not at hand")));
}

TEST_F(Places, PageOfACheckHasTheHelpersThatAssertForItWhateverPathItGave) {
  covers("EVIDENCE-22");
  tree.folder.write("source/tests/a.cpp", R"(#include "b/b.h"
TEST(Suite, Test) { for_all(law); }
std::string law() {
  return Far().judge();
}
void unused() {
  EXPECT_TRUE(never);
})");
  tree.folder.write("source/tests/b/b.h", "struct Far {\n  void judge() { require(far); }\n};\n");
  tree.add("check", R"(account pass 1
sed -i 's|^{|{"places":[{"file":"tests/b/../a.cpp","line":2}],|' account.json)");
  std::ignore = report_of(tree.ledger_of());
  EXPECT_THAT(support::contents(tree.folder / "out/pages/check-2.html"),
              AllOf(HasSubstr("for_all(law)"), testing::ContainsRegex("<strong>[^\n]*require.far"),
                    Not(HasSubstr("never"))));
}

TEST_F(Places, ReportThatIsWrittenOverAnotherAndKilledIsTheOldOneOrTheNew) {
  covers("EVIDENCE-8");
  const std::string old = tree.ledger_of();
  tree.add("another", "account pass 1");
  const std::string now = tree.ledger_of();
  const auto files = [&] {
    return support::run(
               {{"sh", "-c", "find out -type f | sort | xargs cat"}, {}, tree.folder.path()})
        .output;
  };
  std::set<std::string> whole;
  for (const std::string& ledger : {now, old}) {
    ASSERT_THAT(tree.plumbcheck({"report", ledger, "--out", "out"}), Succeeds());
    whole.insert(files());
  }
  ASSERT_EQ(whole.size(), 2U);
  const os::Command write{
      {tree.folder / "bin/plumbcheck", "report", now, "--out", "out"}, {}, tree.folder.path()};
  const std::size_t stride = support::by_profile(5, 2, 1);
  for (std::size_t call = 1; support::crash::kill_before_call(write, call); call += stride) {
    ASSERT_TRUE(whole.contains(files())) << call;
    ASSERT_THAT(tree.plumbcheck({"report", old, "--out", "out"}), Succeeds());
  }
}

TEST_F(Places, ReportLeavesOtherFilesInItsFolderAlone) {
  covers("EVIDENCE-8");
  const std::vector<std::string> write = {"report", tree.ledger_of(), "--out", "out"};
  ASSERT_THAT(tree.plumbcheck(write), Succeeds());
  const std::string notes = tree.folder.write("out/notes.txt", "mine");
  EXPECT_THAT(tree.plumbcheck(write), Succeeds());
  EXPECT_EQ(support::contents(notes), "mine");
  const std::string page = tree.folder.write("out/pages/mine.html", "<!doctype html><p>mine");
  EXPECT_THAT(tree.plumbcheck(write), ExitsWith(Code::Io));
  EXPECT_TRUE(std::filesystem::exists(page));
}

TEST(Place, OfALedgerCannotBringInAnotherFile) {
  covers("EVIDENCE-22");
  support::Folder folder;
  const Sources sources{folder / "source"};
  for (const std::string file :
       {"outside.h", "source/.hidden/a.h", "source/notes.txt", "source/a.h"}) {
    folder.write(file, "words");
  }
  EXPECT_EQ(sources.read("a.h"), Lines{"words"});
  for (const std::string& file : std::vector<std::string>{"../outside.h",
                                                          folder / "outside.h",
                                                          ".hidden/a.h",
                                                          "notes.txt",
                                                          {"notes.txt\0.h", 12},
                                                          "gone.h",
                                                          ""}) {
    EXPECT_EQ(sources.read(file), std::nullopt) << file;
  }
}

TEST(Place, IsCitedOnlyInACommentAndOutsideQuotes) {
  covers("EVIDENCE-22");
  EXPECT_THAT(ids_cited_in("f('\"');  // AB-1, (CD-22) and \"EF-3\""),
              ElementsAre("AB-1", "CD-22"));
  EXPECT_THAT(ids_cited_in("g(\"\\\" // AB-1\", CD-2);"), testing::IsEmpty());
}

TEST(Place, ShowsTheCommentAndTheWholeOfWhatItIsAbout) {
  covers("EVIDENCE-22");
  const Lines lines = {
      "int a;",      "",         "/// Why,",   "/// DEMO-1", "int f(int a,", "      int b) {",
      "  if (a) {",  "    g();", "  } else {", "    h();",   "  }",          "",
      "  // DEMO-2", "  i();",   "  j();",     "}",          "int b;"};
  const auto ends = [](Extent extent) { return std::vector{extent.begin, extent.end}; };
  EXPECT_THAT(ends(cited_extent(lines, 3)), ElementsAre(2, 16));
  EXPECT_THAT(ends(cited_extent(lines, 6)), ElementsAre(6, 11));
  EXPECT_THAT(ends(cited_extent(lines, 12)), ElementsAre(12, 15));
  EXPECT_THAT(ends(enclosing_extent(lines, 9)), ElementsAre(2, 16));
  EXPECT_THAT(ends(cited_extent({"// DEMO-1"}, 0)), ElementsAre(0, 1));
}

}  // namespace
}  // namespace plumbline::evidence
