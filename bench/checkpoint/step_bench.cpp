// One durable step, beside the least that it could cost: two synced commits and its command.
#include <gtest/gtest.h>
#include <sqlite3.h>

#include "checkpoint/host/journal.h"
#include "support/disk.h"
#include "support/files.h"
#include "support/race.h"
#include "support/record.h"

namespace plumbline::host {
namespace {

using checkpoint::Run;
using support::must;

Result<os::Exit> launch() { return os::run_attached({{"sh", "-c", ":"}}, os::Output::Shared); }

/// Commits one changed integer, through a prepared statement.
class BareStore {
 public:
  explicit BareStore(const std::string& path) {
    sqlite3_open(path.c_str(), &connection_);
    sqlite3_exec(connection_,
                 "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
                 "CREATE TABLE t (n); INSERT INTO t VALUES (0)",
                 nullptr, nullptr, nullptr);
    sqlite3_prepare_v2(connection_, "UPDATE t SET n = n + 1", -1, &update_, nullptr);
  }
  BareStore(const BareStore&) = delete;
  BareStore& operator=(const BareStore&) = delete;
  ~BareStore() {
    sqlite3_finalize(update_);
    sqlite3_close(connection_);
  }

  void commit() {
    if (sqlite3_step(update_) != SQLITE_DONE) throw std::runtime_error(sqlite3_errmsg(connection_));
  }

 private:
  sqlite3* connection_ = nullptr;
  sqlite3_stmt* update_ = nullptr;
};

std::string step_name(unsigned pass) { return "main:1@" + std::to_string(pass) + "/body:0"; }

/// A run in which the next step is the one that makes `effects`.
Run one_short_of(unsigned effects) {
  Run run{must(checkpoint::Checkpoint::with_ceiling_factor(effects / 64))};
  for (unsigned pass = 1; pass < effects; ++pass) {
    must(run.checkpoint.observe_effect(step_name(pass), checkpoint::Effect::Kind::Applied));
    must(run.checkpoint.complete(step_name(pass)));
  }
  return run;
}

void race_two_bare_commits(unsigned effects) {
  support::covers("CHECKPOINT-28");
  support::describe_workload(
      "Durable step: the exec that makes the 64th or 640th effect, running an empty shell command. "
      "A bare commit changes one integer, in the same folder and with the same syncing. The ratio "
      "depends on the disk: the faster it syncs, the higher.");
  const support::Folder folder;
  Store store = must(Store::open(folder / "runs.db"));
  BareStore bare(folder / "bare.db");
  const Run before = one_short_of(effects);
  const auto durable = [&](benchmark::State& state) {
    while (state.KeepRunning()) {
      state.PauseTiming();
      Journal journal(store, "run");
      must(store.put("run", before, Store::IfPresent::Replace));
      must(journal.start({}, false, {}));
      state.ResumeTiming();
      must(journal.exec(step_name(effects), launch));
    }
  };
  const auto least = bench::timed([&] {
    bare.commit();
    const os::Exit exit = must(launch());
    bare.commit();
    return exit;
  });
  const auto times = bench::race({{"durable", durable}, {"bare", least}}, 0.03);
  EXPECT_EQ(must(store.load("run"))->checkpoint.steps().size(), effects);
  support::figure("Durable step at " + std::to_string(effects) +
                      " effects: time over two bare commits and its command",
                  times.at("durable") / times.at("bare"), 1.5);
}

TEST(Step, At64Effects) { race_two_bare_commits(64); }
TEST(Step, At640Effects) { race_two_bare_commits(640); }

TEST(Step, SyncsTwiceAndASkippedOneNever) {
  support::covers("CHECKPOINT-28");
  int syncs = 0;
  const support::Disk disk([&](support::Disk::Call kind, const auto& proceed) {
    syncs += kind == support::Disk::Call::Sync ? 1 : 0;
    return proceed();
  });
  const auto syncs_of = [&](const auto& work) {
    syncs = 0;
    must(work());
    return syncs;
  };
  for (const unsigned effects : {64U, 640U}) {
    const support::Folder folder;
    Store store = must(Store::open(folder / "runs.db"));
    Journal journal(store, "run");
    must(journal.start({}, false, one_short_of(effects)));
    const auto step = [&] { return journal.exec(step_name(effects), launch); };
    const int first = syncs_of(step);
    support::figure("Durable step at " + std::to_string(effects) + " effects: syncs", first, 2);
    EXPECT_EQ(first, 2);
    EXPECT_EQ(syncs_of(step), 0);
    EXPECT_EQ(syncs_of([&] { return journal.probe(launch); }), 1);
  }
}

}  // namespace
}  // namespace plumbline::host
