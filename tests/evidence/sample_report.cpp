#include "sample_report.h"

namespace plumbline::evidence {

Ledger ledger_with(const std::string& text) {
  const Json share = {{"covered", 199}, {"total", 200}};
  const Json by = {{"method", text}, {"check", text}, {"seconds", text}};
  const Json survivor = {{"file", text}, {"from", text}, {"to", text}, {"why", text}};
  const Json figure = {
      {"name", text}, {"value", 2}, {"target", 1}, {"peer", text}, {"group", text}};
  Ledger ledger{{text, text, false, text, text, "full", 1, {"demo", text}, ""}, {}, true};
  const auto add = [&](const std::string& method, const Json& measures) {
    ledger.records.push_back(
        {text + method, "demo", method, Outcome::Pass, "", {"DEMO-1"}, 1234, 1, 1, measures, text});
    ledger.records.back().places = {{"tests/a_test.cpp", 2}, {text, 1}};
  };
  add("fuzz", {{"progress", {{1, 5}, {100, 9}}}});
  add("bench", {{"figures", Json::array({figure})},
                {"workload", text},
                {"scaling: " + text, {{"10", 1}, {"100", 12}}}});
  add("coverage", {{"branches", share}, {"mcdc", share}, {"lines", share}});
  add("fault", {{"problem", text}, {"rule", text}, {"caught_by", Json::array({by})}});
  add("fault", {{"mutants", share},
                {"population", 900},
                {"timed_out", 3},
                {"survivors", Json::array({survivor})}});
  add("proof", {{"proved", "So " + text},
                {"trusted", text},
                {"planted", Json::array({{{"defect", "Bad " + text}}})}});
  return ledger;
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

SampleReport::SampleReport(Ledger run, const std::string& text)
    : ledger(std::move(run)),
      summary(ledger,
              parse_requirements("### DEMO-1 " + text + "\n" + text + "\n### DEMO-2 Other\n")) {
  folder.write("source/code/a.cpp",
               "int before;\n\n/// DEMO-1\nint answer() {\n  return 42;  // " + text + "\n}\n");
  folder.write("source/tests/a_test.cpp", "\nTEST(A, B) {\n  EXPECT_EQ(answer(), 42);\n}\n");
  sources.root = folder / "source";
  sources.code = must(find_citations(*sources.root, {"code"}));
  sources.cores = {"demo"};
  sources.manual["demo"] = parse_manual_page(
      {"# demo: a sample", "", text, "## Limits", "", "It is", text + ".", "", "More."});
  folder.write("index.html", front_page(summary, sources));
  html_pages(summary, sources, [&](const std::string& name, std::string_view html) {
    folder.write("pages/" + name, html);
  });
}

std::string SampleReport::page(const std::string& name) const {
  return support::contents(folder / ("pages/" + name));
}

}  // namespace plumbline::evidence
