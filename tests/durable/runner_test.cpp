// What a runner stores and refuses when its run or its store changes under it.
#include "durable/host/run_lock.h"
#include "store/schema.h"
#include "support.h"
#include "support/restricted.h"

namespace plumbline::checkpoint {
namespace runner_test {
namespace {

using durable::History;
using enum durable::Step::Verb;

Result<durable::Ending> succeed() { return durable::Ending{}; }

struct Stored {
  support::Folder folder;
  std::unique_ptr<host::Database> database =
      must(host::open_store(folder / "runs.db", host::Access::Create));
  durable::Program program = program_of("main:");

  Stored() { must(database->execute("PRAGMA synchronous = OFF")); }

  [[nodiscard]] StoredRunner runner() const { return StoredRunner(*database); }
  [[nodiscard]] StoredRunner started(const durable::Attempt& attempt = {}) const {
    StoredRunner journal = runner();
    must(journal.start(program, attempt));
    return journal;
  }
  [[nodiscard]] std::uint64_t entries() const { return demo_in(*database).history().entries(); }
  void change(const std::function<Result<>(Checkpoint&)>& how) const {
    must(demo_in(*database).update([&](History& history) { return how(history.own.checkpoint); }));
  }
  void replace(const Run& run) const { must(demo_in(*database).put(run, {}, true)); }
  void refuse_writes() const { must(database->execute("PRAGMA query_only = ON")); }
};

TEST(Runner, JournalOfExactlyItsLimitStartsNoCommand) {
  covers("CHECKPOINT-29");
  const std::uint64_t bytes = Stored().started().stored().bytes();
  EXPECT_THAT(Stored().started({.max_journal_bytes = bytes}).take({Exec, "main:0"}, succeed),
              IsRefused(Code::Limit));
}

TEST(Runner, UnknownEffectStopsANewOrAFinishedRunAndStoresNothing) {
  covers("CHECKPOINT-23");
  for (const bool is_finished : {false, true}) {
    const Stored stored;
    if (is_finished) must(stored.started().end({}));
    stored.change([](Checkpoint& own) { return own.observe_effect("a", Effect::Kind::Unknown); });
    const std::uint64_t before = stored.entries();
    EXPECT_THAT(stored.runner().start(stored.program, {}), IsRefused(Code::EffectUnknown));
    EXPECT_EQ(stored.entries(), before);
  }
}

TEST(Runner, FinishedRunStoresNothingUnlessItTakesAStep) {
  covers("CHECKPOINT-22", "CHECKPOINT-25");
  const Stored stored;
  must(stored.started().end({}));
  const std::uint64_t before = stored.entries();
  must(stored.started({.acknowledge = true}).end({}));
  EXPECT_EQ(stored.entries(), before);

  StoredRunner journal = stored.started();
  must(journal.take({Exec, "main:0"}, succeed));
  std::ignore = journal.end(refuse(Code::StepBudget, {}));
  EXPECT_EQ(durable::End::of(journal.stored()).value().code, "StepBudget");

  must(stored.started().end({}));
  stored.change([](Checkpoint& own) { return own.correct({}, "Wait"); });
  const std::uint64_t corrected = stored.entries();
  must(stored.started().end({}));
  EXPECT_EQ(stored.entries(), corrected);
}

TEST(Runner, ThatItsStoreFailedShowsAsCutOff) {
  covers("CHECKPOINT-33");
  const Stored stored;
  for (const Code code : {Code::Io, Code::StoreBusy, Code::StoreDamaged}) {
    EXPECT_THAT(stored.started().end(refuse(code, {})), IsRefused(code));
    EXPECT_FALSE(durable::End::of(demo_in(*stored.database).history()));
  }
}

TEST(Runner, OutcomeThatCannotBeStoredIsIo) {
  covers("CHECKPOINT-14", "CHECKPOINT-20", "CHECKPOINT-21");
  for (const auto& [verb, status] : {std::pair(Exec, 0), {Exec, 75}, {Probe, 0}}) {
    const Stored stored;
    const auto taken = stored.started().take({verb, "main:0"}, [&] {
      stored.refuse_writes();
      return durable::Ending{status};
    });
    support::count_failed_calls(1);
    ASSERT_THAT(taken, IsRefused(Code::Io));
    EXPECT_EQ(taken.error().message.contains("the command succeeded"), verb == Exec && status == 0);
  }
  const Stored stored;
  stored.refuse_writes();
  EXPECT_THAT(stored.runner().start(stored.program, {}), IsRefused(Code::Io));
}

TEST(Runner, WhoseRunIsReplacedOrDamagedTakesNoFurtherStep) {
  covers("CHECKPOINT-16", "CHECKPOINT-24");
  const Stored stored;
  const auto never = [] { return ADD_FAILURE() << "a command started", succeed(); };
  for (const auto& other : {sample_run(), {}}) {
    StoredRunner journal = stored.started();
    stored.replace(other);
    EXPECT_THAT(journal.take({Exec, "main:0"}, never), IsRefused(Code::StoreDamaged));
    stored.replace({});
  }
  StoredRunner journal = stored.started();
  must(stored.database->execute("DROP TABLE journal"));
  EXPECT_THAT(journal.take({Probe, "main:0"}, never), IsRefused(Code::StoreDamaged));
}

TEST(Runner, WhoseAnswersAreLostWhileAProbeRunsGivesNoAnswer) {
  covers("CHECKPOINT-21", "CHECKPOINT-16");
  const Stored stored;
  StoredRunner journal = stored.started();
  must(journal.take({Probe, "main:0"}, succeed));
  const auto lose_them = [&] {
    stored.replace({{}, FlowMemory{stored.program.digest()}});
    return succeed();
  };
  EXPECT_THAT(journal.take({Probe, "main:1"}, lose_them), IsRefused(Code::StoreDamaged));
}

TEST(RunnersLock, InAFolderThatCannotBeReadIsHeldByItsFileAlone) {
  covers("CHECKPOINT-26");
  const support::Folder folder;
  std::filesystem::permissions(folder.path(), std::filesystem::perms{0333});
  {
    const support::restricted::AsAUser user;
    const auto held = host::lock_run(folder / "runs.db", "demo");
    EXPECT_TRUE(held);
    EXPECT_THAT(host::lock_run(folder / "runs.db", "demo"), IsRefused(Code::RunBusy));
  }
  std::filesystem::permissions(folder.path(), std::filesystem::perms{0700});
}

TEST(RunnersLock, WhoseFileCannotBeMadeIsRefused) {
  covers("CHECKPOINT-26");
  const support::Folder folder;
  EXPECT_THAT(host::lock_run(folder / "missing/runs.db", "demo"), IsRefused(Code::FileNotFound));
}

}  // namespace
}  // namespace runner_test
}  // namespace plumbline::checkpoint
