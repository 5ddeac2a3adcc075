// The prompt store when a statement fails, when rows are lost, and when another process writes.
#include "playground/host/prompt_store.h"

#include "support/disk.h"
#include "workspace.h"

namespace plumbline::playground::storing_prompts {
namespace {

using host::Memory;
using host::PromptStore;

/// While it lives, it lists the statements of new connections, and interrupts one of them.
class Statements {
 public:
  explicit Statements(std::size_t fatal = 0) : fatal_(fatal) {
    current = this;
    sqlite3_auto_extension(reinterpret_cast<void (*)()>(watch));
  }
  Statements(const Statements&) = delete;
  Statements& operator=(const Statements&) = delete;
  ~Statements() {
    sqlite3_cancel_auto_extension(reinterpret_cast<void (*)()>(watch));
    current = nullptr;
  }

  std::vector<std::string> seen;

 private:
  static int watch(sqlite3* connection, char** /*error*/, const sqlite3_api_routines* /*api*/) {
    return sqlite3_trace_v2(connection, SQLITE_TRACE_STMT, starts, connection);
  }
  static int starts(unsigned /*kind*/, void* connection, void* /*statement*/, void* text) {
    const std::string_view sql = static_cast<const char*>(text);
    // One that another statement runs starts with a dash.
    if (current == nullptr || sql.starts_with('-')) return 0;
    current->seen.emplace_back(sql);
    if (current->seen.size() == current->fatal_) {
      sqlite3_interrupt(static_cast<sqlite3*>(connection));
    }
    return 0;
  }

  static inline Statements* current = nullptr;
  std::size_t fatal_;
};

/// Puts an entry in the slot, in place of any other at the path.
PromptStore::Work putting(std::uint64_t number, const std::string& path, bool has_note = true) {
  return [=](Memory& memory) {
    const Slot slot{number};
    std::vector changed = {slot};
    if (const auto other = memory.map.find(path)) changed.push_back(*other);
    for (const Slot each : changed) memory.notes.erase(each);
    const Time now = ++memory.map.updated_at;
    memory.map.put(slot, {"f" + std::to_string(number), path, now, {{"p", "text", now}}});
    if (has_note) memory.notes[slot] = {"digest", {{"prompt", 1}}};
    return changed;
  };
}

class StoredPrompts : public testing::Test {
 protected:
  [[nodiscard]] PromptStore opened() const { return must(PromptStore::open(path_)); }

  [[nodiscard]] Memory stored() const {
    PromptStore store = opened();
    must(store.refresh());
    return store.memory();
  }

  void expect_up_to_date(PromptStore& store) const {
    must(store.refresh());
    const Memory memory = stored();
    EXPECT_EQ(store.memory().map, memory.map);
    EXPECT_EQ(store.memory().notes, memory.notes);
  }

  void go_back_to_version_2() const {
    here_.sql(
        "DROP TABLE prompt_notes; DROP TABLE journal; ALTER TABLE runs DROP COLUMN seal;"
        "ALTER TABLE playground DROP COLUMN home; ALTER TABLE playground DROP COLUMN words;"
        "PRAGMA user_version = 2");
  }

