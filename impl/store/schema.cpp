#include "store/schema.h"

#include <array>

#include "plumbline/internal/text.h"
#include "store/store_name.h"

namespace plumbline::host {
namespace {

constexpr int application_id = 0x504C4D42;  // "PLMB"

/// What makes each version out of the one before.
constexpr std::array migrations = {
    "CREATE TABLE runs (id TEXT NOT NULL PRIMARY KEY, record BLOB NOT NULL);",

    "CREATE TABLE playground (updated_at INTEGER NOT NULL, pin_file TEXT NOT NULL,"
    " pin_prompt TEXT NOT NULL, checksum TEXT NOT NULL);"
    "INSERT INTO playground VALUES (0, '', '', '0');"
    "CREATE TABLE prompt_files (slot INTEGER PRIMARY KEY, id TEXT NOT NULL, path TEXT NOT NULL,"
    " updated_at INTEGER NOT NULL);"
    "CREATE TABLE prompts (slot INTEGER NOT NULL, position INTEGER NOT NULL, id TEXT NOT NULL,"
    " content TEXT NOT NULL, updated_at INTEGER NOT NULL, PRIMARY KEY (slot, position));",

    "ALTER TABLE runs ADD COLUMN seal TEXT;"
    "CREATE TABLE journal (run TEXT NOT NULL, number INTEGER NOT NULL, entry BLOB NOT NULL,"
    " PRIMARY KEY (run, number)) WITHOUT ROWID;",

    "CREATE TABLE prompt_notes (slot INTEGER PRIMARY KEY, revision INTEGER NOT NULL, note BLOB NOT "
    "NULL);"
    "CREATE INDEX prompt_notes_by_revision ON prompt_notes (revision);",

    // No table changes, but an earlier release would take a journal's `list` for damage.
    "",

    "ALTER TABLE playground ADD COLUMN home BLOB; ALTER TABLE playground ADD COLUMN words BLOB;"};

Result<Schema> known_version(const Database& database, const std::string& digits) {
  const int version = text::to_integer<int>(digits).value_or(0);
  if (version < 1) return database.damaged("it has no schema version");
  if (version <= std::ssize(migrations)) return static_cast<Schema>(version);
  return database.refusal(Code::NewerVersion,
                          "has schema version " + digits + "; upgrade to read it");
}

/// Blank is how a store looks until its creator commits, or if its creator was killed
/// (CHECKPOINT-16).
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
  const auto version = known_version(database, row[1]);
  return version ? Result<bool>(false) : std::unexpected(version.error());
}

Result<> create_schema(Database& database) {
  return database.write([&]() -> Result<> {
    const auto blank = is_blank(database);  // Another process may have got here first.
    if (!blank) return std::unexpected(blank.error());
    if (!*blank) return {};
    return database.execute(std::string(migrations[0]) + "PRAGMA user_version = 1;" +
                            "PRAGMA application_id = " + std::to_string(application_id));
  });
}

}  // namespace

/// CHECKPOINT-13
Result<std::unique_ptr<Database>> open_store(const os::Path& path, Access access, mode_t mode) {
  const bool create = access == Access::Create;
  if (auto ready = prepare_file(path, create, mode); !ready) return std::unexpected(ready.error());
  auto database = Database::open(path, access);
  if (!database) return database;
  const auto blank = (*database)->read<bool>([&] { return is_blank(**database); });
  if (!blank) return std::unexpected(blank.error());
  if (*blank && !create) return (*database)->refusal(Code::FileNotFound, "holds no store yet");
  const Result<> created = *blank ? create_schema(**database) : Result<>();
  if (!created) return std::unexpected(created.error());
  if (access != Access::Read) mark_as_used(path);
  return database;
}

Result<Schema> schema_of(Database& database) {
  const auto rows = database.query("PRAGMA user_version");
  return rows ? known_version(database, rows->at(0).at(0)) : std::unexpected(rows.error());
}

/// CHECKPOINT-13
Result<> migrate(Database& database, Schema at_least) {
  const auto version = schema_of(database);
  if (!version) return std::unexpected(version.error());
  for (auto at = std::to_underlying(*version); at < std::to_underlying(at_least); ++at) {
    auto done = database.execute(std::string(migrations.at(at)) +
                                 "PRAGMA user_version = " + std::to_string(at + 1));
    if (!done) return done;
  }
  return {};
}

}  // namespace plumbline::host
