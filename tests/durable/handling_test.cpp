// What people do to a store: read it, copy it, share it and restore it.
#include <csignal>

#include <grp.h>
#include <sys/stat.h>
#include <unistd.h>

#include "durable/host/run_lock.h"
#include "store/schema.h"
#include "support.h"
#include "support/crash.h"
#include "support/disk.h"

namespace plumbline::checkpoint {
namespace {

namespace fs = std::filesystem;
namespace crash = support::crash;

constexpr uid_t nobody = 65534;

Result<> complete_step(const std::string& path) {
  const auto database = host::open_store(path, host::Access::Create);
  if (!database) return std::unexpected(database.error());
  return host::OpenRun(**database, "demo").update([](durable::History& history) {
    return history.own.checkpoint.complete("new");
  });
}

/// Root may write anywhere, so it becomes another user first.
bool holds_for_a_user(const std::function<bool()>& work) {
  const auto exit = os::wait_for(fork_to([&] {
    if (::geteuid() == 0 &&
        (::setgroups(0, nullptr) != 0 || ::setgid(nobody) != 0 || ::setuid(nobody) != 0)) {
      return 2;
    }
    return work() ? 0 : 1;
  }));
  return exit.value().succeeded();
}

std::string all_in(const Workplace& here) {
  return crash::spelling_of(here.path()) +
         std::to_string(fs::last_write_time(here.path()).time_since_epoch().count());
}

/// A store whose writer was killed after it had begun to change the file.
void cut_off_a_commit(Workplace& here) {
  if (!fs::exists(here / "runs.db")) here.write("runs.db", golden("runs.db", "version-3"));
  const auto exit = os::wait_for(fork_to([&] {
    const support::Disk disk([](support::Disk::Call kind, const auto& proceed) {
      return kind == support::Disk::Call::Remove ? std::raise(SIGKILL) : proceed();
    });
    return complete_step(here / "runs.db") ? 0 : 1;
  }));
  ASSERT_EQ(exit.value().signal, SIGKILL);
  ASSERT_TRUE(fs::exists(here / "runs.db-journal"));
}

TEST(Reading, ChangesNothingAndNeedsNoLeaveToWrite) {
  covers("CHECKPOINT-34");
  const std::vector<std::pair<std::function<void(Workplace&)>, std::size_t>> stores = {
      {[](Workplace& here) { here.write("runs.db", golden("runs.db", "version-3")); }, 3},
      {cut_off_a_commit, 3},
      {[](Workplace& here) { here.write("runs.db", golden("stranded.db")); }, 64},
      {[](Workplace& here) {
         here.write("runs.db", golden("killed.db"));
         here.write("runs.db-wal", golden("killed.db-wal"));
       },
       1}};
  for (const auto& [make, steps] : stores) {
    Workplace here;
    make(here);
    const std::string before = all_in(here);
    EXPECT_EQ(here.shown()["steps"].size(), steps);
    EXPECT_EQ(here.status()["state"], "stopped");
    EXPECT_THAT(here.checkpoint({"export", "/dev/null"}), Succeeds());
    EXPECT_TRUE(all_in(here) == before) << steps;

    for (const auto& entry : fs::directory_iterator(here.path())) {
      fs::permissions(entry, fs::perms{0444});
    }
    fs::permissions(here.path(), fs::perms{0555});
    EXPECT_TRUE(holds_for_a_user([&, expected = steps] {
      const auto database = must(host::open_store(here / "runs.db", host::Access::Read));
      return demo_in(*database).history().steps().size() == expected;
    }));
    fs::permissions(here.path(), fs::perms{0700});
  }
}

TEST(Reading, GoesOnThoughAWriterIsKilledMeanwhileAndKeepsNoCopy) {
  covers("CHECKPOINT-34");
  Workplace here;
  here.write("runs.db", golden("runs.db", "version-3"));
  const auto reader = must(host::open_store(here / "runs.db", host::Access::Read));
  cut_off_a_commit(here);
  const support::Folder temporary;
  const std::string before = fs::temp_directory_path();
  ::setenv("TMPDIR", temporary.path().c_str(), 1);
  EXPECT_THAT(must(host::run_ids(*reader)), ElementsAre("demo"));
  ::setenv("TMPDIR", before.c_str(), 1);
  EXPECT_TRUE(fs::is_empty(temporary.path()));
  EXPECT_EQ(demo_in(*reader).history().steps().size(), 3U);
}

TEST(Reading, ThatIsInterruptedWhileItCopiesLeavesNoCopy) {
  covers("CHECKPOINT-34");
  Workplace here;
  cut_off_a_commit(here);
  const support::Folder temporary;
  const auto exit = os::wait_for(fork_to([&] {
    ::setenv("TMPDIR", temporary.path().c_str(), 1);
    const support::Disk disk(
        [](support::Disk::Call, const auto& proceed) { return std::raise(SIGTERM), proceed(); });
    return host::open_store(here / "runs.db", host::Access::Read) ? 0 : 1;
  }));
  EXPECT_EQ(exit.value().signal, SIGTERM);
  EXPECT_TRUE(fs::is_empty(temporary.path()));
}

TEST(Writing, ToAReadOnlyStoreIsRefusedAndBlocksNoLaterWrite) {
  covers("CHECKPOINT-34");
  Workplace here;
  fs::permissions(here.path(), fs::perms::all);
  const std::string bytes = golden("runs.db");
  EXPECT_TRUE(holds_for_a_user([&] {
    const std::string path = here.write("runs.db", bytes);
    fs::permissions(path, fs::perms{0444});
    const Result<> refused = complete_step(path);
    fs::permissions(path, fs::perms{0644});
    return !refused && refused.error().message.contains("read-only") && complete_step(path);
  }));
}

TEST(Lock, ThatAnotherUserMadeShutsNobodyOutAndStillExcludes) {
  covers("CHECKPOINT-34", "CHECKPOINT-26");
  Workplace here;
  fs::permissions(here.path(), fs::perms::all);
  const std::string store = here.write("runs.db", "");
  if (::geteuid() == 0) ASSERT_EQ(::chown(store.c_str(), nobody, nobody), 0);
  const mode_t mask = ::umask(077);
  must(host::lock_run(store, "demo"));
  ::umask(mask);
  EXPECT_TRUE(holds_for_a_user([&] { return ::access((store + "-lock").c_str(), W_OK) == 0; }));

  fs::permissions(store + "-lock", fs::perms{0444});
  EXPECT_TRUE(holds_for_a_user([&] {
    const auto first = host::lock_run(store, "demo");
    const auto second = host::lock_run(store, "demo");
    return first && !second && second.error().code == Code::RunBusy &&
           host::lock_run(store, "other");
  }));
}

TEST(Lock, HoldsThoughItsFileIsDeleted) {
  covers("CHECKPOINT-26");
  Workplace here;
  const std::string store = here.write("runs.db", "");
  const host::RunLock held = must(host::lock_run(store, "demo"));
  ASSERT_TRUE(fs::remove(store + "-lock"));
  EXPECT_THAT(host::check_no_runner(store, "demo"), IsRefused(Code::RunBusy));
  EXPECT_THAT(host::lock_run(store, "demo"), IsRefused(Code::RunBusy));
  EXPECT_TRUE(host::lock_run(here.write("other.db", ""), "demo"));
}

TEST(Copy, ThatLeftAllItsRunsInItsLogIsNotTakenForNew) {
  covers("CHECKPOINT-34", "CHECKPOINT-16");
  Workplace here = with_flow("main: APPEND");
  here.write("runs.db", golden("killed.db"));
  EXPECT_THAT(here.flow(), ExitsWith(Code::StoreDamaged));
  EXPECT_THAT(here.checkpoint({"show"}).errors, HasSubstr("lacks its -wal file"));
  EXPECT_THAT(here.log(), IsEmpty());
}

TEST(Copy, OfTheOneFileAfterAKillIsWholeOrIsRefused) {
  covers("CHECKPOINT-34", "CHECKPOINT-14");
  const std::string whole = "main:0\nmain:1\n";
  for (std::size_t call = 1;; call += support::by_profile(13, 7, 1)) {
    Workplace here = with_flow("main: APPEND; APPEND");
    here.write("log", "");
    if (!crash::kill_before_call(here.command({"flow", "run", "a.flow"}), call)) break;
    fs::remove(here / "runs.db-journal");
    const std::string before = support::contents(here / "log");
    const auto ran = here.flow({"--json"});
    EXPECT_EQ(support::contents(here / "log"), ran.exit.succeeded() ? whole : before)
        << call << ran;
  }
}

TEST(Copy, OfAnOldStoreThatAnotherProcessHoldsOpenHasEachChange) {
  covers("CHECKPOINT-34");
  Workplace here;
  const std::string path = here.write("runs.db", golden("runs.db"));
  {
    const auto holder = must(host::open_store(path, host::Access::Write));
    ASSERT_THAT(here.checkpoint({"complete", "new"}), Succeeds());
    ASSERT_TRUE(fs::exists(path + "-wal"));
    ASSERT_THAT(here.shell("cp runs.db copy.db"), Succeeds());
  }
  EXPECT_TRUE(must(must(Store::open(here / "copy.db")).load("demo"))->checkpoint.completed("new"));
  ASSERT_THAT(here.checkpoint({"complete", "later"}), Succeeds());
  EXPECT_EQ(support::contents(path).at(18), 1) << "it still has a write-ahead log";
}

TEST(Restoring, OverAStoreThatLeftItsLogIsRefusedAndUnderANewNameWorks) {
  covers("CHECKPOINT-34", "CHECKPOINT-16");
  Workplace here;
  here.write("runs.db", golden("runs.db", "version-3"));
  here.write("runs.db-wal", golden("killed.db-wal"));
  const std::string before = all_in(here);
  EXPECT_THAT(here.checkpoint({"complete", "new"}), ExitsWith(Code::StoreDamaged));
  EXPECT_THAT(here.checkpoint({"show"}).errors,
              HasSubstr("runs.db-wal', which another store left"));
  EXPECT_TRUE(all_in(here) == before);

  here.write("runs.db", golden("runs.db", "version-3").substr(0, 8'192));
  fs::remove(here / "runs.db-wal");
  EXPECT_THAT(here.checkpoint({"show"}).errors, HasSubstr("copy it to a new name"));
}

TEST(Export, ReplacesNoStoreByAnySpelling) {
  covers("CLI-6", "CHECKPOINT-18");
  Workplace here;
  here.write("runs.db", golden("runs.db"));
  here.write("other.db", golden("stranded.db"));
  fs::create_symlink("runs.db", here / "link");
  fs::create_symlink("runs.db-journal", here / "dangling");
  fs::create_hard_link(here / "runs.db", here / "hard");
  const std::string before = all_in(here);
  for (const char* target : {"missing/../runs.db", "missing/../link", "dangling", "hard",
                             "other.db", "missing/../other.db-journal", "/dev/stdout >>runs.db"}) {
    EXPECT_THAT(
        here.shell(std::string("plumbline checkpoint export --store runs.db --run demo ") + target),
        ExitsWith(Code::Usage))
        << target;
  }
  EXPECT_TRUE(all_in(here) == before);
}

TEST(Export, ToARedirectedStreamKeepsWhatIsBeforeAndAfter) {
  covers("CLI-6", "CHECKPOINT-18");
  Workplace here;
  here.write("runs.db", golden("runs.db"));
  const std::string run = "plumbline checkpoint export --store runs.db --run sample ";
  for (const std::string& script :
       {"printf '<' >out; " + run + "/dev/stdout >>out; printf '>' >>out",
        "{ printf '<'; " + run + "/dev/fd/3 3>&1; printf '>'; } >out",
        "printf '<' >out; exec 3>>out; " + run + "/proc/$$/fd/3; printf '>' >&3"}) {
    ASSERT_THAT(here.shell(script), Succeeds());
    EXPECT_EQ(support::contents(here / "out"), "<" + golden("sample.run") + ">") << script;
  }
}

}  // namespace
}  // namespace plumbline::checkpoint
