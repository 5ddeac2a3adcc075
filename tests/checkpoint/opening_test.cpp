// Opening a store that is held, cannot be read, or must be copied first.
#include <cstdlib>

#include <sqlite3.h>
#include <sys/stat.h>

#include "store/raw_file.h"
#include "store/schema.h"
#include "support.h"
#include "support/restricted.h"

namespace plumbline::checkpoint {
namespace opening_test {
namespace {

namespace fs = std::filesystem;
using host::Access;

/// SQLite's default VFS while it lives. One kind of call fails, and each sleep claims a second.
struct Faulty {
  enum class Call : std::uint8_t { None, Lock, Read, OpenToWrite };

  static inline Call failing;
  static inline int sleeps;
  static inline sqlite3_vfs* real;
  static inline sqlite3_vfs shim;
  static inline sqlite3_io_methods methods;

  static int open(sqlite3_vfs* /*shim*/, const char* name, sqlite3_file* file, int flags,
                  int* granted) {
    file->pMethods = nullptr;
    if (failing == Call::OpenToWrite && (flags & SQLITE_OPEN_READWRITE) != 0) return SQLITE_IOERR;
    const int status = real->xOpen(real, name, file, flags, granted);
    if (status != SQLITE_OK || (flags & SQLITE_OPEN_MAIN_DB) == 0) return status;
    methods = *file->pMethods;
    if (failing == Call::Lock) methods.xLock = [](sqlite3_file*, int) { return SQLITE_IOERR; };
    if (failing == Call::Read) {
      // The header can still be read.
      static const sqlite3_io_methods* const sound = file->pMethods;
      methods.xRead = [](sqlite3_file* from, void* bytes, int count, sqlite3_int64 at) {
        return count > 100 ? SQLITE_IOERR : sound->xRead(from, bytes, count, at);
      };
    }
    file->pMethods = &methods;
    return status;
  }

  explicit Faulty(Call call) {
    failing = call;
    sleeps = 0;
    real = sqlite3_vfs_find(nullptr);
    shim = *real;
    shim.zName = "faulty";
    shim.xOpen = open;
    shim.xSleep = [](sqlite3_vfs*, int) { return ++sleeps, 1'000'000; };
    sqlite3_vfs_register(&shim, 1);
  }
  Faulty(const Faulty&) = delete;
  Faulty& operator=(const Faulty&) = delete;
  ~Faulty() {
    sqlite3_vfs_unregister(&shim);
    sqlite3_vfs_register(real, 1);
  }
};

/// A store that a reader must copy, with its log. Any user may read it.
struct Logged : support::Folder {
  std::string store = write("runs.db", golden("killed.db"));
  std::string log = write("runs.db-wal", golden("killed.db-wal"));

