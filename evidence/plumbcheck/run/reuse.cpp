#include "plumbcheck/run/reuse.h"

#include <fmt/core.h>

#include "plumbcheck/strength/mutation_run.h"

namespace plumbline::evidence {
namespace {

/// Why none of its records will do, or an empty text.
std::string objection_to_reuse(const Header& header, const Installation& installation,
                               const std::string& profile) {
  const auto* const made_with = std::ranges::find(profiles, header.profile, &Profile::name);
  if (made_with == profiles.end()) return "it is not a run of verify";
  if (made_with < std::ranges::find(profiles, profile, &Profile::name)) {
    return fmt::format("its profile is {}, which is weaker than {}", header.profile, profile);
  }
  return header.compiler == installation.compiler ? "" : "it was built by " + header.compiler;
}

/// EVIDENCE-20
bool speaks_for(const Record& record, const Check& check, const Installation& installation,
                const VerifyOptions& options) {
  const Program& program = *check.program;
  // The canary vouches for this run's own passes.
  if (record.outcome != Outcome::Pass || program.driver == Driver::Canary ||
      record.source_digest != program.digest) {
    return false;
  }
  if (program.driver == Driver::Mutants &&
      record.replay !=
          blank_record(check, {.seed = record.seed}).replay + scope_of_mutants(options)) {
    return false;
  }
  return std::ranges::all_of(record.requirements, [&](const std::string& id) {
    const Requirement* now = find(installation.requirements, id);
    return now != nullptr && record.requirement_digests.contains(id) &&
           record.requirement_digests.at(id) == now->digest;
  });
}

}  // namespace

/// EVIDENCE-20
Result<std::vector<Record>> carry_over(Plan& plan, const Installation& installation,
                                       const VerifyOptions& options) {
  std::vector<Record> carried;
  if (!options.reuse) return carried;
  const auto ledger = read_ledger(*options.reuse);
  if (!ledger) return std::unexpected(ledger.error());
  if (auto whole = ledger->sealed ? Result<>() : check_chain(*ledger, *options.reuse); !whole) {
    return std::unexpected(whole.error());
  }
  if (const std::string objection =
          objection_to_reuse(ledger->header, installation, options.profile);
      !objection.empty()) {
    Console::note(fmt::format("Nothing is carried over from {}: {}", *options.reuse, objection));
    return carried;
  }
  std::multimap<std::string, const Record*> by_check;
  for (const Record& record : ledger->records) by_check.emplace(record.check, &record);
  std::erase_if(plan.checks, [&](const Check& check) {
    if (by_check.count(check.name()) != 1) return false;
    Record record = *by_check.find(check.name())->second;
    if (check.program->driver == Driver::Mutants) {
      record = judge_again(record, *check.program, installation).value_or(record);
    }
    if (!speaks_for(record, check, installation, options)) return false;
    if (record.carried_from.empty()) record.carried_from = ledger->header.started;
    carried.push_back(std::move(record));
    return true;
  });
  Console::note(fmt::format("{} records are carried over from {}", carried.size(), *options.reuse));
  return carried;
}

}  // namespace plumbline::evidence
