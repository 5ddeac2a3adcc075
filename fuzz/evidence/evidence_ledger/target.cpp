// Any bytes as a ledger. What is read must be written back whole, and must stay text in a report.
#include "plumbcheck/report/report.h"
#include "support/fuzz.h"

namespace plumbline::evidence {
namespace {

using support::Campaign;

void check(std::string_view bytes) {
  static Campaign campaign("evidence", {"EVIDENCE-5", "EVIDENCE-6", "EVIDENCE-8"});
  const auto ledger = parse_ledger(bytes);
  if (!ledger) {
    const Code code = ledger.error().code;
    Campaign::require(code == Code::LedgerDamaged || code == Code::NewerVersion, "another code");
    campaign.reach(name(code));
    return;
  }
  campaign.reach(ledger->sealed ? "sealed" : "incomplete");
  const std::string written = format_ledger(*ledger);
  const auto again = parse_ledger(written);
  Campaign::require(again && again->sealed && format_ledger(*again) == written,
                    "it was not read back");
  Campaign::require(again->records.size() == ledger->records.size(), "a record was lost");

  static const Requirements requirements = parse_requirements("### DEMO-1 Title\nIt holds.");
  const Summary summary(*ledger, requirements);
  Campaign::require(ledger->sealed || summary.verdict() == "incomplete", "a cut run has a verdict");
  const TakePage check_page = [](const std::string& name, std::string_view page) {
    Campaign::require(!name.contains('/') && name.size() < 256, "a page has a bad name");
    Campaign::require(!page.contains("<script"), "markup came through");
  };
  check_page("index.html", front_page(summary, {}));
  check_page("REPORT.md", markdown_report(summary, {}));
  check_page("junit.xml", junit_report(summary));
  html_pages(summary, {}, check_page);
}

}  // namespace
}  // namespace plumbline::evidence

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  plumbline::evidence::check(plumbline::support::as_text(data, size));
  return 0;
}
