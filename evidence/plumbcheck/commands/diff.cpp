// `plumbcheck diff` (EVIDENCE-14).
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "plumbcheck/commands/commands.h"
#include "plumbcheck/report/summary.h"

namespace plumbline::evidence {
namespace {

// Runs of the same sources differ by less than these.
constexpr double fewest_cases = 0.5;
constexpr double fewest_edges = 0.9;
constexpr double most_slowdown = 1.25;

enum Trend : std::uint8_t { Lost, Weaker, Slower, Gained };
constexpr std::array<std::string_view, 4> kind_names = {"lost", "weaker", "slower", "gained"};

struct Change {
  /// A check or a requirement.
  std::string subject;
  std::string what;
};

using Changes = std::array<std::vector<Change>, kind_names.size()>;

/// Where a name comes twice, a record that did not pass stands for it.
std::map<std::string, const Record*> by_check(const Ledger& ledger) {
  std::map<std::string, const Record*> records;
  for (const Record& record : ledger.records) {
    const Record*& kept = records[record.check];
    if (!kept || kept->outcome == Outcome::Pass) kept = &record;
  }
  return records;
}

void compare_strength(const Record& before, const Record& now, std::vector<Change>& weaker) {
  const auto fell = [&](std::string_view what, double from, double to, double least) {
    if (to < from * least) {
      weaker.push_back({now.check, fmt::format("{} fell from {:.0f} to {:.0f}", what, from, to)});
    }
  };
  if (!now.stale.empty()) {
    if (before.stale.empty()) weaker.push_back({now.check, "it is stale: " + now.stale});
    return;
  }
  if (before.method != now.method) {
    weaker.push_back(
        {now.check, fmt::format("its method was {}, and is {}", before.method, now.method)});
  }
  // A planted defect takes fewer checks when it is caught sooner.
  if (now.method != "fault") {
    fell("cases", static_cast<double>(before.cases), static_cast<double>(now.cases), fewest_cases);
  }
  fell("edges", before.number("edges").value_or(0), now.number("edges").value_or(0), fewest_edges);
  fell("the methods that caught it", static_cast<double>(before.list("caught_by").size()),
       static_cast<double>(now.list("caught_by").size()), 1);
  for (const char* measure : {"branches", "mcdc", "lines", "mutants", "caught"}) {
    const auto from = before.share(measure);
    const auto to = now.share(measure);
    if (!from || !to || to->covered * from->total >= from->covered * to->total ||
        from->percent() == to->percent()) {
      continue;
    }
    weaker.push_back(
        {now.check, fmt::format("{} fell from {} to {}", measure, from->percent(), to->percent())});
  }
}

void compare_figures(const Record& before, const Record& now, std::vector<Change>& slower) {
  const std::vector<Figure> earlier = before.figures();
  for (const Figure& figure : now.figures()) {
    const auto was = std::ranges::find(earlier, figure.name, &Figure::name);
    if (was == earlier.end() || figure.value <= was->value) continue;
    if (figure.value > was->value * most_slowdown || (figure.is_missed() && !was->is_missed())) {
      slower.push_back({now.check, fmt::format("{} rose from {:.4g} to {}", figure.name, was->value,
                                               describe(figure))});
    }
  }
}

/// What `one` has and `other` lacks.
void find_extra(const Ledger& one, const Ledger& other, std::string_view tense,
                std::vector<Change>& extra) {
  auto other_backing = backing_of(other);
  for (const auto& [id, methods] : backing_of(one)) {
    std::vector<std::string> only;
    std::ranges::set_difference(methods, other_backing[id], std::back_inserter(only));
    if (!only.empty()) {
      extra.push_back({id, fmt::format("its backing by {}", fmt::join(only, ", "))});
    }
  }
  auto others = by_check(other);
  for (const auto& [check, record] : by_check(one)) {
    const Record* twin = others[check];
    if (record->outcome != Outcome::Pass || (twin && twin->outcome == Outcome::Pass)) continue;
    extra.push_back({check, fmt::format("it {} {}", tense, twin ? name(twin->outcome) : "absent")});
  }
}

Changes changes_between(const Ledger& before, const Ledger& now) {
  Changes changes;
  find_extra(before, now, "is now", changes[Lost]);
  find_extra(now, before, "was", changes[Gained]);
  auto earlier = by_check(before);
  for (const auto& [check, record] : by_check(now)) {
    const Record* was = earlier[check];
    if (record->is_bad() && (!was || was->outcome == Outcome::NotRun)) {
      changes[Lost].push_back(
          {check, fmt::format("it had not run, and is now {}", name(record->outcome))});
    }
    if (!was || was->outcome != Outcome::Pass || record->outcome != Outcome::Pass) continue;
    compare_strength(*was, *record, changes[Weaker]);
    compare_figures(*was, *record, changes[Slower]);
  }
  return changes;
}

}  // namespace

/// EVIDENCE-14
Result<> diff(const std::string& old_file, const std::string& new_file, Console& console) {
  const auto before = read_sealed_ledger(old_file);
  if (!before) return std::unexpected(before.error());
  const auto now = read_sealed_ledger(new_file);
  if (!now) return std::unexpected(now.error());
  console.print("Old: " + Summary(*before, {}).circumstances() +
                "\nNew: " + Summary(*now, {}).circumstances());

  const Changes changes = changes_between(*before, *now);
  std::vector<std::string> counts;
  for (std::size_t kind = 0; kind < changes.size(); ++kind) {
    console.json()[kind_names[kind]] = to_list(changes[kind], [](const Change& change) {
      return Json{{"subject", change.subject}, {"change", change.what}};
    });
    for (const auto& [subject, what] : changes[kind]) {
      console.print(fmt::format("{:<7} {}: {}", kind_names[kind], subject, what));
    }
    counts.push_back(fmt::format("{} {}", changes[kind].size(), kind_names[kind]));
  }
  console.print(fmt::format("{}", fmt::join(counts, ", ")));
  if (changes[Lost].empty()) return {};
  return refuse(Code::CheckFailed, "evidence was lost");
}

}  // namespace plumbline::evidence
