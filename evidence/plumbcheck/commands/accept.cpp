// `plumbcheck accept` (EVIDENCE-15).
#include <fmt/format.h>

#include "plumbcheck/commands/commands.h"
#include "plumbcheck/report/report.h"
#include "plumbcheck/report/write.h"
#include "plumbcheck/run/reuse.h"
#include "plumbcheck/strength/mutation_score.h"
#include "plumbline/internal/text.h"

namespace plumbline::evidence {
namespace {

bool is_slow(const Record& record, const Installation& installation) {
  const Program* program = installation.program(record.check);
  return program != nullptr && program->depth_of(record.check) == Depth::Full;
}

/// The run, with each slow record that only the accepted ledger has. Accepting a quick run then
/// loses no evidence. Each slow record that is stale says so.
Result<Ledger> with_slow_records(Ledger run, const os::Path& accepted,
                                 const Installation& installation, const CurrentDigests& today) {
  const auto earlier = std::filesystem::exists(accepted) ? read_sealed_ledger(accepted) : Ledger();
  if (!earlier) return earlier;
  std::erase_if(run.records, is_total_of_mutants);
  for (Record& record : run.records) {
    if (is_slow(record, installation)) record.stale = today.change_under(record);
  }
  for (Record& record : deeper_records(*earlier, Depth::Standard, installation, today)) {
    const auto own = std::ranges::find(run.records, record.check, &Record::check);
    if (own != run.records.end()) {
      if (own->outcome == Outcome::NotRun) *own = std::move(record);
    } else if (run.header.profile != "full") {  // Which has every check that there still is.
      run.records.push_back(std::move(record));
    }
  }
  if (auto total = total_of_mutants(run, installation)) run.records.push_back(std::move(*total));
  return run;
}

/// Why a whole run cannot stand for the project, or an empty text.
std::string objection_to(const Summary& summary, const Installation& installation) {
  const Header& header = summary.ledger.header;
  if (header.profile != "standard" && header.profile != "full") {
    return "its profile is " + text::quote(header.profile) + ", not 'standard' or 'full'";
  }
  if (!summary.has_every_check()) return "it is of one check or one shard";
  if (header.dirty) return "it was built with uncommitted changes";
  for (const Record* record : summary.records) {
    if (record->has_failed() || (!record->has_passed() && !is_slow(*record, installation))) {
      return fmt::format("it has {}, and {} did not pass", summary.tally.describe(), record->check);
    }
  }
  for (const Program& program : installation.programs) {
    if (program.depth < Depth::Full &&
        std::ranges::count(summary.ledger.records, program.name, &Record::program) == 0) {
      return "it has no record of " + program.name;
    }
  }
  const std::vector<Record> unbacked = summary.failures_of_backing();
  return unbacked.empty() ? "" : "no passing check backs " + unbacked[0].requirements[0];
}

}  // namespace

/// EVIDENCE-15
Result<> accept(const Installation& installation, const std::string& file, Console& console) {
  if (!installation.source) {
    return refuse(Code::FileNotFound, "there is no checkout to accept a run into");
  }
  const os::Path folder = *installation.source / "evidence";
  const auto today = CurrentDigests::of(installation);
  auto ledger = today ? read_sealed_ledger(file) : std::unexpected(today.error());
  if (ledger) ledger = with_slow_records(*ledger, folder / "ledger.jsonl", installation, *today);
  if (!ledger) return std::unexpected(ledger.error());
  const Summary summary(*ledger, today->requirements());
  if (const std::string objection = objection_to(summary, installation); !objection.empty()) {
    return refuse(Code::LedgerUnfit, file + " cannot be accepted: " + objection);
  }
  Sources sources = gather_sources(installation);
  for (const Record& record : ledger->records) {
    const std::string change = today->change_under(record);
    if (change.empty()) continue;
    if (!is_slow(record, installation)) {
      return refuse(Code::LedgerStale, fmt::format("{} is stale: {}; verify again", file, change));
    }
    sources.stale[&record] = change;
  }
  Result<> done = os::write_file(folder / "ledger.jsonl", format_ledger(*ledger));
  if (done) done = os::write_file(folder / "REPORT.md", markdown_report(summary, sources));
  if (!done) return done;
  console.json() = {{"ledger", (folder / "ledger.jsonl").native()},
                    {"report", (folder / "REPORT.md").native()}};
  console.print(summary.headline() + "\nAccepted; commit ledger.jsonl and REPORT.md in " +
                display_path(folder));
  return {};
}

}  // namespace plumbline::evidence
