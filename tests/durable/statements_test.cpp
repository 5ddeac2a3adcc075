// A store's statements: those that fail, those that find odd tables, and how many are needed.
#include <sqlite3.h>

#include "store/schema.h"
#include "support.h"
#include "support/disk.h"

namespace plumbline::checkpoint {
namespace statements_test {
namespace {

using durable::History;
using host::Access;
using host::Database;
using host::OpenRun;

/// Is asked about each action of each statement, on every connection that is made while it lives.
struct Watch {
  static inline std::function<bool(int action, std::string_view subject)> allows;

  static int authorize(void* /*data*/, int action, const char* subject, const char* /*column*/,
                       const char* /*schema*/, const char* /*trigger*/) {
    return !allows || allows(action, subject ? subject : "") ? SQLITE_OK : SQLITE_DENY;
  }
  static int attach(sqlite3* connection, char** /*error*/, const sqlite3_api_routines* /*api*/) {
    return sqlite3_set_authorizer(connection, authorize, nullptr);
  }

  Watch() { sqlite3_auto_extension(reinterpret_cast<void (*)()>(attach)); }
  Watch(const Watch&) = delete;
  Watch& operator=(const Watch&) = delete;
  ~Watch() {
    sqlite3_reset_auto_extension();
    allows = {};
  }
};

Result<> two_steps(History& history) {
  history.complete("a");
  history.complete("b");
  return {};
}

struct Fresh {
  support::Disk disk{support::skip_syncs};
  support::Folder folder;
  std::unique_ptr<Database> database = must(host::open_store(folder / "runs.db", Access::Create));
  OpenRun run{*database, "demo"};
};

/// Creates a store, migrates it, replaces a run and lists it.
Result<> use_a_store(const std::string& path) {
  auto database = host::open_store(path, Access::Create);
  if (!database) return std::unexpected(database.error());
  if (auto done = OpenRun(**database, "demo").update(two_steps); !done) return done;
  // A connection prepares each statement only once.
  database = host::open_store(path, Access::Write);
  if (!database) return std::unexpected(database.error());
  const std::vector<std::string> entries = {"folded"};
  if (auto done = OpenRun(**database, "demo").put({}, entries, true); !done) return done;
  const auto ids = host::run_ids(**database);
  return ids ? Result<>() : std::unexpected(ids.error());
}

TEST(Statements, EachThatFailsIsReportedAndLeavesAWholeRun) {
  covers("CHECKPOINT-14");
  const support::Disk disk(support::skip_syncs);
  const Watch watch;
  for (int failing = 1;; ++failing) {
    const support::Folder folder;
    int seen = 0;
    Watch::allows = [&](int action, std::string_view subject) {
      // SQLite's own bookkeeping is left alone.
      const bool counts =
          action != SQLITE_READ && action != SQLITE_FUNCTION && !subject.starts_with("sqlite_");
      return !counts || ++seen != failing;
    };
    const Result<> used = use_a_store(folder / "runs.db");
    Watch::allows = {};
    if (seen < failing) {
      EXPECT_TRUE(used && failing > 20);
      break;
    }
    support::count_failed_calls(1);
    EXPECT_THAT(used, IsRefused(Code::Io)) << failing;
    const auto database = must(host::open_store(folder / "runs.db", Access::Create));
    const OpenRun run = demo_in(*database);
    EXPECT_EQ(run.history().completed("a"), run.history().completed("b")) << failing;
  }
}

TEST(Statements, StoreThatAnotherCreatesFirstIsKept) {
  covers("CHECKPOINT-15");
  const support::Disk disk(support::skip_syncs);
  const Watch watch;
  const support::Folder folder;
  bool is_first = true;
  Watch::allows = [&](int action, std::string_view /*subject*/) {
    if (action != SQLITE_TRANSACTION || !std::exchange(is_first, false)) return true;
    return use_a_store(folder / "runs.db").has_value();
  };
  EXPECT_THAT(must(must(Store::open(folder / "runs.db")).ids()), ElementsAre("demo"));
}

TEST(Statements, FailureHasItsCodeAndSpoilsNoLaterOne) {
  covers("CHECKPOINT-16");
  const Fresh fresh;
  Database& database = *fresh.database;
  EXPECT_THAT(database.query("SELECT * FROM later"), IsRefused(Code::StoreDamaged));
  must(database.execute("CREATE TABLE later (a NOT NULL); INSERT INTO later VALUES (1), (2)"));
  EXPECT_EQ(must(database.query("SELECT * FROM later")).size(), 2U);
  EXPECT_THAT(database.execute("INSERT INTO later VALUES (NULL)"), IsRefused(Code::StoreDamaged));
  EXPECT_THAT(database.query("SELECT * FROM later", {"unwanted"}), IsRefused(Code::Io));
  const auto stop = [](Database::Row&) -> Result<> { return refuse(Code::Limit, {}); };
  EXPECT_THAT(database.each_row("SELECT * FROM later", {}, stop), IsRefused(Code::Limit));
  must(database.execute("PRAGMA user_version = 99"));
  EXPECT_THAT(host::migrate(database, host::Schema::Journals), IsRefused(Code::NewerVersion));
}

TEST(Statements, WantOfMemoryOrOfALockIsNotDamage) {
  covers("CHECKPOINT-9", "CHECKPOINT-14");
  for (const auto& [status, code] :
       {std::pair(SQLITE_NOMEM, Code::OutOfMemory), {SQLITE_PROTOCOL, Code::StoreBusy}}) {
    const support::Disk disk([&](support::Disk::Call, const auto&) { return status; });
    const support::Folder folder;
    EXPECT_THAT(Store::open(folder / "runs.db"), IsRefused(code));
    support::count_failed_calls(1);
  }
}

TEST(Rows, TableOfAnotherShapeIsDamage) {
  covers("CHECKPOINT-16");
  const std::string each_of_257 =
      " FROM (WITH RECURSIVE up(n) AS (SELECT 0 UNION SELECT n + 1 FROM up WHERE n < 256)"
      " SELECT n FROM up)";
  std::string wide = "SELECT *";
  for (int i = 0; i < 256; ++i) wide += ", 0 AS c" + std::to_string(i);
  for (const std::string& rows : {"SELECT old.*" + each_of_257 + ", old", wide + " FROM old",
                                  "SELECT iif(n = 0, 'demo', n) AS id, 1 AS rowid" + each_of_257}) {
    Fresh fresh;
    must(fresh.run.put({}, {}, false));
    must(fresh.database->execute("ALTER TABLE runs RENAME TO old; CREATE TABLE runs AS " + rows));
    EXPECT_THAT(fresh.run.load(), IsRefused(Code::StoreDamaged)) << rows.substr(0, 20);
  }
}

TEST(Rows, MalformedEntryIsDamageThoughTheSealMatches) {
  covers("CHECKPOINT-16", "CHECKPOINT-30");
  Fresh fresh;
  must(fresh.run.update(two_steps));
  must(demo_in(*fresh.database).update([](History& history) {
    history.add(History::Note::End, {});
    return Result<>();
  }));
  EXPECT_THAT(fresh.run.load(), IsRefused(Code::StoreDamaged));
}

TEST(Rows, EntriesThatAreKnownAreNotReadAgain) {
  covers("CHECKPOINT-28");
  Fresh fresh;
  const auto read_by_a_load = [&] {
    int read = 0;
    must(fresh.run.load_each([&](std::string&) { ++read; }));
    return read;
  };
  must(fresh.run.update(two_steps));
  EXPECT_EQ(read_by_a_load(), 0);
  must(demo_in(*fresh.database).update(two_steps));
  EXPECT_EQ(read_by_a_load(), 2);
  must(fresh.run.put({}, std::vector<std::string>{"folded"}, true));
  EXPECT_EQ(read_by_a_load(), 0);
  EXPECT_EQ(demo_in(*fresh.database).history().entries(), 1U);
}

TEST(Rows, RecordIsNotWrittenAgainForAnEntry) {
  covers("CHECKPOINT-28");
  Fresh fresh;
  must(fresh.run.update(two_steps));
  const auto row = must(fresh.database->query("SELECT rowid FROM runs"));
  must(fresh.run.update(two_steps));
  EXPECT_EQ(must(fresh.database->query("SELECT rowid FROM runs")), row);
}

TEST(Rows, StoreIsMigratedOnlyAsFarAsItMustBeAndTheNewestOpens) {
  covers("CHECKPOINT-13");
  Fresh fresh;
  must(fresh.run.update(two_steps));
  EXPECT_EQ(host::schema_of(*fresh.database), host::Schema::Journals);
  must(host::migrate(*fresh.database, host::Schema::PromptNotes));
  EXPECT_EQ(host::schema_of(*fresh.database), host::Schema::PromptNotes);
}

TEST(Rows, RunThatWasDeletedReadsAsEmpty) {
  covers("CHECKPOINT-13");
  Fresh fresh;
  must(fresh.run.put(sample_run(), {}, false));
  must(fresh.database->execute("DELETE FROM runs"));
  must(fresh.run.load());
  EXPECT_TRUE(fresh.run.history().own == checkpoint::Run());
}

TEST(Rows, RunThatCouldNotBeReadAgainIsNotStored) {
  covers("CHECKPOINT-14", "CHECKPOINT-10");
  Fresh fresh;
  EXPECT_THAT(fresh.run.put({{}, FlowMemory{.acknowledged = 1}}, {}, false),
              IsRefused(Code::Archive));
  EXPECT_THAT(must(host::run_ids(*fresh.database)), IsEmpty());
}

}  // namespace
}  // namespace statements_test
}  // namespace plumbline::checkpoint
