// Kills a nested flow everywhere, resumes it, and counts what its commands really did.
#include <csignal>

#include <sqlite3.h>

#include "durable/host/run_lock.h"
#include "store/schema.h"
#include "support.h"
#include "support/crash.h"
#include "support/disk.h"

namespace plumbline::checkpoint {
namespace {

using support::Disk;

// The probes look at what the effects did, so one that was asked again would change its answer.
constexpr std::string_view nested = R"flow(
main:
  number 2; repeat outer
  probe ". ./look; test $(wc -l <log) -lt 9"; exec ". ./effect"; while more
  exec ". ./effect"
outer:
  probe ". ./look; test ! -e log"; if_else first later
  number 2; repeat inner
first: exec ". ./effect"
later: exec ". ./effect"
inner: exec ". ./effect"
more: exec ". ./effect")flow";

// Worked out from CHECKPOINT-22.
const std::vector<std::string> effects = {"main:1@1/outer:1/first:0",
                                          "main:1@1/outer:3@1/inner:0",
                                          "main:1@1/outer:3@2/inner:0",
                                          "main:1@2/outer:1/later:0",
                                          "main:1@2/outer:3@1/inner:0",
                                          "main:1@2/outer:3@2/inner:0",
                                          "main:3",
                                          "main:4@1/more:0",
                                          "main:3@1",
                                          "main:4@2/more:0",
                                          "main:3@2",
                                          "main:5"};
const std::vector<std::string> probes = {"main:1@1/outer:0", "main:1@2/outer:0", "main:2",
                                         "main:2@1", "main:2@2"};

class CrashTrial : public Workplace {
 public:
  CrashTrial() {
    const std::string die_if =
        R"sh(die_if() { [ "$DIE" != "$1 $PLUMBLINE_STEP" ] || { kill -9 $PPID; exit; }; })sh"
        "\n";
    write("a.flow", nested);
    write("look", die_if + "die_if before");
    write("effect", die_if + R"(die_if before; echo "$PLUMBLINE_STEP" >>log; die_if after)");
  }

  /// Runs the flow in a process of its own. It exits with 0, or with the code that stopped it.
  [[nodiscard]] os::Exit attempt(const Disk::Hook& hook = {}) const {
    const pid_t child = fork_to([&] {
      std::filesystem::current_path(path());
      // A kill loses nothing that was written, so syncing would only slow the trials.
      const Disk disk([&](Disk::Call kind, const std::function<int()>& proceed) {
        const std::function<int()> unless_a_sync = [&] {
          return kind == Disk::Call::Sync ? SQLITE_OK : proceed();
        };
        return hook ? hook(kind, unless_a_sync) : unless_a_sync();
      });
      const Result<> outcome = run_here();
      return outcome ? 0 : int{std::to_underlying(outcome.error().code)};
    });
    return os::wait_for(child).value();
  }

  /// Resumes as an operator would, who looks at the log to reconcile. Returns how it went.
  [[nodiscard]] std::string recover() const {
    const std::vector<std::string> before = log();
    const os::Exit resumed = attempt();
    std::string way = "resumed";
    if (!resumed.succeeded()) {
      EXPECT_EQ(resumed.status, std::to_underlying(Code::EffectUnknown));
      EXPECT_EQ(log(), before) << "a command ran while an effect was unknown";
      const auto database = must(host::open_store(*this / "runs.db", host::Access::Write));
      must(host::OpenRun(*database, "demo").update([&](durable::History& history) {
        const std::string step = history.first_unknown(true)->reference;
        const bool happened = std::ranges::count(before, step) > 0;
        way = happened ? "reconciled as applied" : "reconciled as not applied";
        history.note_effect(step, happened ? Effect::Kind::Applied : Effect::Kind::NotApplied);
        return Result<>();
      }));
      EXPECT_TRUE(attempt().succeeded());
    }
    EXPECT_EQ(log(), effects);
    const auto database = must(host::open_store(*this / "runs.db", host::Access::Read));
    EXPECT_THAT(demo_in(*database).history().steps(), testing::ElementsAreArray(effects));
    return way;
  }

