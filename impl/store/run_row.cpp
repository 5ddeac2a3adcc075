#include "store/run_row.h"

#include "plumbline/internal/text.h"
#include "store/schema.h"

namespace plumbline::host {
namespace {

Result<> without_rows(const Result<std::vector<Database::Row>>& rows) {
  return rows ? Result<>() : std::unexpected(rows.error());
}

}  // namespace

/// CHECKPOINT-16. SQLite trusts its index. A damaged one could hide a run, which would then start
/// again as new, or lead to another run's row. So the table must bear out whatever the index says.
Result<RunRow> RunRow::find(Database& database, std::string_view id) {
  const auto schema = schema_of(database);
  if (!schema) return std::unexpected(schema.error());
  RunRow row{&database, id, *schema >= Schema::Journals};
  const auto indexed = database.query("SELECT rowid FROM runs WHERE id = CAST(?1 AS TEXT)", {id});
  if (!indexed) return std::unexpected(indexed.error());
  auto rows =
      indexed->empty()
          ? database.query("SELECT id FROM runs NOT INDEXED WHERE id = CAST(?1 AS TEXT)", {id})
          : database.query("SELECT * FROM runs WHERE rowid = CAST(?1 AS INTEGER)",
                           {indexed->front()[0]});
  if (!rows) return std::unexpected(rows.error());
  if (indexed->empty() && rows->empty()) return row;
  if (indexed->size() != 1 || rows->size() != 1 || rows->front()[0] != id) {
    return database.damaged("its index and its table disagree about " + text::quote(id));
  }
  // A damaged version could hide the journal.
  Database::Row& cells = rows->front();
  if (cells.size() != (row.has_journals ? 3U : 2U)) {
    return database.damaged("its tables are not those of its schema version");
  }
  row.rowid = indexed->front()[0];
  row.record = std::move(cells[1]);
  if (row.has_journals) row.seal = std::move(cells[2]);
  return row;
}

Result<> RunRow::each_entry(std::uint64_t known,
                            const std::function<Result<>(std::string&)>& take) const {
  if (!has_journals) return {};
  return database->each_row(
      "SELECT entry FROM journal WHERE run = CAST(?1 AS TEXT) AND number > CAST(?2 AS INTEGER)"
      " ORDER BY number",
      {id, std::to_string(known)}, [&](Database::Row& entry) { return take(entry[0]); });
}

/// CHECKPOINT-18
Result<> RunRow::make_room(bool may_replace) const {
  if (is_stored() && !may_replace) {
    return database->refusal(Code::RunExists, "already holds the run " + text::quote(id));
  }
  if (!has_journals) return {};
  return without_rows(database->query("DELETE FROM journal WHERE run = CAST(?1 AS TEXT)", {id}));
}

Result<> RunRow::append(std::uint64_t known, std::span<const std::string> entries) const {
  Result<> done;
  if (!entries.empty() && !has_journals) done = migrate(*database, Schema::Journals);
  for (const std::string& entry : entries) {
    if (!done) return done;
    done = without_rows(
        database->query("INSERT INTO journal VALUES (CAST(?1 AS TEXT), CAST(?2 AS INTEGER), ?3)",
                        {id, std::to_string(++known), entry}));
  }
  return done;
}

Result<> RunRow::save(std::string_view new_record, std::string_view new_seal) const {
  if (new_record == record && new_seal != seal) {
    return without_rows(
        database->query("UPDATE runs SET seal = CAST(?1 AS TEXT) WHERE rowid = CAST(?2 AS INTEGER)",
                        {new_seal, rowid}));
  }
  // REPLACE writes even when nothing has changed. That syncs a change which a killed process wrote
  // but never synced, before a repeat of it is acknowledged.
  return without_rows(
      new_seal.empty()
          ? database->query("REPLACE INTO runs (id, record) VALUES (CAST(?1 AS TEXT), ?2)",
                            {id, new_record})
          : database->query("REPLACE INTO runs VALUES (CAST(?1 AS TEXT), ?2, CAST(?3 AS TEXT))",
                            {id, new_record, new_seal}));
}

Result<std::vector<std::string>> run_ids(Database& database) {
  // An id that damage has dropped from either the index or the table is still listed.
  auto rows = database.read<std::vector<Database::Row>>([&] {
    return database.query("SELECT id FROM runs UNION SELECT id FROM runs NOT INDEXED ORDER BY id");
  });
  if (!rows) return std::unexpected(rows.error());
  std::vector<std::string> all;
  for (Database::Row& row : *rows) all.push_back(std::move(row[0]));
  return all;
}

}  // namespace plumbline::host
