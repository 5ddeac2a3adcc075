#include "plumbcheck/report/tables.h"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "plumbline/internal/text.h"

namespace plumbline::evidence {
namespace {

constexpr const char* unmeasured = "not measured";

std::string whole(std::optional<double> number) {
  return number ? fmt::format("{:.0f}", *number) : unmeasured;
}

std::string change_of(const Json& mutant) {
  const std::string from = text_at(mutant, "from");
  std::string to = text_at(mutant, "to");
  if (to == from) to = fmt::format("({}, on a later line)", text_at(mutant, "kind"));
  return fmt::format("- {}\n+ {}", from, to == ";" ? "(the statement is dropped)" : to);
}

std::string branch_of(const Json& branch) {
  return text_at(branch, "from") + "\n" + text_at(branch, "to");
}

/// Of the mutants that survived, or the branches that were not taken.
Table with_reasons(Table table, const std::string& measure, std::string (*describe)(const Json&),
                   const Summary& summary) {
  std::vector<Table::Row> harmless;
  for (const Record* record : summary.records) {
    for (const Json& entry : record->stale.empty() ? record->list(measure) : Json::array()) {
      const std::string why = text_at(entry, "why");
      const Place place{text_at(entry, "file"),
                        text::to_integer<std::uint32_t>(text_at(entry, "line")).value_or(1)};
      const bool is_a_gap = why.empty() || why.starts_with("Not tested");
      (is_a_gap ? table.rows : harmless)
          .push_back({{place.text(), describe(entry), why.empty() ? "Not explained." : why},
                      record,
                      place});
    }
  }
  table.weak = table.rows.size();
  table.legend += fmt::format(
      " The reasons were written by language models. Those marked \"Not tested\" or \"Not "
      "explained\" are gaps in the tests, and come first: {} of {}.",
      table.rows.size(), table.rows.size() + harmless.size());
  std::ranges::move(harmless, std::back_inserter(table.rows));
  return table;
}

}  // namespace

std::string lines_of(const Record& record, const std::string& measure) {
  std::string lines;
  for (const Json& text : record.list(measure)) {
    lines +=
        (lines.empty() ? "" : "\n") + (text.is_string() ? text.get<std::string>() : to_text(text));
  }
  return lines.empty() ? "none" : lines;
}

std::string in_full(const std::optional<Share>& share) {
  return share ? fmt::format("{} ({})", share->percent(), share->fraction()) : unmeasured;
}

/// EVIDENCE-21
Table proofs_table(const Summary& summary) {
  Table table{
      "What is proved",
      "Each statement holds of the code that ships, for all inputs that meet what is "
      "assumed. A stub stands in for a function whose own code is not run. Only the statement is "
      "proved: the rest of its requirement is tested. To show that it can fail, each proof "
      "also refuted the defects that were planted in a copy of that code.",
      {"Statement", "Assumed", "Stubs", "Bears on", "Defects refuted"}};
  std::set<std::string> trusted;
  for (const Record* record : summary.records) {
    if (!is_proved(*record)) continue;
    std::vector<std::string> defects;
    for (const Json& planted : record->list("planted")) {
      defects.push_back(text_at(planted, "defect"));
    }
    table.rows.push_back(
        {{text_at(record->measures, "proved"), lines_of(*record, "assumed"),
          lines_of(*record, "stubbed"), fmt::format("{}", fmt::join(record->requirements, " ")),
          fmt::format("{}", fmt::join(defects, "\n"))},
         record});
    trusted.insert("Trusted: " + text_at(record->measures, "trusted") + ".");
  }
  table.notes.assign(trusted.begin(), trusted.end());
  return table;
}

Table coverage_table(const Summary& summary) {
  Table table{
      "Coverage",
      "From llvm-cov, under the tests and the fuzzers' corpora. MC/DC is the share of conditions "
      "that were seen to decide their expression alone. A template's branches are "
      "merged across its instantiations, but its lines are those of the one that ran most. "
      "Code that runs only at compile time counts as lines that never ran. Sizes are "
      "lines of source, comments included; an oracle is a model and its generator.",
      {"Check", "Branches", "MC/DC", "Lines", "Core's size", "Oracle's size"}};
  for (const Record* record : summary.records) {
    if (!record->share("lines") || !record->stale.empty()) continue;
    table.rows.push_back(
        {{record->check, in_full(record->share("branches")), in_full(record->share("mcdc")),
          in_full(record->share("lines")), whole(record->number("core_size")),
          whole(record->number("oracle_size"))},
         record});
  }
  return table;
}

Table defects_table(const Summary& summary) {
  Table table{"Planted defects",
              "Each was planted alone in a copy of the source, and shown to the smoke profile. For "
              "each method that caught it: its first check to do so, and the seconds that the "
              "method had run for.",
              {"Problem", "Breaks", "The rule that prevents it", "Caught by"}};
  for (const Record* record : summary.records) {
    if (!is_planted(*record) || !record->stale.empty()) continue;
    std::vector<std::string> catches;
    for (const Json& by : record->list("caught_by")) {
      catches.push_back(fmt::format("{}: {} ({} s)", text_at(by, "method"), text_at(by, "check"),
                                    text_at(by, "seconds")));
    }
    if (catches.empty()) catches.push_back("Nothing: " + record->reason);
    table.rows.push_back(
        {{text_at(record->measures, "problem"),
          fmt::format("{}", fmt::join(record->requirements, " ")),
          text_at(record->measures, "rule"), fmt::format("{}", fmt::join(catches, "\n"))},
         record});
  }
  return table;
}

Table survivors_table(const Summary& summary) {
  return with_reasons({"Mutants that survived",
                       "A mutant is one small change to the code. No check noticed these.",
                       {"Where", "Change", "Why"}},
                      "survivors", change_of, summary);
}

Table unreached_table(const Summary& summary) {
  return with_reasons({"Branches of the hosts that no test takes",
                       "A host is the code that meets files, stores and servers.",
                       {"Where", "Branch", "Why"}},
                      "unreached", branch_of, summary);
}

Table larger_checks(const Summary& summary) {
  Table table{
      "Checks beyond single examples", "", {"Check", "Method", "Outcome", "Cases", "Seconds"}};
  for (const Record* record : summary.records) {
    if (record->method == "example" || record->method == "bench" || is_planted(*record)) continue;
    const std::string peer = text_at(record->measures, "peer");
    table.rows.push_back({{record->check + (peer.empty() ? "" : ", with " + peer), record->method,
                           std::string(record->standing()), grouped(record->cases),
                           fmt::format("{:.1f}", record->seconds)},
                          record});
  }
  return table;
}

}  // namespace plumbline::evidence
