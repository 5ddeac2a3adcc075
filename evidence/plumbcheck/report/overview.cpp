#include "plumbcheck/report/overview.h"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace plumbline::evidence {
namespace {

/// As "950", "12k" or "3.4M".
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

/// What some records amount to.
struct Strength {
  explicit Strength(const std::vector<const Record*>& records) {
    for (const Record* record : records) {
      tally.add(*record);
      if (!record->stale.empty()) continue;
      cases.add(*record, most_reaching(*record));
      if (is_planted(*record) && record->outcome != Outcome::NotRun) {
        ++planted.total;
        if (record->outcome == Outcome::Pass) ++planted.covered;
      }
      if (record->share("mutants")) mutants = record;
      if (record->measures.contains("unreached")) {
        hosts = hosts.value_or(Share()) += record->share("branches").value_or(Share());
      } else if (record->share("branches")) {
        branches = record->share("branches");
        mcdc = record->share("mcdc");
      }
    }
  }

  Tally tally;
  CaseCount cases;
  Share planted;
  const Record* mutants = nullptr;
  /// Of a core.
  std::optional<Share> branches;
  std::optional<Share> mcdc;
  std::optional<Share> hosts;
};

/// Of one component's requirements, or with no name, of all.
Share backed_by_at_least(std::size_t methods, const Summary& summary,
                         const std::string& component = {}) {
  Share share;
  for (const Requirement& requirement : summary.requirements) {
    if (!component.empty() && requirement.component != component) continue;
    ++share.total;
    if (summary.methods_behind(requirement) >= methods) ++share.covered;
  }
  return share;
}

std::string what_is_proved(const Summary& summary) {
  const auto proofs = std::ranges::count_if(summary.ledger.records, is_proved);
  if (proofs == 0) return "Nothing: no proof passed in this run. The full profile runs the proofs.";
  std::vector<const Requirement*> proved;
  for (const Requirement& requirement : summary.requirements) {
    if (summary.evidence_for(requirement.id, "proof").tally[Outcome::Pass] > 0) {
      proved.push_back(&requirement);
    }
  }
  return fmt::format("{} {} about small functions, for all inputs, bearing on {}. Nothing else is.",
                     proofs, proofs == 1 ? "statement" : "statements", list_ids(proved));
}

std::string what_is_tested(const Summary& summary, const Strength& all) {
  std::string text = fmt::format(
      "{} requirements have a passing check, and {} have two methods or more. {} cases reached "
      "them.",
      backed_by_at_least(1, summary).fraction(), backed_by_at_least(2, summary).covered,
      rounded(all.cases.total()));
  if (all.planted.total > 0) {
    text += fmt::format(" The checks caught {} planted defects.", all.planted.fraction());
  }
  if (all.mutants) {
    const Share caught = *all.mutants->share("mutants");
    const double population = all.mutants->number("population").value_or(0);
    const double hung = all.mutants->number("timed_out").value_or(0);
    text += fmt::format(
        " Of {} {:.0f} mutants (small changes to the code) they caught {}, leaving out {:.0f} that "
        "made a check hang, and {:.0f} that only cut a size which is known to be smaller.",
        population == static_cast<double>(caught.total) + hung ? "all" : "a sample from",
        population, in_full(caught), hung, all.mutants->number("bounded").value_or(0));
  }
  if (all.hosts) {
    text += " The checks take " + all.hosts->percent() +
            " of the branches in the code that meets files, stores and servers.";
  }
  return text;
}

/// EVIDENCE-8
std::string what_is_not_checked(const Summary& summary, const Strength& all) {
  std::vector<std::string> omissions;
  if (!all.branches) omissions.emplace_back("measured no core's coverage");
  if (all.planted.total == 0) omissions.emplace_back("planted no defects");
  if (!all.mutants) omissions.emplace_back("tried no mutants");
  std::string text = summary.beyond_the_cores();
  if (omissions.size() > 1) omissions.back().insert(0, "and ");
  if (!text.empty()) {
    text += " ";
  } else if (!omissions.empty()) {
    text = fmt::format("This {} run {}; a whole run of the full profile does. ",
                       summary.ledger.header.profile, fmt::join(omissions, ", "));
  }
  if (const std::size_t skipped = summary.tally[Outcome::NotRun]; skipped > 0) {
    text += fmt::format("{} of its checks did not run. ", skipped);
  }
  return text +
         "Nothing checks the spec itself, so a mistake there would be in the models too. Nor is "
         "any other compiler or machine checked.";
}

Table::Row strength_of(const std::string& component, const Summary& summary,
                       const Sources& sources) {
  const Strength strength(summary.records_of(component));
  const bool has_core = sources.cores.contains(component);
  const std::string lacking = has_core ? "not run" : "no core";
  const auto percent = [&](const std::optional<Share>& share) {
    return share ? share->percent() : lacking;
  };
  const auto page = sources.manual.find(component);
  return {{component, strength.tally.describe(),
           backed_by_at_least(2, summary, component).fraction(), rounded(strength.cases.total()),
           percent(strength.branches), percent(strength.mcdc),
           strength.planted.total > 0 ? strength.planted.fraction() : lacking,
           page == sources.manual.end() ? "" : page->second.chief_limits}};
}

}  // namespace

std::vector<Statement> overview(const Summary& summary, const Sources& sources) {
  const Strength all(summary.records);
  std::vector<Statement> statements = {{"Proved", what_is_proved(summary)},
                                       {"Tested", what_is_tested(summary, all)},
                                       {"Not checked", what_is_not_checked(summary, all)}};
  if (!sources.stale.empty()) {
    statements.push_back(
        {"Stale", fmt::format("{} of {} records are of other sources or requirements than those "
                              "that are shown here.",
                              sources.stale.size(), summary.records.size())});
  }
  return statements;
}

Table strength_table(const Summary& summary, const Sources& sources) {
  Table table{
      "Components",
      "A method is a way of checking, such as examples or fuzzing. A core is a component's logic, "
      "without its files and commands. A model is a second implementation, to which the core is "
      "held. 2+ ways: the requirements that two methods or more back. Cases: the inputs that are "
      "known to reach a requirement, each counted once. Branches: the share of the core's "
      "branches that the checks took. MC/DC: the share of its conditions that were seen to decide "
      "an expression alone. Defects: how many of those planted on purpose were caught.",
      {"Component", "Checks", "2+ ways", "Cases", "Branches", "MC/DC", "Defects", "Known limits"}};
  for (const std::string& component : components_of(summary, sources)) {
    table.rows.push_back(strength_of(component, summary, sources));
  }
  return table;
}

std::vector<std::string> components_of(const Summary& summary, const Sources& sources) {
  const std::vector<std::string>& named = summary.ledger.header.components;
  const std::set<std::string> distinct(named.begin(), named.end());
  std::vector<std::string> components(distinct.begin(), distinct.end());
  std::ranges::sort(components, {}, [&](const std::string& name) {
    return std::pair(!sources.cores.contains(name), std::string_view(name));
  });
  return components;
}

}  // namespace plumbline::evidence
