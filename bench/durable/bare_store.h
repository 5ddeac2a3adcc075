// The least that a commit could cost, with a store's settings.
#pragma once

#include <stdexcept>

#include <sqlite3.h>

#include "store/schema.h"
#include "support/disk.h"
#include "support/test.h"

namespace plumbline::bench {

/// Commits one changed integer, through a prepared statement.
class BareStore {
 public:
  explicit BareStore(const std::string& path) {
    sqlite3_open(path.c_str(), &connection_);
    sqlite3_exec(connection_,
                 "PRAGMA journal_mode = DELETE; PRAGMA synchronous = EXTRA;"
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

/// Counts SQLite's syncs instead of making them, in units of a bare commit's.
class CommitCounter {
 public:
  CommitCounter() {
    const support::Folder folder;
    BareStore bare(folder / "bare.db");
    syncs_ = 0;
    bare.commit();
    syncs_in_a_commit_ = syncs_;
  }

  template <class Work>
  double commits_of(const Work& work) {
    syncs_ = 0;
    must(work());
    return syncs_ / syncs_in_a_commit_;
  }

 private:
  double syncs_ = 0;
  double syncs_in_a_commit_ = 0;
  support::Disk disk_{[this](support::Disk::Call kind, const auto& proceed) {
    if (kind != support::Disk::Call::Sync) return proceed();
    ++syncs_;
    return SQLITE_OK;
  }};
};

}  // namespace plumbline::bench
