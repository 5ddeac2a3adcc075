#include "plumbcheck/report/summary.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "plumbline/internal/text.h"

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
    if (!record.stale.empty()) continue;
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

const std::vector<const Record*>& listed_under(
    const std::string& key, const std::map<std::string, std::vector<const Record*>>& lists) {
  static const std::vector<const Record*> none;
  const auto found = lists.find(key);
  return found == lists.end() ? none : found->second;
}

std::vector<const Requirement*> backed_by(std::size_t methods, const Summary& summary) {
  std::vector<const Requirement*> found;
  for (const Requirement& requirement : summary.requirements) {
    if (summary.methods_behind(requirement) == methods) found.push_back(&requirement);
  }
  return found;
}

void add_gaps_of_records(const Summary& summary, std::vector<std::string>& gaps) {
  std::map<std::string, std::vector<std::string>> not_run;
  // By commit and change.
  std::map<std::pair<std::string, std::string>, std::map<std::string, std::size_t>> stale;
  for (const Record* record : summary.records) {
    if (!record->stale.empty()) {
      ++stale[{summary.ledger.origin_of(*record).commit, record->stale}][record->program()];
      continue;
    }
    if (record->outcome == Outcome::NotRun) not_run[record->reason].push_back(record->check);
    for (const Figure& figure : record->figures()) {
      if (figure.is_missed()) gaps.push_back(fmt::format("{}: {}.", figure.name, describe(figure)));
    }
  }
  for (const auto& [since, programs] : stale) {
    std::vector<std::string> counts;
    for (const auto& [program, count] : programs) {
      counts.push_back(fmt::format("{} of {}", count, program));
    }
    gaps.push_back(fmt::format("Stale, and not counted: {}, from commit {:.12}. Since then {}.",
                               fmt::join(counts, ", "), since.first, since.second));
  }
  const auto is_carried = [](const Record* record) {
    return !record->carried_from.empty() && record->stale.empty();
  };
  if (const auto carried = std::ranges::count_if(summary.records, is_carried); carried > 0) {
    gaps.push_back(fmt::format(
        "{} of the {} results were carried over from earlier runs, since the files that those "
        "checks depend on had not changed.",
        carried, summary.records.size()));
  }
  for (const auto& [reason, checks] : not_run) {
    gaps.push_back(fmt::format("{} {} not run: {}.", fmt::join(checks, ", "),
                               checks.size() == 1 ? "was" : "were", reason));
  }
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
  if (excused_ > 0) parts.push_back(fmt::format("{} failed as expected", excused_));
  if (stale_ > 0) parts.push_back(fmt::format("{} stale", stale_));
  return parts.empty() ? "no checks" : fmt::format("{}", fmt::join(parts, ", "));
}

Summary::Summary(const Ledger& run, const Requirements& all)
    : ledger(run), tally(run.records), backers(run), backing(backing_of(run)) {
  for (const Requirement& requirement : all) {
    if (has(run.header.components, requirement.component)) {
      requirements.push_back(requirement);
    } else {
      left_out.insert(requirement.component);
    }
  }
  for (const Record& record : run.records) records.push_back(&record);
  std::ranges::sort(records, {},
                    [](const Record* r) { return std::tuple(std::string_view(r->check), r); });
  for (const Record* record : records) {
    by_component[record->component].push_back(record);
    for (const std::string& id : record->requirements) {
      auto& citing = by_requirement[id];
      if (citing.empty() || citing.back() != record) citing.push_back(record);
    }
  }
  for (const std::string_view method : method_names) {
    if (std::ranges::count(run.records, method, &Record::method) > 0) methods.emplace_back(method);
  }
}

const std::vector<const Record*>& Summary::records_of(const std::string& component) const {
  return listed_under(component, by_component);
}

const std::vector<const Record*>& Summary::records_citing(const std::string& id) const {
  return listed_under(id, by_requirement);
}