  Logged() {
    for (const os::Path& each : {path(), os::Path(store), os::Path(log)}) {
      fs::permissions(each, fs::perms{0755});
    }
  }
};

template <class T>
void expect_io(const Result<T>& result, const std::string& words) {
  support::count_failed_calls(1);
  ASSERT_FALSE(result) << words;
  EXPECT_EQ(result.error().code, Code::Io);
  EXPECT_THAT(result.error().message, HasSubstr(words));
}

TEST(Opening, StoreThatStaysLockedIsBusyAfter60Seconds) {
  covers("CHECKPOINT-15");
  support::Folder folder;
  const std::string path = folder.write("runs.db", golden("runs.db", "version-3"));
  const auto holder = must(host::open_store(path, Access::Write));
  must(holder->execute("BEGIN EXCLUSIVE"));
  const Faulty clock(Faulty::Call::None);
  EXPECT_THAT(host::open_store(path, Access::Write), IsRefused(Code::StoreBusy));
  EXPECT_EQ(Faulty::sleeps, 60);
}

TEST(Opening, FailedLockReadOrOpenIsIo) {
  covers("CHECKPOINT-14", "CHECKPOINT-34");
  const Logged logged;
  for (const auto& [call, words] :
       {std::pair(Faulty::Call::Lock, "cannot be read: disk I/O error"),
        {Faulty::Call::Read, "must be copied to be read: cannot be read: disk I/O error"},
        {Faulty::Call::OpenToWrite, "disk I/O error"}}) {
    const Faulty faulty(call);
    expect_io(Store::open(logged.store), words);
  }
}

TEST(Opening, CopyThatCannotBeMadeWholeIsNotRead) {
  covers("CHECKPOINT-34");
  const Logged logged;
  const auto open_as_a_user = [&] {
    const support::restricted::AsAUser user;
    return Store::open(logged.store);
  };
  const auto open_with_no_room = [&] {
    const support::restricted::FileSizeLimit limit(1'000);
    return Store::open(logged.store);
  };
  expect_io(open_with_no_room(), "must be copied to be read: cannot write");

  // The private folder is then made with no leave to write in it.
  const mode_t mask = ::umask(0222);
  const auto without_a_file = open_as_a_user();
  ::umask(mask);
  expect_io(without_a_file, "must be copied to be read: cannot create");

  const std::string temporary = fs::temp_directory_path();
  fs::permissions(logged.path(), fs::perms{0555});
  ::setenv("TMPDIR", logged.path().c_str(), 1);
  const auto without_a_folder = open_as_a_user();
  ::setenv("TMPDIR", temporary.c_str(), 1);
  fs::permissions(logged.path(), fs::perms{0755});
  expect_io(without_a_folder, "must be copied to be read: cannot create a folder");

  fs::permissions(logged.log, fs::perms::none);
  expect_io(open_as_a_user(), "runs.db-wal': Permission denied");
}

TEST(Opening, LargeStoreWithALogIsCopiedWhole) {
  covers("CHECKPOINT-34");
  support::Folder folder;
  const std::string path = folder.write("runs.db", golden("runs.db"));
  run_sql(path, "PRAGMA journal_mode = WAL; INSERT INTO runs VALUES ('large', zeroblob(70000))");
  EXPECT_EQ(must(must(Store::open(path)).load("sample")), sample_run());
}

TEST(Opening, StoreThatWasNotCutOffIsNeitherCopiedNorLeftLocked) {
  covers("CHECKPOINT-34", "CHECKPOINT-15");
  support::Folder folder;
  const std::string path = folder.write("runs.db", golden("runs.db", "version-3"));
  folder.write("runs.db-wal", "");  // An empty log can corrupt nothing.
  sqlite3* reader = nullptr;
  sqlite3_open_v2(path.c_str(), &reader, SQLITE_OPEN_READONLY, nullptr);
  const std::unique_ptr<sqlite3, int (*)(sqlite3*)> until_return(reader, sqlite3_close);
  EXPECT_FALSE(must(host::inspect(reader, true)));

  const auto writer = must(host::open_store(path, Access::Write));
  must(writer->execute("PRAGMA busy_timeout = 0; BEGIN; DELETE FROM runs"));
  ASSERT_GT(fs::file_size(path + "-journal"), 0U);
  EXPECT_FALSE(must(host::inspect(reader, true)));
  EXPECT_TRUE(writer->execute("COMMIT"));
}

TEST(Opening, WhatCannotBeAWritableStoreIsRefused) {
  covers("CHECKPOINT-16", "CHECKPOINT-34");
  support::Folder folder;
  run_sql(folder / "other.db", "PRAGMA journal_mode = WAL; CREATE TABLE other (a)");
  EXPECT_THAT(Store::open(folder / "other.db"), IsRefused(Code::NotAStore));
  fs::create_symlink("loop", folder / "loop");
  EXPECT_THAT(host::open_store(folder / "loop", Access::Create), IsRefused(Code::Io));

  const std::string path = folder.write("runs.db", golden("runs.db", "version-3"));
  fs::permissions(path, fs::perms{0444});
  fs::permissions(folder.path(), fs::perms{0755});
  const support::restricted::AsAUser user;
  const auto opened = host::open_store(path, Access::Write);
  ASSERT_THAT(opened, IsRefused(Code::Io));
  EXPECT_THAT(opened.error().message, HasSubstr("read-only"));
}

}  // namespace
}  // namespace opening_test
}  // namespace plumbline::checkpoint
