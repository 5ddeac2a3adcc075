// Ledgers, with their values changed and their seals mended. What is read must be written back
// whole, and must stay text in a report.
#include "plumbcheck/report/report.h"
#include "support/fuzz.h"
#include "support/mutator.h"

namespace plumbline::evidence {
namespace {

using support::Campaign;
using support::Mutator;

/// Changes one value somewhere in it, mostly to another of its type.
void change_value(Mutator& mutator, Json& root) {
  static const Json others = *parse_json(
      R"([null, true, 0, -1, 0.5, 1e300, 18446744073709551615, "", "<script>", [], [[1, 2]], {}])");
  Json* value = &root;
  while (value->is_structured() && !value->empty() && !mutator.one_in(12)) {
    value = &*std::next(value->begin(), static_cast<int>(mutator.below(value->size())));
  }
  std::string text = value->is_string() ? value->get<std::string>() : "";
  Mutator::change(text);
  if (value->is_object()) {
    (*value)[text] = mutator.pick(others);
  } else if (value->is_array() && !value->empty()) {
    value->push_back(Json(value->back()));
  } else {
    *value = value->is_string() && !mutator.one_in(4) ? Json(text) : mutator.pick(others);
  }
}

/// The latest short input that was read. Each way to refuse one is an edge, so the corpus fills
/// with ledgers that are damaged already, and no change to those gets any further.
std::string latest_sound;

void change_ledger(Mutator& mutator, std::string& bytes) {
  if (!latest_sound.empty() && mutator.one_in(2)) bytes = latest_sound;
  bytes = bytes.substr(0, bytes.find("\n{\"seal\""));
  if (bytes.ends_with('\n')) bytes.pop_back();
  const auto change_line = [&](std::string& line) {
    Json json = parse_json(line).value_or(Json());
    change_value(mutator, json.contains("measures") && mutator.one_in(2) ? json["measures"] : json);
    line = to_text(json);
  };
  // The header mostly keeps its place.
  const std::size_t kept = mutator.one_in(6) ? 0 : bytes.find('\n') + 1;
  std::string lines = bytes.substr(kept);
  mutator.change(lines, '\n', change_line);
  bytes.replace(kept, std::string::npos, lines);
  const auto records = std::ranges::count(bytes, '\n');
  bytes += '\n';
  if (mutator.one_in(4)) return;
  bytes += to_text({{"seal", {{"records", records}, {"sha256", sha256(bytes)}}}}) + '\n';
}

void check_read_back(const Ledger& ledger) {
  const std::string written = format_ledger(ledger);
  const auto again = parse_ledger(written);
  Campaign::require(again && again->sealed && format_ledger(*again) == written,
                    "it was not read back");
  Campaign::require(again->records.size() == ledger.records.size(), "a record was lost");
}

void check_page(const std::string& name, std::string_view page) {
  Campaign::require(!name.contains('/') && name.size() < 256, "a page has a bad name");
  Campaign::require(!page.contains("<script"), "markup came through");
}

void check(std::string_view bytes) {
  static Campaign campaign("evidence", {"EVIDENCE-5", "EVIDENCE-6", "EVIDENCE-8"});
  const auto ledger = parse_ledger(bytes);
  if (!ledger) {
    const Code code = ledger.error().code;
    Campaign::require(code == Code::LedgerDamaged || code == Code::NewerVersion, "another code");
    campaign.reach(name(code));
    return;
  }
  if (bytes.size() < 800) latest_sound = bytes;
  campaign.reach("past the framing");
  campaign.reach(ledger->sealed ? "sealed" : "incomplete");
  static const Requirements requirements = parse_requirements("### DEMO-1 Title\nIt holds.");
  const Summary summary(*ledger, requirements);
  Campaign::require(ledger->sealed || summary.verdict() == "incomplete", "a cut run has a verdict");
  // Each of these costs several times what reading does, so an input gets one of them.
  const std::size_t use = bytes.size() % 5;
  if (use == 0) check_read_back(*ledger);
  if (use == 1) check_page("index.html", front_page(summary, {}));
  if (use == 2) check_page("REPORT.md", markdown_report(summary, {}));
  if (use == 3) check_page("junit.xml", junit_report(summary));
  if (use == 4) html_pages(summary, {}, check_page);
}

}  // namespace
}  // namespace plumbline::evidence

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t most, unsigned seed) {
  return plumbline::support::Mutator::run(data, size, most, seed,
                                          plumbline::evidence::change_ledger);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  plumbline::evidence::check(plumbline::support::as_text(data, size));
  return 0;
}
