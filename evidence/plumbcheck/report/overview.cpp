#include "plumbcheck/report/overview.h"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "console/wording.h"

namespace plumbline::evidence {
namespace {

using console::counted;
using Phrases = std::vector<Phrase>;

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

/// EVIDENCE-8
Phrases what_is_weakest(const Summary& summary, const Sources& sources) {
  Phrases phrases;
  const auto add = [&](std::uint64_t count, const char* noun, const char* lack, const char* page) {
    if (count == 0) return;
    if (!phrases.empty()) phrases.push_back({"; "});
    phrases.push_back({counted(count, noun) + lack, page});
  };
  const Share backed = backed_by_at_least(1, summary);
  std::size_t missed = 0;
  for (const Record* record : summary.records) {
    for (const Figure& figure : record->figures()) missed += figure.is_missed() ? 1U : 0U;
  }
  add(sources.stale.size(), "stale record", ", of sources that have since changed", "stale.html");
  add(backed.total - backed.covered, "requirement", " with no passing check", "requirements.html");
  add(backed.covered - backed_by_at_least(2, summary).covered, "requirement",
      " checked in only one way", "requirements.html");
  add(survivors_table(summary).weak, "mutant", " that the tests should catch and do not",
      "survivors.html");
  add(unreached_table(summary).weak, "untested path", " through the hosts", "unreached.html");
  add(fuzzing_table(summary).weak, "fuzzer", " not yet levelled off", "fuzzing.html");
  add(missed, "missed target", "", "#missing");
  phrases.push_back({phrases.empty() ? "Nothing stands out, but see " : ". See also "});
  phrases.insert(phrases.end(), {{"the known limits", "#limits"}, {"."}});
  return phrases;
}

Phrases what_is_proved(const Summary& summary) {
  const std::size_t proofs = proofs_table(summary).rows.size();
  if (proofs == 0) {
    return {{"Nothing: no proof passed in this run. The full profile runs the proofs."}};
  }
  return {{counted(proofs, "statement") + " about small functions", "#proved"},
          {", for all inputs. Nothing else is."}};
}

Phrases what_is_tested(const Summary& summary, const Strength& all) {
  Phrases phrases = {
      {backed_by_at_least(1, summary).fraction() + " requirements", "requirements.html"},
      {fmt::format(" have a passing check, and {} cases reached them.",
                   rounded(all.cases.total()))}};
  if (all.planted.total > 0) {
    phrases.insert(phrases.end(), {{" The checks caught "},
                                   {all.planted.fraction() + " planted defects", "defects.html"},
                                   {"."}});
  }
  if (all.mutants) {
    const Share caught = *all.mutants->share("mutants");
    const double population = all.mutants->number("population").value_or(0);
    const double hung = all.mutants->number("timed_out").value_or(0);
    phrases.push_back({fmt::format(
        " Of {} {:.0f} mutants (small changes to the code) they caught {}, leaving out {:.0f} that "
        "made a check hang.",
        population == static_cast<double>(caught.total) + hung ? "all" : "a sample from",
        population, in_full(caught), hung)});
    if (const auto bounded = all.mutants->number("bounded"); bounded > 0) {
      phrases.push_back({fmt::format(
          " Another {:.0f} are not counted, since they cut a size that is known to be smaller.",
          *bounded)});
    }
  }
  if (all.hosts) {
    phrases.push_back(
        {" They take " + all.hosts->percent() +
         " of the branches in the hosts, the code that meets files, stores and servers."});
  }
  return phrases;
}

/// EVIDENCE-2. A record that was carried over is as deep as the run that made it.
std::string how_shallow(const Summary& summary) {
  std::set<std::string> profiles;
  for (const Record* record : summary.records) {
    if (record->method == "property") profiles.insert(summary.ledger.origin_of(*record).profile);
  }
  profiles.erase("full");
  if (profiles.empty()) return {};
  return fmt::format(
      "Its properties tried about {} times fewer cases than a full run's, and its fuzzers ran for "
      "seconds, not a minute. ",
      profiles.contains("smoke") ? 100 : 20);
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
  text += how_shallow(summary);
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
  return {{component, page == sources.manual.end() ? "" : page->second.purpose,
           strength.tally.describe(), backed_by_at_least(2, summary, component).fraction(),
           rounded(strength.cases.total()), percent(strength.branches), percent(strength.mcdc),
           strength.planted.total > 0 ? strength.planted.fraction() : lacking}};
}

}  // namespace

std::vector<Statement> overview(const Summary& summary, const Sources& sources) {
  const Strength all(summary.records);
  return {{"Weakest", what_is_weakest(summary, sources)},
          {"Proved", what_is_proved(summary)},
          {"Tested", what_is_tested(summary, all)},
          {"Not checked", {{what_is_not_checked(summary, all)}}}};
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
      {"Component", "What it is", "Checks", "2+ ways", "Cases", "Branches", "MC/DC", "Defects"}};
  for (const std::string& component : components_of(summary, sources)) {
    table.rows.push_back(strength_of(component, summary, sources));
  }
  return table;
}

Table limits_table(const Summary& summary, const Sources& sources) {
  Table table{"Known limits", "", {"Component", "Limits"}};
  for (const std::string& component : components_of(summary, sources)) {
    const auto page = sources.manual.find(component);
    if (page == sources.manual.end()) continue;
    table.rows.push_back({{component, page->second.chief_limits}});
  }
  return table;
}

Table stale_table(const Summary& summary, const Sources& sources) {
  Table table{"Stale records",
              "Each is of other sources or requirements than today's, so it may no longer hold.",
              {"Check", "Made on commit", "Since then"}};
  for (const Record* record : summary.records) {
    const auto change = sources.stale.find(record);
    if (change == sources.stale.end()) continue;
    table.rows.push_back(
        {{record->check, summary.ledger.origin_of(*record).commit.substr(0, 12), change->second},
         record});
  }
  return table;
}

std::vector<Topic> topics_of(const Summary& summary, const Sources& sources) {
  std::vector<Topic> topics = {{"proofs.html", "Proofs", proofs_table(summary)},
                               {"fuzzing.html", "Fuzzing", fuzzing_table(summary)},
                               {"engines.html", "Real engines", engines_table(summary)},
                               {"coverage.html", "Coverage", coverage_table(summary)},
                               {"defects.html", "Defects", defects_table(summary)},
                               {"survivors.html", "Mutants", survivors_table(summary)},
                               {"unreached.html", "Untaken branches", unreached_table(summary)},
                               {"stale.html", "Stale", stale_table(summary, sources)}};
  std::erase_if(topics, [](const Topic& topic) { return topic.table.rows.empty(); });
  return topics;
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
