// A run is one row, holding its whole archive. A row for each entry was turned down: it would write
// less, but an entry lost to damage could not be told from one that was never made.
#include "store/schema.h"

#include "os/file.h"
#include "plumbline/internal/text.h"

namespace plumbline::host {
namespace {

namespace fs = std::filesystem;

constexpr int application_id = 0x504C4D42;  // "PLMB"
/// A store stays at the first version until it is given prompts, so that the first release can go
/// on reading one that has only runs.
constexpr int first_version = 1;
constexpr int latest_version = 2;

/// SQLite would wait for ever on a pipe, and would take a file of one byte for an empty one.
Result<> check_file(const fs::path& path, bool create) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (fs::exists(status)) {
    if (fs::is_regular_file(status) && fs::file_size(path, error) != 1) return {};
    return refuse(Code::NotAStore, text::quote_path(path.native()) + " is not a store");
  }
  if (create && status.type() == fs::file_type::not_found) {
    error.clear();
    if (path.has_parent_path()) fs::create_directories(path.parent_path(), error);
  }
  if (error) return os::file_error("open", path, error.value());
  return {};
}

/// Blank is how a store looks until its creator commits, or if its creator was killed.
Result<bool> is_blank(Database& database) {
  const auto rows = database.query(
      "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)"
      " FROM pragma_application_id, pragma_user_version");
  if (!rows) return std::unexpected(rows.error());
  const Database::Row& row = rows->at(0);
  if (row == Database::Row{"0", "0", "0"}) return true;
  if (row[0] != std::to_string(application_id)) {
    return database.refusal(Code::NotAStore, "is not a store, but another program's database");
  }
  const int version = text::to_integer<int>(row[1]).value_or(0);
  if (version >= first_version && version <= latest_version) return false;
  if (version < first_version) {
    return database.refusal(Code::StoreDamaged, "is damaged: it has no schema version");
  }
  return database.refusal(Code::NewerVersion,
                          "has schema version " + row[1] + "; upgrade to read it");
}

Result<> create_schema(Database& database) {
  if (auto switched = database.use_write_ahead_log(); !switched) return switched;
  return database.write([&]() -> Result<> {
    const auto blank = is_blank(database);  // Another process may have got here first.
    if (!blank) return std::unexpected(blank.error());
    if (!*blank) return {};
    return database.execute(
        "CREATE TABLE runs (id TEXT NOT NULL PRIMARY KEY, record BLOB NOT NULL);"
        "PRAGMA application_id = " +
        std::to_string(application_id) +
        "; PRAGMA user_version = " + std::to_string(first_version));
  });
}

}  // namespace

Result<std::unique_ptr<Database>> open_store(const fs::path& path, bool create) {
  if (auto checked = check_file(path, create); !checked) return std::unexpected(checked.error());
  auto database = Database::open(path, create);
  if (!database) return database;
  const auto blank = is_blank(**database);
  if (!blank) return std::unexpected(blank.error());
  if (!*blank) return database;
  if (!create) return (*database)->refusal(Code::FileNotFound, "holds no store yet");
  if (auto created = create_schema(**database); !created) return std::unexpected(created.error());
  return database;
}

Result<> add_prompt_tables(Database& database) {
  return database.write([&]() -> Result<> {
    const auto version = database.query("PRAGMA user_version");
    if (!version) return std::unexpected(version.error());
    if (version->at(0).at(0) != std::to_string(first_version)) return {};
    return database.execute(
        "CREATE TABLE playground (updated_at INTEGER NOT NULL, pin_file TEXT NOT NULL,"
        " pin_prompt TEXT NOT NULL, checksum TEXT NOT NULL);"
        "INSERT INTO playground VALUES (0, '', '', '0');"
        "CREATE TABLE prompt_files (slot INTEGER PRIMARY KEY, id TEXT NOT NULL, path TEXT NOT NULL,"
        " updated_at INTEGER NOT NULL);"
        "CREATE TABLE prompts (slot INTEGER NOT NULL, position INTEGER NOT NULL, id TEXT NOT NULL,"
        " content TEXT NOT NULL, updated_at INTEGER NOT NULL, PRIMARY KEY (slot, position));"
        "PRAGMA user_version = 2");
  });
}

}  // namespace plumbline::host
