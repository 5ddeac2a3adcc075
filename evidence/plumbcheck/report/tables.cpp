#include "plumbcheck/report/tables.h"

#include <algorithm>

#include <fmt/format.h>

namespace plumbline::evidence {
namespace {

constexpr const char* unmeasured = "–";

bool is_planted(const Record& record) { return record.measures.contains("problem"); }

std::string percent(const std::optional<Share>& share) {
  return share ? share->percent() : unmeasured;
}

std::string in_full(const std::optional<Share>& share) {
  return share ? fmt::format("{} ({})", share->percent(), share->fraction()) : unmeasured;
}

std::string whole(std::optional<double> number) {
  return number ? fmt::format("{:.0f}", *number) : unmeasured;
}

/// Short enough for a phone: "950", "12k", "3.4M".
std::string rounded(std::uint64_t number) {
  if (number >= 1'000'000) return fmt::format("{}.{}M", number / 1'000'000, number / 100'000 % 10);
  return number >= 1000 ? fmt::format("{}k", number / 1000) : std::to_string(number);
}

/// At least this many of its cases reached some requirement.
std::uint64_t most_reaching(const Record& record) {
  std::uint64_t most = 0;
  for (const std::string& id : record.requirements) {
    if (record.backs(id)) most = std::max(most, record.cases_for(id));
  }
  return most;
}

Table::Row strength_of(const std::string& component, const Summary& summary) {
  Share twice;
  for (const Requirement& requirement : summary.requirements) {
    if (requirement.component != component) continue;
    ++twice.total;
    if (summary.methods_behind(requirement) >= 2) ++twice.covered;
  }
  CaseCount cases;
  Share planted;
  std::optional<Share> branches;
  std::optional<Share> mcdc;
  for (const Record* record : summary.records) {
    if (record->component != component) continue;
    const bool passed = record->outcome == Outcome::Pass;
    cases.add(*record, most_reaching(*record));
    if (is_planted(*record)) planted = {planted.covered + (passed ? 1 : 0), planted.total + 1};
    if (record->measures.contains("unreached")) continue;
    if (!branches) branches = record->share("branches");
    if (!mcdc) mcdc = record->share("mcdc");
  }
  const auto of = [](Share share) {
    return share.total == 0 ? unmeasured : fmt::format("{}/{}", share.covered, share.total);
  };
  return {{component, of(twice), rounded(cases.total()), percent(branches), percent(mcdc),
           of(planted)}};
}

Table figures(const Summary& summary) {
  Table table{"Figures",
              "Lower is better. Times are the minimum over interleaved repetitions, and are "
              "compared only within this run. A benchmark passes if it computed the right answer; "
              "missing a target on the clock fails nothing.",
              {"Figure", "Result", "Check"}};
  for (const Record* record : summary.records) {
    for (const Figure& figure : record->figures()) {
      table.rows.push_back({{figure.name, describe(figure), record->check}, record});
    }
    const std::string workload = text_at(record->measures, "workload");
    if (!workload.empty() && std::ranges::count(table.notes, workload) == 0) {
      table.notes.push_back(workload);
    }
  }
  return table;
}

Table coverage(const Summary& summary) {
  Table table{"Coverage",
              "From llvm-cov, under the tests and the fuzzers' corpora. A template's branches are "
              "merged across its instantiations, but its lines are those of the one that ran most. "
              "Code that runs only at compile time counts as lines that never ran. Sizes are "
              "lines of source, comments included; an oracle is a model and its generator.",
              {"Check", "Branches", "MC/DC", "Lines", "Core's size", "Oracle's size"}};
  for (const Record* record : summary.records) {
    if (!record->share("lines")) continue;
    table.rows.push_back(
        {{record->check, in_full(record->share("branches")), in_full(record->share("mcdc")),
          in_full(record->share("lines")), whole(record->number("core_size")),
          whole(record->number("oracle_size"))},
         record});
  }
  return table;
}

Table defects(const Summary& summary) {
  Table table{"Planted defects",
              "Each was planted alone in a copy of the source, and shown to the smoke profile. For "
              "each method that caught it: its first check to do so, and the seconds that the "
              "method had run for.",
              {"Problem", "Breaks", "The rule that prevents it", "Caught by"}};
  for (const Record* record : summary.records) {
    if (!is_planted(*record)) continue;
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

/// Of the mutants that survived, or the branches that were not taken.
Table with_reasons(Table table, const std::string& measure, const Summary& summary) {
  for (const Record* record : summary.records) {
    for (const Json& mutant : record->list(measure)) {
      const std::string why = text_at(mutant, "why");
      table.rows.push_back({{text_at(mutant, "file") + ":" + text_at(mutant, "line"),
                             text_at(mutant, "from") + (measure == "survivors" ? "\nto " : "\n") +
                                 text_at(mutant, "to"),
                             why.empty() ? "Not explained." : why},
                            record});
    }
  }
  return table;
}

}  // namespace

Table strength_table(const Summary& summary) {
  Table table{"What is verified, and how strongly",
              "2+ ways: requirements that two methods or more back. Cases: those known to reach a "
              "requirement, each counted once. Branches: the core's. Defects: those planted that "
              "were caught.",
              {"Component", "2+ ways", "Cases", "Branches", "MC/DC", "Defects"}};
  for (const std::string& component : summary.ledger.header.components) {
    table.rows.push_back(strength_of(component, summary));
  }
  // Those whose strength was measured come first.
  std::ranges::sort(table.rows, {}, [](const Table::Row& row) {
    return std::pair(row.cells[3] == unmeasured, row.cells[0]);
  });
  for (const Record* record : summary.records) {
    if (const auto caught = record->share("mutants")) {
      const auto all = record->number("population");
      table.notes.push_back(
          fmt::format("Mutants caught, of {} {}: {}. That includes {} that hung a check.",
                      all == static_cast<double>(caught->total) ? "all" : "a sample from",
                      whole(all), in_full(caught), whole(record->number("timed_out"))));
    } else if (record->measures.contains("unreached")) {
      table.notes.push_back(
          "Branches of the hosts that were taken: " + in_full(record->share("branches")) + ".");
    } else if (record->share("lines") && !record->share("branches")) {
      table.notes.push_back("Lines that ran outside the cores: " + percent(record->share("lines")) +
                            ".");
    }
  }
  return table;
}

std::vector<Table> detail_tables(const Summary& summary) {
  std::vector<Table> tables = {
      figures(summary), coverage(summary), defects(summary),
      with_reasons({"Mutants that survived",
                    "No check noticed these changes. The reasons were written by language models.",
                    {"Where", "Change", "Why"}},
                   "survivors", summary),
      with_reasons({"Branches of the hosts that no test takes",
                    "The reasons were written by language models.",
                    {"Where", "Branch", "Why"}},
                   "unreached", summary)};
  std::erase_if(tables, [](const Table& table) { return table.rows.empty(); });
  return tables;
}

Table larger_checks(const Summary& summary) {
  Table table{
      "Checks beyond single examples", "", {"Check", "Method", "Outcome", "Cases", "Seconds"}};
  for (const Record* record : summary.records) {
    if (record->method == "example" || record->method == "bench" || is_planted(*record)) continue;
    const std::string peer = text_at(record->measures, "peer");
    table.rows.push_back({{record->check + (peer.empty() ? "" : ", with " + peer), record->method,
                           std::string(name(record->outcome)), grouped(record->cases),
                           fmt::format("{:.1f}", record->seconds)},
                          record});
  }
  return table;
}

}  // namespace plumbline::evidence
