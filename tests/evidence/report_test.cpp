#include "plumbcheck/report/report.h"

#include <unistd.h>

#include "tree.h"

namespace plumbline::evidence {
namespace {

const std::string markup = "<script>x</script> [a](b) | \"&\x01\xEF\xBF\xBF";

/// One record of each kind, with `text` wherever a check can put its own.
Ledger ledger_with(const std::string& text) {
  const Json share = {{"covered", 199}, {"total", 200}};
  const Json by = {{"method", text}, {"check", text}, {"seconds", text}};
  const Json survivor = {{"file", text}, {"from", text}, {"to", text}, {"why", text}};
  Ledger ledger{{text, text, false, text, text, "full", 1, {"demo", text}, ""}, {}, true};
  const auto add = [&](const std::string& method, const Json& measures) {
    ledger.records.push_back(
        {text + method, "demo", method, Outcome::Pass, "", {"DEMO-1"}, 1234, 1, 1, measures, text});
  };
  add("fuzz", {{"progress", {{1, 5}, {100, 9}}}});
  add("bench", {{"figures", Json::array({{{"name", text}, {"value", 2}, {"target", 1}}})},
                {"workload", text},
                {"scaling: " + text, {{"10", 1}, {"100", 12}}}});
  add("coverage", {{"branches", share}, {"mcdc", share}, {"lines", share}});
  add("fault", {{"problem", text}, {"rule", text}, {"caught_by", Json::array({by})}});
  add("fault", {{"mutants", share},
                {"population", 900},
                {"timed_out", 3},
                {"survivors", Json::array({survivor})}});
  return ledger;
}

Requirements requirements_with(const std::string& text) {
  return parse_requirements("### DEMO-1 " + text + "\n" + text + "\n### DEMO-2 Other\n");
}

Ledger hostile_ledger() {
  Ledger ledger = ledger_with(markup);
  ledger.records.push_back({markup,
                            markup,
                            "example",
                            Outcome::Fail,
                            markup,
                            {markup},
                            1,
                            1,
                            1,
                            {{markup, markup}},
                            markup,
                            markup,
                            markup});
  return ledger;
}

TEST(Report, SaysHowStrongAndWhatIsMissingFirst) {
  covers("EVIDENCE-8");
  const Ledger ledger = ledger_with("t");
  const std::string page = markdown_report(Summary(ledger, requirements_with("t")));
  EXPECT_THAT(
      page.substr(0, page.find("## Requirements")),
      testing::AllOf(HasSubstr("| demo | 1/2 | 2k | 99.5% | 99.5% | 1/1 |"),
                     HasSubstr("a sample from 900: 99.5% (199 of 200). That includes 3 that hung"),
                     HasSubstr("No passing check cites DEMO-2."),
                     HasSubstr("t: 2 (target at most 1: missed)")));
}

TEST(Report, KeepsTextAsText) {
  covers("EVIDENCE-8");
  const Ledger ledger = hostile_ledger();
  const Summary summary(ledger, requirements_with(markup));
  for (const std::string& page :
       {html_report(summary), markdown_report(summary), junit_report(summary)}) {
    EXPECT_THAT(page, HasSubstr("script"));
    EXPECT_THAT(page, Not(HasSubstr("<script")));
  }
  EXPECT_THAT(markdown_report(summary), Not(HasSubstr("[a](b)")));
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
  EXPECT_EQ(ran.output, "7 1 1 7 <script>x</script>\n") << ran;
}

/// The report allows no script, so another page frames it, and prints what it finds.
constexpr std::string_view inspector = R"(<pre id=found></pre>
<iframe src=plain.html width=1280 height=800></iframe><iframe src=plain.html width=390 height=844></iframe>
<iframe src=hostile.html width=390 height=844></iframe>
<script>onload = () => { for (const {contentDocument: page, width, height} of document.querySelectorAll('iframe')) {
  const all = selector => [...page.querySelectorAll(selector)];
  found.append(JSON.stringify({
    fits: page.documentElement.scrollWidth <= width,
    first_screen: page.querySelector('nav').offsetTop <= height &&
      page.querySelector('table').getBoundingClientRect().right <= width,
    plots: all('svg .data').filter(line => line.getBBox().width > 50).length,
    broken_links: all('a').filter(a => !page.getElementById(a.hash.slice(1))).length,
    active: all('script, [src]').length,
    as_text: page.body.innerText.includes('<script>x')}), '\n');
}};</script>)";

TEST(Report, InABrowserFitsADesktopAndAPhone) {
  covers("EVIDENCE-8");
  if (!support::run({{"sh", "-c", "command -v chromium"}}).exit.succeeded()) {
    GTEST_SKIP() << "it needs Chromium";
  }
  support::Folder folder;
  const Ledger plain = ledger_with("Plain words");
  const Ledger hostile = hostile_ledger();
  folder.write("plain.html", html_report(Summary(plain, requirements_with("Plain words"))));
  folder.write("hostile.html", html_report(Summary(hostile, requirements_with(markup))));
  std::vector<std::string> command = {"chromium",
                                      "--headless",
                                      "--disable-gpu",
                                      "--disable-quic",
                                      "--no-first-run",
                                      "--disable-background-networking",
                                      "--disable-component-update",
                                      "--disable-sync",
                                      "--allow-file-access-from-files",
                                      "--user-data-dir=" + folder / "profile",
                                      "--dump-dom",
                                      "file://" + folder.write("inspector.html", inspector)};
  if (::geteuid() == 0) {
    command.emplace_back("--no-sandbox");  // It will not start as root otherwise.
  }
  const auto ran = support::run({command, {{"HOME", folder.path()}}});
  const std::string good =
      R"({"fits":true,"first_screen":true,"plots":2,"broken_links":0,"active":0,"as_text":false})"
      "\n";
  EXPECT_THAT(ran.output, HasSubstr(good + good + R"({"fits":true,)")) << ran;
  EXPECT_THAT(ran.output, HasSubstr(R"("plots":2,"broken_links":0,"active":0,"as_text":true})"));
}

}  // namespace
}  // namespace plumbline::evidence
