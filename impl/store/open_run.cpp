#include "store/open_run.h"

#include "checkpoint/core/rules.h"
#include "plumbline/internal/text.h"
#include "store/schema.h"

namespace plumbline::host {
namespace {

/// Always of one length, so that SQLite overwrites it in place.
std::string seal_of(const History& history) {
  if (history.entries() == 0) return {};
  const std::string digits = std::to_string(history.seal());
  return std::string(20 - digits.size(), '0') + digits;
}

Result<> without_rows(const Result<std::vector<Database::Row>>& rows) {
  return rows ? Result<>() : std::unexpected(rows.error());
}

}  // namespace

struct OpenRun::Row {
  bool has_journals = false;
  /// Empty if the run was never stored.
  std::string rowid{};
  std::string record{};
  std::string seal{};
};

/// CHECKPOINT-16. SQLite trusts its index. A damaged one could hide a run, which would then start
/// again as new, or lead to another run's row. So the table must bear out whatever the index says.
Result<OpenRun::Row> OpenRun::find_row() {
  const auto checked = checkpoint::internal::check_text("a run's id", id_);
  const auto schema = checked ? schema_of(*database_) : std::unexpected(checked.error());
  if (!schema) return std::unexpected(schema.error());
  Row row{*schema >= Schema::Journals};
  const auto indexed =
      database_->query("SELECT rowid FROM runs WHERE id = CAST(?1 AS TEXT)", {id_});
  if (!indexed) return std::unexpected(indexed.error());
  was_stored_ = !indexed->empty();
  auto rows =
      was_stored_
          ? database_->query("SELECT * FROM runs WHERE rowid = CAST(?1 AS INTEGER)",
                             {indexed->front()[0]})
          : database_->query("SELECT id FROM runs NOT INDEXED WHERE id = CAST(?1 AS TEXT)", {id_});
  if (!rows) return std::unexpected(rows.error());
  if (!was_stored_ && rows->empty()) return row;
  if (indexed->size() != 1 || rows->size() != 1 || rows->front()[0] != id_) {
    return database_->damaged("its index and its table disagree about " + text::quote(id_));
  }
  // A damaged version could hide the journal.
  Database::Row& cells = rows->front();
  if (cells.size() != (row.has_journals ? 3U : 2U)) {
    return database_->damaged("its tables are not those of its schema version");
  }
  row.rowid = indexed->front()[0];
  row.record = std::move(cells[1]);
  if (row.has_journals) row.seal = std::move(cells[2]);
  return row;
}

/// CHECKPOINT-29. CHECKPOINT-28: only the entries that are new since the last time are read.
Result<> OpenRun::catch_up(const Row& row, const std::function<void(std::string&)>& each_entry) {
  const std::string known = std::exchange(record_, {});
  if (known.empty()) history_ = {};
  if (was_stored_ && (known.empty() || known != row.record)) {
    auto run = checkpoint::from_record(row.record);
    if (!run) {
      return database_->refusal(
          run.error().code, "holds the run " + text::quote(id_) + ", but " + run.error().message);
    }
    history_.own = std::move(*run);
  }
  const auto broken = [&] {
    return database_->damaged("the journal of " + text::quote(id_) +
                              " has an entry that is lost or changed");
  };
  const auto take = [&](Database::Row& entry) -> Result<> {
    if (!history_.read(entry[0])) return broken();
    if (each_entry) each_entry(entry[0]);
    return {};
  };
  if (row.has_journals) {
    auto taken = database_->each_row(
        "SELECT entry FROM journal WHERE run = CAST(?1 AS TEXT) AND number > CAST(?2 AS INTEGER)"
        " ORDER BY number",
        {id_, std::to_string(history_.entries())}, take);
    if (!taken && known.empty()) return taken;
    if (!taken) return catch_up(row, each_entry);
  }
  if (seal_of(history_) == row.seal) return {};
  // The run may have been replaced since it was last read, so it is read from the start.
  return known.empty() ? broken() : catch_up(row, each_entry);
}

/// The last of `history_`'s entries are `entries`.
/// CHECKPOINT-28: only they are added, so a step's cost does not grow with the journal.
Result<> OpenRun::save(const Row& row, std::span<const std::string> entries) {
  auto record = checkpoint::to_record(history_.own);
  if (!record) return std::unexpected(record.error());
  Result<> done;
  if (!entries.empty() && !row.has_journals) done = migrate(*database_, Schema::Journals);
  std::uint64_t number = history_.entries() - entries.size();
  for (const std::string& entry : entries) {
    if (!done) return done;
    done = without_rows(
        database_->query("INSERT INTO journal VALUES (CAST(?1 AS TEXT), CAST(?2 AS INTEGER), ?3)",
                         {id_, std::to_string(++number), entry}));
  }
  if (!done) return done;
  const std::string seal = seal_of(history_);
  if (*record == row.record && seal != row.seal) {
    done = without_rows(database_->query(
        "UPDATE runs SET seal = CAST(?1 AS TEXT) WHERE rowid = CAST(?2 AS INTEGER)",
        {seal, row.rowid}));
  } else {
    // REPLACE writes even when nothing has changed. That syncs a change which a killed process
    // wrote but never synced, before a repeat of it is acknowledged.
    done = without_rows(
        seal.empty()
            ? database_->query("REPLACE INTO runs (id, record) VALUES (CAST(?1 AS TEXT), ?2)",
                               {id_, *record})
            : database_->query("REPLACE INTO runs VALUES (CAST(?1 AS TEXT), ?2, CAST(?3 AS TEXT))",
                               {id_, *record, seal}));
  }
  if (done) record_ = std::move(*record);
  return done;
}

Result<> OpenRun::load(const std::function<void(std::string&)>& each_entry) {
  return database_->read([&]() -> Result<> {
    auto row = find_row();
    Result<> done = row ? catch_up(*row, each_entry) : std::unexpected(row.error());
    if (done && !was_stored_) history_ = {};
    if (done) record_ = std::move(row->record);
    return done;
  });
}

/// CHECKPOINT-13 and CHECKPOINT-14
Result<> OpenRun::update(const Change& change, const checkpoint::Run& fresh) {
  Result<> stored = database_->write([&]() -> Result<> {
    const auto row = find_row();
    Result<> done = row ? catch_up(*row, {}) : std::unexpected(row.error());
    if (done && !was_stored_) history_.own = fresh;
    if (done) done = change(history_);
    return done ? save(*row, history_.take_new()) : done;
  });
  if (!stored) record_.clear();
  return stored;
}

/// CHECKPOINT-18
Result<> OpenRun::put(const checkpoint::Run& run, std::span<const std::string> entries,
                      bool may_replace) {
  record_.clear();
  history_ = {};
  history_.own = run;
  for (const std::string& entry : entries) std::ignore = history_.read(entry);
  Result<> stored = database_->write([&]() -> Result<> {
    const auto row = find_row();
    if (!row) return std::unexpected(row.error());
    if (was_stored_ && !may_replace) {
      return database_->refusal(Code::RunExists, "already holds the run " + text::quote(id_));
    }
    if (row->has_journals) {
      const auto gone = database_->query("DELETE FROM journal WHERE run = CAST(?1 AS TEXT)", {id_});
      if (!gone) return std::unexpected(gone.error());
    }
    return save(*row, entries);
  });
  if (!stored) record_.clear();
  return stored;
}

Result<std::vector<std::string>> run_ids(Database& database) {
  // An id that damage has dropped from either the index or the table is still listed.
  auto rows =
      database.query("SELECT id FROM runs UNION SELECT id FROM runs NOT INDEXED ORDER BY id");
  if (!rows) return std::unexpected(rows.error());
  std::vector<std::string> all;
  for (Database::Row& row : *rows) all.push_back(std::move(row[0]));
  return all;
}

}  // namespace plumbline::host
