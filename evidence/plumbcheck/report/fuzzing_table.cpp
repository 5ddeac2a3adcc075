// How fast and how long each fuzzer has run, and how soon the fuzzers find planted defects.
#include <algorithm>

#include <fmt/format.h>

#include "plumbcheck/ledger/fuzz_totals.h"
#include "plumbcheck/report/tables.h"

namespace plumbline::evidence {
namespace {

std::string effort(std::uint64_t seconds, std::uint64_t inputs) {
  return fmt::format("{:.2f} hours, {} inputs", static_cast<double>(seconds) / 3600,
                     grouped(inputs));
}

std::vector<std::string> cells_of(const Record& record) {
  const FuzzTotal total =
      read_json(record.measures.value("totals", Json()), read_fuzz_total).value_or(FuzzTotal());
  const double speed =
      static_cast<double>(record.cases) / std::max(record.processor_seconds(), 1.0);
  return {record.check,
          text_at(record.measures, "about"),
          fmt::format("{:.0f}", speed),
          effort(total.seconds, total.inputs),
          effort(total.recent_seconds, total.recent_inputs),
          total.last_edge.empty() ? "never" : total.last_edge,
          total.has_levelled_off() ? "yes" : "no"};
}

/// EVIDENCE-11
std::vector<std::string> notes_on_defects(const Summary& summary) {
  std::vector<double> times;
  std::vector<std::string> notes;
  for (const Record* record : summary.records) {
    if (!record->measures.contains("found_alone") || !record->stale.empty()) continue;
    const Json& seconds = record->measures["found_alone"];
    times.push_back(seconds.is_number() ? seconds.get<double>() : 1e9);
    if (!seconds.is_number()) notes.push_back("No fuzzer finds " + record->check + " in a minute.");
  }
  if (times.empty()) return {};
  std::ranges::sort(times);
  const double median = times[times.size() / 2];
  notes.insert(
      notes.begin(),
      fmt::format("From an empty corpus, a fuzzer finds {} of the {} defects that were planted in "
                  "a core within a minute. The median is {}. The targets are all, and 2 s.",
                  times.size() - notes.size(), times.size(),
                  median < 1e9 ? fmt::format("{:.1f} s", median) : "a miss"));
  return notes;
}

}  // namespace

/// EVIDENCE-16
Table fuzzing_table(const Summary& summary) {
  Table table{"Fuzzing",
              "The speed is this run's. The rest is of continuous fuzzing, in processor time. A "
              "fuzzer has levelled off if it "
              "found no new edge in its last two minutes, nor in the later half of its time since "
              "its code changed.",
              {"Target", "What it fuzzes", "Inputs a second", "In all", "Since its code changed",
               "Last new edge", "Levelled off"}};
  std::map<std::string, const Record*> latest;
  for (const Record* record : summary.records) {
    if (record->method == "fuzz" && record->stale.empty() && record->cases > 0) {
      latest[record->check] = record;
    }
  }
  for (const auto& [name, record] : latest) table.rows.push_back({cells_of(*record), record});
  for (const Table::Row& row : table.rows) table.weak += row.cells.back() == "no" ? 1U : 0U;
  table.notes = notes_on_defects(summary);
  return table;
}

}  // namespace plumbline::evidence