std::size_t Summary::methods_behind(const Requirement& requirement) const {
  const auto found = backing.find(requirement.id);
  return found == backing.end() ? 0 : found->second.size();
}

std::string_view Summary::verdict() const {
  if (!ledger.sealed) return "incomplete";
  return tally.bad() == 0 && tally[Outcome::Pass] > 0 ? "pass" : "fail";
}

Result<> Summary::result() const {
  if (verdict() == "pass") return {};
  return refuse(Code::CheckFailed, tally.describe());
}

std::string Summary::headline() const {
  const Header& header = ledger.header;
  std::string part =
      header.without.empty() ? "" : fmt::format(", without {}", fmt::join(header.without, ", "));
  if (!header.implementation.empty() && !header.only.empty()) {
    part += ", on " + header.only + " only";
  }
  return fmt::format("Verdict: {}{} ({}).", verdict(), part, tally.describe());
}

std::string Summary::circumstances() const {
  const Header& h = ledger.header;
  if (!h.implementation.empty()) {
    // A ledger with no checker_commit has ours as its commit.
    const std::string ours = (h.checker_commit.empty() ? h.commit : h.checker_commit).substr(0, 12);
    const std::string theirs = h.checker_commit.empty() || h.commit.empty()
                                   ? ""
                                   : ", on commit " + h.commit.substr(0, 12) +
                                         (h.dirty ? " with uncommitted changes" : "");
    const std::string what = h.profile == "effects"
                                 ? "The effects of " + h.implementation + " under crashes"
                                 : "Conformance of " + h.implementation +
                                       (h.model.empty() ? "" : " to the model " + h.model);
    return text::one_line(
        fmt::format("{} with seed {}, at {}{}. Checked by Plumbline {}; run on {}.", what, h.seed,
                    h.started, theirs, ours, h.machine));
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
  const Header& header = ledger.header;
  if (!header.only.empty()) gaps.push_back("Only " + header.only + " was run.");
  if (header.shard.count > 1) {
    gaps.push_back(
        fmt::format("This is shard {} of {}; requirements are judged when the shards are merged.",
                    header.shard.index, header.shard.count));
  }
  add_gaps_of_records(*this, gaps);
  if (!header.only.empty() || header.shard.count > 1) return gaps;

  if (const auto uncited = backed_by(0, *this); !uncited.empty()) {
    gaps.push_back("No passing check cites " + list_ids(uncited) + ".");
  }
  if (!has_every_check()) return gaps;
  if (!left_out.empty()) {
    gaps.push_back(fmt::format("Not in this run: {}.", fmt::join(left_out, ", ")));
  }
  if (const std::string beyond = beyond_the_cores(); !beyond.empty()) {
    gaps.push_back(beyond);
    return gaps;
  }
  if (const auto one = backed_by(1, *this); !one.empty()) {
    gaps.push_back("Only one method backs " + list_ids(one) + ".");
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

/// EVIDENCE-2
std::string Summary::beyond_the_cores() const {
  if (ledger.header.profile != "core") return {};
  return "This run is of the cores alone. It leaves out the command line, files, stores, durable "
         "flows, language servers, the prompt scanner, large inputs and most benchmarks: for "
         "those, run ./dev verify --profile standard. For proofs, coverage, planted defects and "
         "mutants too, run ./dev verify --profile full.";
}

bool Summary::has_every_check() const {
  const Header& header = ledger.header;
  return header.only.empty() && header.shard.count == 1 && header.implementation.empty() &&
         header.profile != "fuzz";
}

/// EVIDENCE-9
std::vector<Record> Summary::failures_of_backing() const {
  if (!has_every_check() || ledger.header.profile == "core") return {};
  return failures_for(backed_by(0, *this), "", "no passing check backs these");
}

Evidence Summary::evidence_for(const std::string& requirement, const std::string& method) const {
  Evidence evidence;
  CaseCount count;
  for (const Record* record : records_citing(requirement)) {
    if (record->method != method) continue;
    evidence.records.push_back(record);
    evidence.tally.add(*record);
    // A planted defect's cases are the checks that it was shown to.
    if (method == "fault" && record->has_passed() && !record->measures.contains("caught")) {
      count.add(*record, 1);
    }
    if (backers.backs(*record, requirement)) count.add(*record, record->cases_for(requirement));
  }
  evidence.cases = count.total();
  return evidence;
}

std::string Summary::to_text() const {
  std::string text = "\n" + troubles_of(ledger) + table_of(ledger) + "\n";
  for (const std::string& gap : gaps()) text += text::one_line(gap) + "\n";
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

void CaseCount::add(const Record& record, std::uint64_t cases) {
  std::uint64_t& most = by_sample_[record.sample()];
  total_ += cases - std::min(cases, most);
  most = std::max(most, cases);
}

/// EVIDENCE-9
Backers::Backers(const Ledger& ledger) {
  for (const Record& coverage : ledger.records) {
    const auto listed = coverage.measures.find("unearned");
    if (listed == coverage.measures.end() || !coverage.stale.empty()) continue;
    for (const auto& [check, ids] : listed->items()) {
      for (const Json& id : ids) {
        if (id.is_string()) unearned_.emplace(check, id.get<std::string>());
      }
    }
  }
}

Backing backing_of(const Ledger& ledger) {
  const Backers backers(ledger);
  std::map<std::pair<std::string, std::string>, std::set<std::string>> by_sample;
  for (const Record& record : ledger.records) {
    for (const std::string& id : record.requirements) {
      if (backers.backs(record, id)) by_sample[{id, record.sample()}].insert(record.method);
    }
  }
  Backing backing;
  for (const auto& [key, methods] : by_sample) backing[key.first].insert(*methods.begin());
  return backing;
}

std::vector<Record> failures_for(const std::vector<const Requirement*>& lacking,
                                 const std::string& suffix, const std::string& reason) {
  std::vector<Record> failures;
  for (const Requirement* requirement : lacking) {
    const std::string& component = requirement->component;
    if (failures.empty() || failures.back().component != component) {
      failures.push_back({fmt::format("requirements/{}{}", component, suffix), component,
                          "coverage", Outcome::Fail, reason});
    }
    failures.back().requirements.push_back(requirement->id);
    failures.back().requirement_digests[requirement->id] = requirement->digest;
  }
  return failures;
}

std::string list_ids(const std::vector<const Requirement*>& listed) {
  std::string text;
  for (std::size_t i = 0; i < listed.size(); ++i) {
    const bool continues = i > 0 && listed[i - 1]->component == listed[i]->component;
    text +=
        continues ? fmt::format(", {}", listed[i]->number) : (i > 0 ? "; " : "") + listed[i]->id;
  }
  return text;
}

std::string heading_of(const Requirement& requirement) {
  std::string heading = requirement.id + " " + requirement.title;
  std::erase(heading, '`');
  return heading;
}

std::string describe(const Figure& figure) {
  if (!figure.target) return fmt::format("{:.4g}", figure.value);
  return fmt::format("{:.4g} (target at most {:g}: {})", figure.value, *figure.target,
                     figure.is_missed() ? "missed" : "met");
}

std::string describe_trouble(const Record& record) {
  std::string text = fmt::format("{}: {}", name(record.outcome), record.check);
  if (!record.requirements.empty()) {
    text += fmt::format(" [{}]", fmt::join(record.requirements, " "));
  }
  text = text::one_line(text) + "\n  ";
  // A reason may quote a program, which must not be able to start a line of its own.
  for (const char c : record.reason + (record.replay.empty() ? "" : "\nreplay: " + record.replay)) {
    text += c == '\n' ? "\n  " : std::string(1, c);
  }
  return text;
}

std::string grouped(std::uint64_t number) {
  if (number < 1000) return std::to_string(number);
  return fmt::format("{},{:03}", grouped(number / 1000), number % 1000);
}

}  // namespace plumbline::evidence
