#include "tool/summary.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

namespace plumbline::evidence {
namespace {

constexpr std::size_t most_troubles_shown = 8;

bool has(const std::vector<std::string>& list, std::string_view item) {
  return std::ranges::find(list, item) != list.end();
}

std::string table_of(const Ledger& ledger) {
  struct Row {
    Tally tally;
    std::uint64_t cases = 0;
    double seconds = 0;
  };
  std::map<std::pair<std::string, std::ptrdiff_t>, Row> rows;
  for (const Record& record : ledger.records) {
    const auto method = std::ranges::find(method_names, record.method) - method_names.begin();
    Row& row = rows[{record.component, method}];
    row.tally.add(record);
    row.cases += record.cases;
    row.seconds += record.seconds;
  }
  constexpr std::string_view layout = "{:<11} {:<10} {:>11} {:>8}  {}\n";
  std::string table = fmt::format(layout, "component", "method", "cases", "seconds", "checks");
  for (const auto& [key, row] : rows) {
    table +=
        fmt::format(layout, key.first, method_names[static_cast<std::size_t>(key.second)],
                    grouped(row.cases), fmt::format("{:.1f}", row.seconds), row.tally.describe());
  }
  return table;
}

/// Those with a saved input first, since they are the quickest to understand.
std::string troubles_of(const Ledger& ledger) {
  std::vector<const Record*> bad;
  for (const Record& record : ledger.records) {
    if (record.is_bad()) bad.push_back(&record);
  }
  std::ranges::sort(bad, {}, [](const Record* r) { return std::pair(r->input_file.empty(), r); });
  std::string text;
  for (std::size_t i = 0; i < std::min(bad.size(), most_troubles_shown); ++i) {
    text += describe_trouble(*bad[i]) + "\n\n";
  }
  if (bad.size() > most_troubles_shown) {
    text += fmt::format("{} more are in the report.\n\n", bad.size() - most_troubles_shown);
  }
  return text;
}

}  // namespace

Tally::Tally(std::span<const Record> records) {
  for (const Record& record : records) add(record);
}

std::string Tally::describe() const {
  std::vector<std::string> parts;
  for (std::size_t i = 0; i < counts_.size(); ++i) {
    if (counts_[i] > 0) parts.push_back(fmt::format("{} {}", counts_[i], outcome_names[i]));
  }
  return parts.empty() ? "no checks" : fmt::format("{}", fmt::join(parts, ", "));
}

Summary::Summary(const Ledger& run, const Requirements& all) : ledger(run), tally(run.records) {
  for (const Requirement& requirement : all) {
    if (has(run.header.components, requirement.component)) requirements.push_back(requirement);
  }
  for (const std::string_view method : method_names) {
    if (std::ranges::count(run.records, method, &Record::method) > 0) methods.emplace_back(method);
  }
}

std::string_view Summary::verdict() const {
  if (!ledger.sealed) return "incomplete";
  return tally.bad() == 0 && tally[Outcome::Pass] > 0 ? "pass" : "fail";
}

std::string Summary::headline() const {
  return fmt::format("Verdict: {} ({}).", verdict(), tally.describe());
}

std::string Summary::circumstances() const {
  const Header& h = ledger.header;
  if (!h.implementation.empty()) {
    return fmt::format(
        "Conformance of {} with seed {}, at {}, by the spec of commit {}{}. Run on {}.",
        h.implementation, h.seed, h.started, h.commit.substr(0, 12),
        h.dirty ? " with uncommitted changes" : "", h.machine);
  }
  return fmt::format("Profile {} with seed {}, at {}, on commit {}{}. Built by {}; run on {}.",
                     h.profile, h.seed, h.started, h.commit.substr(0, 12),
                     h.dirty ? " with uncommitted changes" : "", h.compiler, h.machine);
}

std::vector<std::string> Summary::gaps() const {
  std::vector<std::string> gaps;
  if (!ledger.sealed) {
    gaps.emplace_back("The run has no seal: it was stopped, or the file was cut.");
  }
  if (!ledger.header.only.empty()) {
    gaps.push_back("Only " + ledger.header.only + " was run.");
    return gaps;
  }

  std::vector<std::string> unsupported;
  for (const Requirement& requirement : requirements) {
    const auto supports = [&](const Record& record) {
      return record.outcome == Outcome::Pass && has(record.requirements, requirement.id);
    };
    if (std::ranges::none_of(ledger.records, supports)) unsupported.push_back(requirement.id);
  }
  if (!unsupported.empty()) {
    gaps.push_back(fmt::format("No passing check cites {}.", fmt::join(unsupported, ", ")));
  }
  for (const Record& record : ledger.records) {
    if (record.outcome == Outcome::NotRun) {
      gaps.push_back(fmt::format("{} was not run: {}.", record.check, record.reason));
    }
    for (const Figure& figure : record.figures()) {
      if (figure.target && figure.value > *figure.target) {
        gaps.push_back(fmt::format("{}: {}.", figure.name, describe(figure)));
      }
    }
  }
  std::vector<std::string_view> unused;
  for (const std::string_view method : method_names) {
    if (!has(methods, method)) unused.push_back(method);
  }
  if (!unused.empty()) {
    gaps.push_back(fmt::format("Methods that no check used: {}.", fmt::join(unused, ", ")));
  }
  return gaps;
}

Evidence Summary::evidence_for(const std::string& requirement, const std::string& method) const {
  Evidence evidence;
  for (const Record& record : ledger.records) {
    if (record.method != method || !has(record.requirements, requirement)) continue;
    evidence.records.push_back(&record);
    evidence.tally.add(record);
    if (record.outcome == Outcome::Pass) evidence.cases += record.cases;
  }
  return evidence;
}

std::string Summary::to_text() const {
  std::string text = "\n" + troubles_of(ledger) + table_of(ledger) + "\n";
  for (const std::string& gap : gaps()) text += gap + "\n";
  return text + headline();
}

Json Summary::to_json() const {
  Json counts = Json::object();
  for (std::size_t i = 0; i < outcome_names.size(); ++i) {
    counts[outcome_names[i]] = tally[static_cast<Outcome>(i)];
  }
  return {
      {"verdict", verdict()},
      {"counts", counts},
      {"gaps", gaps()},
      {"run", evidence::to_json(ledger.header)},
      {"records", to_list(ledger.records, [](const Record& r) { return evidence::to_json(r); })}};
}

std::string describe(const Figure& figure) {
  if (!figure.target) return fmt::format("{:.4g}", figure.value);
  return fmt::format("{:.4g} (target at most {:g}: {})", figure.value, *figure.target,
                     figure.value <= *figure.target ? "met" : "missed");
}

std::string describe_trouble(const Record& record) {
  std::string text = fmt::format("{}: {}", name(record.outcome), record.check);
  if (!record.requirements.empty()) {
    text += fmt::format(" [{}]", fmt::join(record.requirements, " "));
  }
  text += "\n  " + record.reason;
  if (!record.replay.empty()) text += "\n  replay: " + record.replay;
  return text;
}

std::string grouped(std::uint64_t number) {
  if (number < 1000) return std::to_string(number);
  return fmt::format("{},{:03}", grouped(number / 1000), number % 1000);
}

}  // namespace plumbline::evidence