  /// Nothing here is about durability, and there are many commits.
  support::Disk unsynced_{support::skip_syncs};
  Workspace here_;
  std::string path_ = here_ / "store.db";
};

TEST_F(StoredPrompts, AnyStatementThatFailsIsReportedAndLeavesNothingHalfDone) {
  covers("PLAYGROUND-18");
  must(opened().update(putting(1, "/a.py", false)));
  go_back_to_version_2();
  const std::string bytes = support::contents(path_);
  const Map before = stored().map;
  must(opened().update(putting(1, "/b.py")));
  const Map after = stored().map;
  for (std::size_t fatal = 1;; ++fatal) {
    here_.write("store.db", bytes);
    std::optional<Statements> statements(std::in_place, fatal);
    auto store = PromptStore::open(path_);
    const Result<> done =
        store ? store->update(putting(1, "/b.py")) : std::unexpected(store.error());
    const std::vector<std::string> seen = statements->seen;
    statements.reset();
    if (seen.size() < fatal) {
      EXPECT_TRUE(done);
      EXPECT_GT(fatal, 1U);
      break;
    }
    support::count_failed_calls(1);
    SCOPED_TRACE(seen[fatal - 1]);
    EXPECT_THAT(done, IsRefused(Code::Io));
    // Only the change of journal comes after the commit.
    EXPECT_EQ(stored().map, seen[fatal - 1].contains("journal_mode") ? after : before);
    if (store) expect_up_to_date(*store);
  }
}

TEST_F(StoredPrompts, LostOrRepeatedRowsAreDamageAndAMendedStoreIsReadAfresh) {
  covers("PLAYGROUND-18");
  for (const char* damage :
       {"DELETE FROM prompt_files", "DELETE FROM playground",
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 256)"
        " INSERT INTO playground SELECT playground.* FROM playground, n"}) {
    must(opened().update(putting(1, "/a.py")));
    here_.sql(damage);
    PromptStore store = opened();
    EXPECT_THAT(store.refresh(), IsRefused(Code::StoreDamaged)) << damage;
    here_.sql(
        "BEGIN; DELETE FROM prompt_files; DELETE FROM prompts; DELETE FROM prompt_notes;"
        "DELETE FROM playground; INSERT INTO playground VALUES (0, '', '', '0', '', ''); COMMIT");
    expect_up_to_date(store);
  }
}

TEST_F(StoredPrompts, WithNoChangeNoEntryIsReadAndNothingIsWritten) {
  covers("PLAYGROUND-15", "PLAYGROUND-18");
  must(opened().update(putting(1, "/a.py")));
  Statements statements;
  PromptStore store = opened();
  must(store.refresh());
  statements.seen.clear();
  must(store.update([](Memory& /*memory*/) { return std::vector<Slot>(); }));
  for (const std::string& sql : statements.seen) {
    EXPECT_FALSE(sql.contains("prompt_files") || sql.contains("IMMEDIATE")) << sql;
  }
}

TEST_F(StoredPrompts, PinOrTimeWithNoEntryComesBackAndIsUnderTheChecksum) {
  covers("PLAYGROUND-18");
  must(opened().update([](Memory& memory) {
    memory.pin = {"f", "p"};
    return std::vector<Slot>();
  }));
  EXPECT_EQ(stored().pin, (Reference{"f", "p"}));
  must(opened().update([](Memory& memory) {
    memory.pin.reset();
    memory.map.updated_at = 5;
    return std::vector{Slot{1}};
  }));
  EXPECT_EQ(stored().map.updated_at, 5U);
  here_.sql("UPDATE playground SET updated_at = 6");
  EXPECT_THAT(opened().refresh(), IsRefused(Code::StoreDamaged));
}

TEST_F(StoredPrompts, ChangeByAReleaseThatKeepsNoNotesIsSeen) {
  covers("PLAYGROUND-18");
  PromptStore store = opened();
  must(store.refresh());
  // An entry with no note has the checksum that version 2 gave it.
  must(opened().update(putting(1, "/a.py", false)));
  go_back_to_version_2();
  must(store.refresh());
  EXPECT_TRUE(store.memory().map.find("/a.py"));
}

TEST_F(StoredPrompts, ChangesToOtherEntriesMeanwhileAreAllKept) {
  covers("PLAYGROUND-18");
  // The first entry is edited, or displaces the second, or does that and moves on.
  for (const auto& moves :
       std::vector<std::vector<std::string>>{{"/a.py"}, {"/b.py"}, {"/b.py", "/d.py"}}) {
    PromptStore store = opened();
    must(store.update(putting(1, "/a.py")));
    must(store.update(putting(2, "/b.py")));
    bool is_first = true;
    must(store.update([&](Memory& memory) {
      if (std::exchange(is_first, false)) {
        for (const std::string& path : moves) must(opened().update(putting(1, path)));
      }
      return putting(3, "/c.py")(memory);
    }));
    expect_up_to_date(store);
    EXPECT_EQ(store.memory().map.find(moves.back()), Slot{1});
    EXPECT_EQ(store.memory().map.find("/c.py"), Slot{3});
  }
}

TEST_F(StoredPrompts, WriterThatIsOvertaken64TimesIsToldThatTheStoreIsBusy) {
  covers("PLAYGROUND-18");
  PromptStore rival = opened();
  int tries = 0;
  const Result<> done = opened().update([&](Memory& memory) {
    if (++tries < 70) must(rival.update(putting(1, "/theirs.py")));
    return putting(1, "/ours.py")(memory);
  });
  EXPECT_THAT(done, IsRefused(Code::StoreBusy));
  EXPECT_EQ(tries, 64);
  EXPECT_EQ(stored().map.find("/theirs.py"), Slot{1});
}

}  // namespace
}  // namespace plumbline::playground::storing_prompts
