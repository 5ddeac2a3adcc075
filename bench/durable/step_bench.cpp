// One durable step, beside the least that it could cost: two synced commits and its command.
#include "bare_store.h"
#include "durable/host/open_run.h"
#include "durable/host/run_lock.h"
#include "durable/host/shell.h"
#include "support/commands.h"
#include "support/race.h"

namespace plumbline::host {
namespace {

using durable::History;
using durable::Step;

std::string step_name(unsigned pass) { return "main:1@" + std::to_string(pass) + "/body:0"; }

/// A flow in which the next step is the one that makes `effects`, and is its last.
class Runner {
 public:
  explicit Runner(unsigned effects) : effects_(effects) {
    const std::string text =
        "main: number " + std::to_string(effects) + "; repeat body\nbody: exec \":\"";
    const durable::Program program{text, must(flow::parse_listing(text, durable_vocabulary)), {}};
    folder_.write("a.flow", text);
    must(runner_.start(program, {.folder = os::real_path(".")}));
    must(OpenRun(*database_, "run").update([&](History& history) {
      for (unsigned pass = 1; pass < effects; ++pass) {
        history.note_effect(step_name(pass), checkpoint::Effect::Kind::Unknown);
        history.complete(step_name(pass));
      }
      return Result<>();
    }));
    must(runner_.start(program, {.folder = os::real_path(".")}));
  }

  /// As `flow run` takes it.
  Result<durable::Answer> take(Step::Verb verb, unsigned pass) {
    const Step step{verb, step_name(pass), ":"};
    const Shell shell;
    return runner_.take(step, [&] {
      return shell.run(step, mark_of(database_->path(), "run", journal_.history()), Output::Shared);
    });
  }
  bool next() { return must(take(Step::Verb::Exec, effects_++)).is_yes; }

  [[nodiscard]] os::Command resuming() const {
    return bench::plumbline_command(
        {"flow", "run", folder_ / "a.flow", "--store", folder_ / "runs.db", "--run", "run"});
  }
  [[nodiscard]] bool has_done_all() const {
    return journal_.history().steps().size() == effects_ - 1;
  }

 private:
  unsigned effects_;
  support::Folder folder_;
  std::unique_ptr<Database> database_ = must(open_store(folder_ / "runs.db", Access::Create));
  OpenRun journal_{*database_, "run"};
  durable::Runner runner_{journal_};
};

/// Gives the times by the number of effects. A long run is raced against a short one too.
std::map<std::string, double> race_two_bare_commits(unsigned effects) {
  covers("CHECKPOINT-28");
  support::describe_workload(
      "Durable step: the next exec of a run that has this many effects, running an empty shell "
      "command. Each timed step adds one more, some hundreds in all. A bare commit changes one "
      "integer, on the same disk and with the same journal and syncing. The ratio depends on the "
      "disk: the faster it syncs, the higher.");
  const support::Folder folder;
  bench::BareStore bare(folder / "bare.db");
  Runner runner(effects);
  Runner small(64);
  std::map<std::string, bench::Work> contestants = {
      {std::to_string(effects), bench::timed([&] { return runner.next(); })},
      {"bare", bench::timed([&] {
         bare.commit();
         const auto exit =
             os::wait_for(must(os::spawn({{"sh", "-c", ":"}}, {}, os::Group::Shared)));
         bare.commit();
         return exit;
       })}};
  if (effects > 640) contestants["64"] = bench::timed([&] { return small.next(); });
  auto times = bench::race(contestants, 0.03);
  EXPECT_TRUE(runner.has_done_all());
  support::figure("Durable step at " + std::to_string(effects) +
                      " effects: time over two bare commits and its command",
                  times.at(std::to_string(effects)) / times.at("bare"), 1.2,
                  {"two bare SQLite commits, and the command", "A durable step's time"});
  return times;
}

TEST(Step, At64Effects) { race_two_bare_commits(64); }
TEST(Step, At640Effects) { race_two_bare_commits(640); }

TEST(Step, At100000Effects) {
  const auto times = race_two_bare_commits(100'000);
  support::figure("Durable step at 100000 effects: time over one at 64",
                  times.at("100000") / times.at("64"), 1.2, {"a step of a short run"});
}

TEST(Step, SyncsTwiceAndASkippedOneNever) {
  covers("CHECKPOINT-28");
  support::limits_cost("commits");
  bench::CommitCounter counter;
  for (const unsigned effects : {64U, 640U}) {
    Runner runner(effects);
    const auto step = [&] { return runner.take(Step::Verb::Exec, effects); };
    const double first = counter.commits_of(step);
    support::figure("Durable step at " + std::to_string(effects) + " effects: synced commits",
                    first, 2, {.group = "A durable step's commits"});
    EXPECT_EQ(first, 2);
    EXPECT_EQ(counter.commits_of(step), 0);
    EXPECT_EQ(counter.commits_of([&] { return runner.take(Step::Verb::Probe, 0); }), 1);
  }
}

TEST(Resume, IsLinearInTheHistoryAndSmall) {
  covers("CHECKPOINT-28");
  support::describe_workload(
      "Resuming: the whole command, on a run that has one step left. Instructions are counted by "
      "valgrind, and memory by GNU time.");
  const auto many = static_cast<unsigned>(support::by_profile(10'000, 20'000, 100'000));
  bench::counted_figure(
      "Resuming " + std::to_string(many) + " steps: instructions over a tenth as many",
      bench::instructions_of(Runner(many).resuming()) /
          bench::instructions_of(Runner(many / 10).resuming()),
      12, {"the same work on a tenth of the input"});
  bench::counted_figure("Resuming 100000 steps: peak memory in MB",
                        bench::peak_bytes_of(Runner(100'000).resuming()) / 1e6, 100);
}

}  // namespace
}  // namespace plumbline::host
