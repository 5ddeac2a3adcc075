#include "plumbcheck/report/report.h"

#include "plumbcheck/ledger/installation.h"
#include "sample_report.h"

namespace plumbline::evidence {
namespace {

using testing::AllOf;
using testing::ContainsRegex;

TEST(Report, SaysHowStrongAndWhatIsMissingFirst) {
  covers("EVIDENCE-8");
  const SampleReport report(ledger_with("t"), "t");
  const std::string page = report.markdown();
  EXPECT_THAT(
      page.substr(0, page.find("## Requirements")),
      AllOf(HasSubstr("| demo | a sample | 6 pass | 1 of 2 | 3k | 99.5% | 99.5% | 1 of 1 |"),
            HasSubstr("| demo | It is t. |"), HasSubstr("Plumbline specifies"),
            HasSubstr("**Weakest.** 1 requirement with no passing check; 1 fuzzer not yet levelled "
                      "off; 1 missed target."),
            HasSubstr("a sample from 900 mutants (small changes to the code) they caught 99.5% "
                      "(199 of 200), leaving out 3 that made a check hang"),
            HasSubstr("No passing check cites DEMO-2."),
            HasSubstr("t: 2 (target at most 1: missed)"), Not(HasSubstr("tried no mutants"))));
}

TEST(Report, SaysWhatARunDidNotMeasureWhereItWouldStand) {
  covers("EVIDENCE-8");
  Ledger ledger = ledger_with("t");
  ledger.header.profile = "standard";
  ledger.records.resize(1);
  ledger.records[0].method = "property";
  const SampleReport report(ledger, "t");
  EXPECT_THAT(report.markdown(), AllOf(HasSubstr("| not run | not run | not run |"),
                                       HasSubstr("| no core | no core | no core |")));
  for (const std::string& page : {report.markdown(), report.page("../index.html")}) {
    EXPECT_THAT(
        page,
        ContainsRegex("This standard run measured no .* tried no mutants.* 20 times fewer cases"));
  }
  ledger.records[0].origin = {.profile = "full"};
  EXPECT_THAT(SampleReport(ledger, "t").markdown(), Not(HasSubstr("fewer cases")));
}

TEST(Report, CallsOnlyAPassingProofProved) {
  covers("EVIDENCE-8", "EVIDENCE-21");
  Ledger ledger = ledger_with("t");
  const SampleReport passed(ledger, "t");
  EXPECT_THAT(passed.markdown(),
              AllOf(HasSubstr("1 statement about small functions, for all inputs."),
                    HasSubstr("| So t | none | none | DEMO-1 | Bad t |")));
  EXPECT_THAT(passed.page("../index.html"), HasSubstr(R"(check-6.html">So t</a>)"));
  EXPECT_THAT(passed.page("requirements.html"), HasSubstr(R"(DEMO-2.html">DEMO-2 Other</a>)"));
  EXPECT_THAT(passed.page("requirement-DEMO-1.html"), HasSubstr("<h2>Proved</h2>"));
  EXPECT_THAT(passed.page("requirement-DEMO-2.html"), Not(HasSubstr("Proved")));

  ASSERT_EQ(ledger.records.back().method, "proof");
  ledger.records.back().outcome = Outcome::Error;
  const SampleReport failed(ledger, "t");
  EXPECT_THAT(failed.markdown(), AllOf(HasSubstr("**Proved.** Nothing"), Not(HasSubstr("So t"))));
  EXPECT_THAT(failed.page("requirement-DEMO-1.html"), Not(HasSubstr("Proved")));
}

TEST(Report, ShowsAFigureBesideItsPeerItsTargetAndItsWorstCase) {
  covers("EVIDENCE-8");
  Ledger ledger = ledger_with("t");
  const auto figure = [](const char* name, double value) {
    return Json{{"name", name},  {"value", value}, {"target", 50},
                {"peer", "sed"}, {"level", 1000},  {"group", "Time"}};
  };
  ledger.records[0].measures = {{"figures", {figure("hard", 62.5), figure("easy", 0.5)}}};
  ledger.records[1].measures = {{"figures", Json::array({figure("fair", 200.0 / 10)})}};
  const SampleReport report(ledger, "t");
  EXPECT_THAT(
      report.markdown(),
      HasSubstr(
          "| easy (best case) | 0.5 | sed: 1000, or 2000 times as much | at most 50: met |\n"
          "| fair | 20 | sed: 1000, or 50 times as much | at most 50: met |\n"
          "| hard (worst case) | 62.5 | sed: 1000, or 16 times as much | at most 50: missed |"));
  // The peer takes the whole width of 158.
  EXPECT_THAT(report.page("benchmarks-demo.html"),
              ContainsRegex("worst case.*width=\"10\".*peer.*width=\"158\".*target\" d=\"M8 "));
}

TEST(Report, PutsTheSurvivorsThatAreGapsFirstAndShowsEachChange) {
  covers("EVIDENCE-8", "EVIDENCE-12");
  Ledger ledger = ledger_with("t");
  const auto survivor = [](const char* to, const char* why) {
    return Json{{"file", "a"},  {"line", 1}, {"kind", "narrowed"},
                {"from", "f("}, {"to", to},  {"why", why}};
  };
  ledger.records[0].measures = {
      {"survivors",
       {survivor("f(", "Spare."), survivor(";", "Not tested: hard."), survivor("g(", "")}}};
  ledger.records.resize(1);
  EXPECT_THAT(SampleReport(ledger, "t").markdown(),
              AllOf(HasSubstr("| a:1 | - f(<br>+ (the statement is dropped) | Not tested: hard. |\n"
                              "| a:1 | - f(<br>+ g( | Not explained. |\n"
                              "| a:1 | - f(<br>+ (narrowed, on a later line) | Spare. |\n"),
                    HasSubstr("come first: 2 of 3.")));
}

TEST(Report, SaysHowManyOfAChecksCasesCountForARequirement) {
  covers("EVIDENCE-8", "EVIDENCE-19");
  const auto page_with = [](const Json& measures) {
    Ledger ledger = ledger_with("t");
    ledger.records.resize(1);
    ledger.records[0].cases = 2000;
    ledger.records[0].measures = measures;
    return SampleReport(ledger, "t").page("requirement-DEMO-1.html");
  };
  EXPECT_THAT(page_with(Json::object()), HasSubstr(">2,000<"));
  EXPECT_THAT(page_with({{"reached", {{"DEMO-1", 7U}}}}), HasSubstr(">7 of 2,000<"));
  EXPECT_THAT(page_with({{"uncounted_costs", Json::array({"DEMO-1"})}}),
              HasSubstr(">not counted:"));
  EXPECT_THAT(page_with({{"problem", "It is wrong."}}), HasSubstr(">1 defect<"));
}

TEST(Report, RendersARequirementAndLinksThoseThatItNames) {
  covers("EVIDENCE-8");
  const SampleReport report(
      ledger_with("t"),
      "t\n\n**A** `b`, as DEMO-2 and UTF-8 [say](x.md) ![so](y.png).\n\n| h |\n|---|\n| c |");
  EXPECT_THAT(report.page("requirement-DEMO-1.html"),
              AllOf(HasSubstr("<strong>A</strong> <code>b</code>, as <a "
                              "href=\"requirement-DEMO-2.html\">DEMO-2</a> and UTF-8 say so."),
                    HasSubstr("<td>c</td>")));
}

TEST(Report, KeepsTextAsText) {
  covers("EVIDENCE-8", "EVIDENCE-22");
  const SampleReport report(hostile_ledger(), markup);
  std::vector<std::string> pages = {report.markdown(), junit_report(report.summary)};
  for (const char* name :
       {"../index.html", "requirement-DEMO-1.html", "source-code+a.cpp.html", "check-7.html"}) {
    pages.push_back(report.page(name));
  }
  for (const std::string& page : pages) EXPECT_THAT(page, HasSubstr("script"));
  for (const os::Path& file : files_in(report.folder / "pages", ".html")) {
    pages.push_back(support::contents(file));
  }
  for (const std::string& page : pages) EXPECT_THAT(page, Not(HasSubstr("<script")));
  EXPECT_THAT(report.markdown(), Not(HasSubstr("[a](b)")));
}

TEST(Report, JunitIsReadByAnXmlParser) {
  covers("EVIDENCE-8");
  Ledger ledger = hostile_ledger();
  ledger.sealed = false;
  const auto ran = support::run({{"python3", "-c", R"(
import sys, xml.etree.ElementTree as xml
root = xml.parse(sys.stdin.buffer).getroot()
print(*(len(list(root.iter(tag))) for tag in ('testcase', 'failure', 'error')),
      sum(int(suite.get('tests')) for suite in root), root.find('.//failure').get('message')[:18]))"}},
                                junit_report(Summary(ledger, {})));
  EXPECT_EQ(ran.output, "8 1 1 8 <script>x</script>\n") << ran;
}

}  // namespace
}  // namespace plumbline::evidence
