#include "store/database.h"

#include <chrono>

#include <sqlite3.h>

#include "plumbline/internal/text.h"

namespace plumbline::host {
namespace {

constexpr std::chrono::milliseconds patience = std::chrono::seconds(60);

}  // namespace

Database::Database(sqlite3* connection, std::filesystem::path path)
    : connection_(connection, sqlite3_close), path_(std::move(path)) {}

Result<std::unique_ptr<Database>> Database::open(const std::filesystem::path& path, bool create) {
  // A bare name could be ":memory:" or a "file:" URI, which would store nothing where it was asked.
  const std::filesystem::path name = "." / path;
  sqlite3* connection = nullptr;
  const int flags = SQLITE_OPEN_READWRITE | (create ? SQLITE_OPEN_CREATE : 0);
  const int status = sqlite3_open_v2(name.c_str(), &connection, flags, nullptr);
  std::unique_ptr<Database> database(new Database(connection, path));
  if (status != SQLITE_OK) return database->last_error();
  sqlite3_busy_timeout(connection, static_cast<int>(patience.count()));
  const auto configured = database->execute(
      "PRAGMA trusted_schema = OFF; PRAGMA cell_size_check = ON; PRAGMA synchronous = FULL");
  if (!configured) return std::unexpected(configured.error());
  return database;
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
  std::vector<Row> rows;
  for (int status = sqlite3_step(statement); status != SQLITE_DONE;
       status = sqlite3_step(statement)) {
    if (status != SQLITE_ROW) return last_error();
    Row& row = rows.emplace_back();
    for (int column = 0; column < sqlite3_column_count(statement); ++column) {
      const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement, column));
      row.emplace_back(bytes, bytes + sqlite3_column_bytes(statement, column));
    }
  }
  return rows;
}

Result<> Database::execute(const std::string& sql) {
  if (sqlite3_exec(connection_.get(), sql.c_str(), nullptr, nullptr, nullptr) == SQLITE_OK) {
    return {};
  }
  return last_error();
}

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

Result<> Database::use_write_ahead_log() {
  // When two connections switch at once, SQLite refuses one without waiting, to avoid a deadlock.
  const auto deadline = std::chrono::steady_clock::now() + patience;
  while (true) {
    const auto mode = query("PRAGMA journal_mode = WAL");
    if (mode && mode->at(0).at(0) == "wal") return {};
    if (mode) return refusal(Code::Io, "cannot have a write-ahead log; use a local file system");
    if (mode.error().code != Code::StoreBusy || std::chrono::steady_clock::now() > deadline) {
      return std::unexpected(mode.error());
    }
    sqlite3_sleep(2);
  }
}

std::unexpected<Error> Database::refusal(Code code, const std::string& what) const {
  return refuse(code, text::quote_path(path_.native()) + " " + what);
}

std::unexpected<Error> Database::last_error() const {
  const std::string reason = text::printable(sqlite3_errmsg(connection_.get()));
  switch (sqlite3_errcode(connection_.get())) {
    case SQLITE_NOTADB:
      return refusal(Code::NotAStore, "is not a store: " + reason);
    case SQLITE_CORRUPT:
    // The statements are fixed, so these mean that the tables are not as they were made.
    case SQLITE_ERROR:
    case SQLITE_CONSTRAINT:
      return refusal(Code::StoreDamaged, "is damaged: " + reason + "; restore it from a copy");
    case SQLITE_BUSY:
    case SQLITE_PROTOCOL:
      return refusal(Code::StoreBusy, "is held by another writer");
    case SQLITE_NOMEM:
      return refusal(Code::OutOfMemory, "needs more memory than there is");
    default:
      return refusal(Code::Io, "cannot be read or written: " + reason);
  }
}

}  // namespace plumbline::host