 private:
  static Result<> run_here() {
    const auto database = host::open_store("runs.db", host::Access::Create);
    if (!database) return std::unexpected(database.error());
    const host::RunLock lock = must(host::lock_run("runs.db", "demo"));
    return run_flow(**database, program_of(nested), {.folder = os::real_path(".")});
  }
};

/// Fails the store's write or sync with this number.
Disk::Hook failing_at(std::size_t number) {
  return [=, calls = std::size_t{0}](Disk::Call, const auto& proceed) mutable {
    return calls++ == number ? SQLITE_IOERR : proceed();
  };
}

std::size_t calls_in_a_whole_run() {
  const CrashTrial trial;
  const std::string tally = trial / "tally";
  auto file = must(os::AppendFile::create(tally));
  EXPECT_TRUE(trial
                  .attempt([&](Disk::Call, const auto& proceed) {
                    must(file.append("."));
                    return proceed();
                  })
                  .succeeded());
  EXPECT_EQ(trial.log(), effects);
  return support::contents(tally).size();
}

/// Only the full profile takes every point.
std::size_t stride() { return support::by_profile(23, 11, 1); }

TEST(Kill, AtEachCallOnItsFolderRepeatsAndLosesNoEffect) {
  covers("CHECKPOINT-14", "CHECKPOINT-20", "CHECKPOINT-21", "CHECKPOINT-22", "CHECKPOINT-23",
         "CHECKPOINT-26", "CHECKPOINT-38");
  std::map<std::string, double> ways;
  for (std::size_t call = 1; !HasFailure(); call += support::by_profile(41, 17, 1)) {
    SCOPED_TRACE("call " + std::to_string(call));
    const CrashTrial trial;
    if (!support::crash::kill_before_call(trial.command({"flow", "run", "a.flow"}), call)) break;
    ++ways[trial.recover()];
  }
  support::measure("recoveries", ways);
  EXPECT_EQ(ways.size(), 3U) << "some way of recovering was never needed";
}

TEST(Kill, BeforeAndAfterEachCommandOfTheRealProgramRepeatsAndLosesNoEffect) {
  covers("CHECKPOINT-20", "CHECKPOINT-21", "CHECKPOINT-22", "CHECKPOINT-23", "CHECKPOINT-26");
  std::vector<std::pair<std::string, std::string>> points;
  for (const std::string& step : effects) {
    points.insert(points.end(), {{"before " + step, "reconciled as not applied"},
                                 {"after " + step, "reconciled as applied"}});
  }
  for (const std::string& step : probes) points.insert(points.end(), {"before " + step, "resumed"});
  for (std::size_t i = 0; i < points.size(); i += support::by_profile(5, 1, 1)) {
    const auto& [point, way] = points[i];
    SCOPED_TRACE(point);
    const CrashTrial trial;
    os::Command doomed = trial.command({"flow", "run", "a.flow"});
    doomed.environment["DIE"] = point;
    ASSERT_EQ(support::run(doomed).exit.signal, SIGKILL);
    ASSERT_EQ(trial.recover(), way);
    support::count_kills(1);
  }
}

TEST(FailingDisk, EachFailedWriteOrSyncOfAFlowRepeatsAndLosesNoEffect) {
  covers("CHECKPOINT-14", "CHECKPOINT-20", "CHECKPOINT-21");
  const std::size_t calls = calls_in_a_whole_run();
  std::map<std::string, double> ways;
  for (std::size_t call = 0; call < calls && !HasFailure(); call += stride()) {
    SCOPED_TRACE("failed call " + std::to_string(call));
    const CrashTrial trial;
    const os::Exit exit = trial.attempt(failing_at(call));
    ASSERT_EQ(exit.status, std::to_underlying(Code::Io)) << exit.describe();
    ++ways[trial.recover()];
    support::count_failed_calls(1);
  }
  support::measure("recoveries", ways);
  EXPECT_GT(ways["reconciled as applied"], 0);
}

}  // namespace
}  // namespace plumbline::checkpoint
