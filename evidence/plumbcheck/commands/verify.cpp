// `plumbcheck verify`.
#include <fmt/format.h>

#include "plumbcheck/commands/commands.h"
#include "plumbcheck/commands/new_run.h"
#include "plumbcheck/conform/saved_case.h"
#include "plumbcheck/run/reuse.h"
#include "plumbcheck/strength/coverage.h"
#include "plumbcheck/strength/faults.h"
#include "plumbcheck/strength/mutation_run.h"
#include "plumbcheck/strength/mutation_score.h"

namespace plumbline::evidence {
namespace {

/// Says what failed at once, and how each program did when its last check has ended.
class ProgressLog {
 public:
  explicit ProgressLog(std::span<const Check> checks) {
    for (const Check& check : checks) ++programs_[blank_record(check, {}).program()].left;
  }

  void follow(const Record& record) {
    if (record.is_bad()) Console::note(fmt::format("  {}: {}", name(record.outcome), record.check));
    auto& [left, tally, seconds] = programs_[record.program()];
    tally.add(record);
    seconds += record.seconds;
    if (--left != 0) return;
    Console::note(fmt::format("[{}/{}] {}: {} in {:.1f} s", ++ended_, programs_.size(),
                              record.program(), tally.describe(), seconds));
  }

 private:
  struct Sofar {
    std::size_t left = 0;
    Tally tally;
    double seconds = 0;
  };
  std::map<std::string, Sofar> programs_;
  std::size_t ended_ = 0;
};

/// EVIDENCE-2
Result<> carry_out(const Plan& plan, const Installation& installation, const VerifyOptions& options,
                   NewRun& run) {
  const Setting setting{.profile = plan.profile,
                        .seed = run.ledger().header.seed,
                        .findings = run.folder(),
                        .shrink = shrink_saved_case};
  ProgressLog log(plan.checks);
  const Keep keep = [&](Record record) {
    auto added = run.add(std::move(record));
    log.follow(run.ledger().records.back());
    return added;
  };
  const auto run_stage = [&](Stage stage, std::size_t jobs) {
    return run_checks(installation, plan.checks_in(stage), setting, jobs, keep);
  };
  SourceCopies copies(installation, setting.seed, options.jobs);
  Result<> done = run_stage(Stage::Canary, 1);
  if (done) done = run_stage(Stage::Tests, options.jobs);
  if (done) done = run_stage(Stage::Benchmarks, 1);
  if (done) {
    done = measure_coverage(installation, plan.checks_in(Stage::Coverage), options.jobs, keep);
  }
  if (done) done = plant_faults(copies, plan.checks_in(Stage::Faults), keep);
  if (done) {
    done = try_mutants(installation, plan.checks_in(Stage::Mutants),
                       {options.mutants, setting.seed, options.jobs}, keep);
  }
  return done;
}

/// Takes out of the plan what need not be run, and gives the records that stand in for it and for
/// the checks that are too deep for this run (EVIDENCE-20).
Result<std::vector<Record>> reuse(Plan& plan, const Installation& installation,
                                  const VerifyOptions& options) {
  if (!options.reuse) return {};
  auto earlier = read_reusable(*options.reuse);
  if (!earlier) return std::unexpected(earlier.error());
  const auto today = CurrentDigests::of(installation);
  if (!today) return std::unexpected(today.error());
  for (Record& record : earlier->records) judge_again(record, installation);

  std::vector<Record> records = carry_over(plan, *earlier, installation);
  if (options.only.empty() && !options.refreshes && plan.shard.index == 1 && options.mutants == 0) {
    for (Record& record : deeper_records(*earlier, plan.profile.depth, installation, *today)) {
      if (plan.components.contains(record.component)) records.push_back(std::move(record));
    }
  }
  Console::note(fmt::format("{} records are carried over from {}", records.size(), *options.reuse));
  return records;
}

}  // namespace

Result<> verify(const Installation& installation, const VerifyOptions& options, Console& console) {
  auto plan = Plan::make(installation, options);
  if (!plan) return std::unexpected(plan.error());
  std::erase_if(plan->checks,
                [&](const Check& check) { return has_no_mutants(check, installation); });
  auto carried = reuse(*plan, installation, options);
  if (!carried) return std::unexpected(carried.error());
  Header header = new_header(installation, std::string(plan->profile.name), options.seed);
  header.components = {plan->components.begin(), plan->components.end()};
  header.only = options.only;
  header.shard = plan->shard;
  auto run = NewRun::start(installation,
                           options.ledger_folder.empty() ? installation.default_ledger_folder()
                                                         : os::Path(options.ledger_folder),
                           header);
  if (!run) return std::unexpected(run.error());

  Console::note(fmt::format("{} checks, with profile {} and seed {}", plan->checks.size(),
                            header.profile, header.seed));
  Result<> done;
  if (std::ranges::count(installation.programs, Driver::Canary, &Program::driver) == 0) {
    done = run->add({"canary", "evidence", "fault", Outcome::Error,
                     "the tests were not built; run ./dev build"});
  }
  for (Record& record : *carried) {
    if (done) done = run->add(std::move(record));
  }
  if (done) done = carry_out(*plan, installation, options, *run);
  for (Record& record : records_of_the_whole(run->ledger(), installation)) {
    if (done) done = run->add(std::move(record));
  }
  if (done) done = run->seal();
  if (!done) return done;

  const Summary summary(run->ledger(), installation.requirements);
  console.json() = summary.to_json();
  console.print(summary.to_text());
  done = run->publish(console);
  return done ? summary.result() : done;
}

}  // namespace plumbline::evidence
