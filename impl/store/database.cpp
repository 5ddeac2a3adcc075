#include "store/database.h"

#include <sqlite3.h>

#include "plumbline/internal/text.h"
#include "store/raw_file.h"

namespace plumbline::host {

Database::Database(std::filesystem::path path)
    : connection_(nullptr, sqlite3_close), path_(std::move(path)) {}

/// CHECKPOINT-15
Result<> Database::connect(const std::filesystem::path& file, Access access) {
  // A bare name could be ":memory:" or a "file:" URI, which would store nothing where it was asked.
  const std::filesystem::path name = "." / file;
  int flags = access == Access::Read ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE;
  if (access == Access::Create) flags |= SQLITE_OPEN_CREATE;
  sqlite3* connection = nullptr;
  const int status = sqlite3_open_v2(name.c_str(), &connection, flags, nullptr);
  prepared_.clear();
  connection_.reset(connection);
  if (status != SQLITE_OK) return last_error();
  // SQLite would carry on as a reader, and might leave files beside it that nobody can write.
  if (access != Access::Read && sqlite3_db_readonly(connection, "main") == 1) {
    return refusal(Code::Io, "cannot be written: it is read-only");
  }
  sqlite3_busy_timeout(connection, patience_ms);
  return execute("PRAGMA trusted_schema = OFF; PRAGMA cell_size_check = ON");
}

/// CHECKPOINT-14 and CHECKPOINT-34
Result<> Database::inspect_and_connect(Access access) {
  if (auto connected = connect(path_, access); !connected) return connected;
  const auto copy = inspect(connection_.get(), access == Access::Read);
  if (!copy) return refusal(copy.error().code, copy.error().message);
  // Removing the journal is what commits, and only EXTRA syncs that.
  if (access != Access::Read) return execute("PRAGMA synchronous = EXTRA");
  if (!*copy) return {};
  // Once it has been read so, SQLite never looks for the copy's files again, and they can go.
  const Result<> connected = connect((*copy)->folder->path() / name_of_copy, Access::Write);
  if (!connected) return connected;
  return execute("PRAGMA locking_mode = EXCLUSIVE; PRAGMA schema_version");
}

Result<std::unique_ptr<Database>> Database::open(const std::filesystem::path& path, Access access) {
  std::unique_ptr<Database> database(new Database(path));
  if (auto done = database->inspect_and_connect(access); !done) {
    return std::unexpected(done.error());
  }
  return database;
}

/// CHECKPOINT-34. A writer may be killed at any time after a reader has looked at the file. It is
/// the first statement of `work` that finds so, and none has then had an effect.
Result<> Database::read_past_kills(const std::function<Result<>()>& work) {
  while (true) {
    Result<> done = transact("BEGIN", work);
    if (!std::exchange(met_a_cut_commit_, false)) return done;
    if (done = inspect_and_connect(Access::Read); !done) return done;
  }
}

Result<sqlite3_stmt*> Database::prepare(const char* sql) {
  if (const auto known = prepared_.find(sql); known != prepared_.end()) return known->second.get();
  sqlite3_stmt* statement = nullptr;
  if (sqlite3_prepare_v2(connection_.get(), sql, -1, &statement, nullptr) != SQLITE_OK) {
    return last_error();
  }
  prepared_.emplace(sql, Statement(statement, sqlite3_finalize));
  return statement;
}

Result<std::vector<Database::Row>> Database::query(
    const char* sql, std::initializer_list<std::string_view> parameters) {
  std::vector<Row> rows;
  const auto done = each_row(sql, parameters, [&](Row& row) {
    rows.push_back(std::move(row));
    return Result<>();
  });
  if (!done) return std::unexpected(done.error());
  return rows;
}

Result<> Database::each_row(const char* sql, std::initializer_list<std::string_view> parameters,
                            const std::function<Result<>(Row&)>& take) {
  const auto prepared = prepare(sql);
  if (!prepared) return std::unexpected(prepared.error());
  sqlite3_stmt* const statement = *prepared;
  // A statement that is not reset holds its lock, and the parameters are only borrowed.
  const Statement until_return(statement, [](sqlite3_stmt* used) {
    sqlite3_reset(used);
    return sqlite3_clear_bindings(used);
  });
  int index = 0;
  for (const std::string_view bytes : parameters) {
    if (sqlite3_bind_blob64(statement, ++index, bytes.data(), bytes.size(), SQLITE_STATIC) !=
        SQLITE_OK) {
      return last_error();
    }
  }
  for (int status = sqlite3_step(statement); status != SQLITE_DONE;
       status = sqlite3_step(statement)) {
    if (status != SQLITE_ROW) return last_error();
    Row row;
    for (int column = 0; column < sqlite3_column_count(statement); ++column) {
      const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement, column));
      row.emplace_back(bytes, bytes + sqlite3_column_bytes(statement, column));
    }
    if (auto taken = take(row); !taken) return taken;
  }
  return {};
}

