#include <fmt/format.h>

#include "plumbcheck/report/html.h"
#include "plumbcheck/report/report.h"

namespace plumbline::evidence {
namespace {

std::string test_case(const Record& record) {
  constexpr std::array<std::string_view, 4> tags = {"", "failure", "error", "skipped"};
  const std::string xml = fmt::format(R"(<testcase classname="{}.{}" name="{}" time="{:.3f}")",
                                      escape_markup(record.component), record.method,
                                      escape_markup(record.check), record.seconds);
  if (record.has_passed()) return xml + "/>\n";
  return fmt::format(
      "{0}><{1} message=\"{2}\">{3}</{1}></testcase>\n", xml,
      tags[std::to_underlying(record.is_excused() || !record.stale.empty() ? Outcome::NotRun
                                                                           : record.outcome)],
      escape_markup((record.is_excused() ? "expected failure: " : "") + record.gist()),
      escape_markup(describe_trouble(record) + "\n" + record.input_text));
}

}  // namespace

std::string junit_report(const Summary& summary) {
  // A CI server must not take a run that was cut short for a pass.
  const Record unsealed{"seal", "ledger", "example", Outcome::Error,
                        "the run was stopped, or the file was cut"};
  std::map<std::string, std::vector<const Record*>> suites;
  for (const Record* record : summary.records) suites[record->component].push_back(record);
  if (!summary.ledger.sealed) suites[unsealed.component].push_back(&unsealed);

  std::string xml = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"plumbline\">\n";
  for (const auto& [component, records] : suites) {
    Tally tally;
    double seconds = 0;
    std::string cases;
    for (const Record* record : records) {
      tally.add(*record);
      seconds += record->seconds;
      cases += test_case(*record);
    }
    xml += fmt::format(
        R"(<testsuite name="{}" tests="{}" failures="{}" errors="{}" skipped="{}" time="{:.3f}">)"
        "\n{}</testsuite>\n",
        escape_markup(component), records.size(), tally[Outcome::Fail], tally[Outcome::Error],
        tally[Outcome::NotRun] + tally.excused(), seconds, cases);
  }
  return xml + "</testsuites>\n";
}

}  // namespace plumbline::evidence
