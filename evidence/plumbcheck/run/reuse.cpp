#include "plumbcheck/run/reuse.h"

#include <fmt/format.h>

#include "console/console.h"

namespace plumbline::evidence {
namespace {

/// Why a record of that run will not do, or an empty text.
std::string objection_to_reuse(const Origin& origin, const Program& program, const Profile& wanted,
                               const std::string& compiler) {
  const Profile* made_with = Profile::named(origin.profile);
  if (!made_with) return "it is not a run of verify";
  // Coverage, defects and mutants are measured in one way, whatever the profile.
  if (program.driver < Driver::CoreCoverage && made_with < Profile::named(wanted.name)) {
    return fmt::format("its profile is {}, which is weaker than {}", origin.profile, wanted.name);
  }
  return origin.compiler == compiler ? "" : "it was built by " + origin.compiler;
}

/// EVIDENCE-20
bool speaks_for(const Record& record, const Program& program, const Requirements& requirements) {
  // The canary vouches for this run's own passes, and a sample only for its own seed.
  if (record.outcome != Outcome::Pass || program.driver == Driver::Canary ||
      record.measures.contains("sampled_from") || record.source_digest != program.digest) {
    return false;
  }
  return std::ranges::all_of(record.requirements, [&](const std::string& id) {
    const Requirement* now = find(requirements, id);
    return now != nullptr && record.requirement_digests.contains(id) &&
           record.requirement_digests.at(id) == now->digest;
  });
}

Record carried(Record record, const Ledger& from, std::string stale) {
  record.origin = from.origin_of(record);
  if (record.carried_from.empty()) record.carried_from = from.header.started;
  record.stale = std::move(stale);
  return record;
}

}  // namespace

Result<Ledger> read_reusable(const std::string& file) {
  auto ledger = read_ledger(file);
  if (!ledger || ledger->sealed) return ledger;
  const auto whole = check_chain(*ledger, file);
  return whole ? ledger : std::unexpected(whole.error());
}

/// EVIDENCE-20
std::vector<Record> carry_over(Plan& plan, const Ledger& earlier,
                               const Installation& installation) {
  std::multimap<std::string, const Record*> by_check;
  for (const Record& record : earlier.records) by_check.emplace(record.check, &record);
  std::vector<Record> records;
  std::map<std::string, std::size_t> objections;
  std::erase_if(plan.checks, [&](const Check& check) {
    if (by_check.count(check.name()) != 1) return false;
    const Record& record = *by_check.find(check.name())->second;
    if (!speaks_for(record, *check.program, installation.requirements)) return false;
    const std::string objection = objection_to_reuse(earlier.origin_of(record), *check.program,
                                                     plan.profile, installation.compiler);
    if (objection.empty()) records.push_back(carried(record, earlier, {}));
    if (!objection.empty()) ++objections[objection];
    return objection.empty();
  });
  for (const auto& [objection, count] : objections) {
    console::Console::note(
        fmt::format("{} current records are made again, since for each {}", count, objection));
  }
  return records;
}

/// EVIDENCE-15 and EVIDENCE-20
std::vector<Record> deeper_records(const Ledger& earlier, Depth depth,
                                   const Installation& installation, const CurrentDigests& today) {
  std::vector<Record> records;
  for (const Record& record : earlier.records) {
    const Program* program = installation.program(record.check);
    if (program && program->depth_of(record.check) > depth && record.outcome != Outcome::NotRun) {
      records.push_back(carried(record, earlier, today.change_under(record)));
    }
  }
  return records;
}

}  // namespace plumbline::evidence