Result<> Database::execute(const std::string& sql) {
  if (sqlite3_exec(connection_.get(), sql.c_str(), nullptr, nullptr, nullptr) == SQLITE_OK) {
    return {};
  }
  return last_error();
}

/// CHECKPOINT-14
Result<> Database::transact(const char* begin, const std::function<Result<>()>& work) {
  if (auto begun = execute(begin); !begun) return begun;
  const auto roll_back = [](sqlite3* connection) {
    if (sqlite3_get_autocommit(connection) != 0) return;
    sqlite3_exec(connection, "ROLLBACK", nullptr, nullptr, nullptr);
  };
  const std::unique_ptr<sqlite3, decltype(roll_back)> unless_committed(connection_.get());
  const Result<> done = work();
  return done ? execute("COMMIT") : done;
}

/// CHECKPOINT-15 and CHECKPOINT-34
Result<> Database::write(const std::function<Result<>()>& work) {
  if (auto done = transact("BEGIN IMMEDIATE", work); !done) return done;
  // A store with a write-ahead log gives it up now, and not sooner, so that a refusal changes
  // nothing. If another process has it open, the log is emptied into the file instead.
  Result<> left = execute("PRAGMA journal_mode = DELETE");
  if (left || left.error().code != Code::StoreBusy) return left;
  return execute("PRAGMA wal_checkpoint(FULL)");
}

std::unexpected<Error> Database::refusal(Code code, const std::string& what) const {
  return refuse(code, text::quote_path(path_.native()) + " " + what);
}

std::unexpected<Error> Database::damaged(const std::string& how) const {
  return refusal(Code::StoreDamaged,
                 "is damaged: " + how +
                     "\nTo use a backup, copy it to a new name and give that as --store. Copied "
                     "over this file, it could be corrupted by a -journal or -wal file left here."
                     "\nA flow would do again whatever it did after the backup was made, so first "
                     "see where it stands with 'plumbline flow status'.");
}

/// CHECKPOINT-16
std::unexpected<Error> Database::last_error() {
  met_a_cut_commit_ = sqlite3_extended_errcode(connection_.get()) == SQLITE_READONLY_ROLLBACK;
  const std::string reason = text::printable(sqlite3_errmsg(connection_.get()));
  switch (sqlite3_errcode(connection_.get())) {
    case SQLITE_NOTADB:
      return refusal(Code::NotAStore, "is not a store: " + reason);
    case SQLITE_CORRUPT:
    // The statements are fixed, so these mean that the tables are not as they were made.
    case SQLITE_ERROR:
    case SQLITE_CONSTRAINT:
      return damaged(reason);
    case SQLITE_BUSY:
    case SQLITE_PROTOCOL:
      return refusal(Code::StoreBusy, "is held by another process");
    case SQLITE_NOMEM:
      return refusal(Code::OutOfMemory, "needs more memory than there is");
    default:
      return refusal(Code::Io, "cannot be read or written: " + reason);
  }
}

}  // namespace plumbline::host
