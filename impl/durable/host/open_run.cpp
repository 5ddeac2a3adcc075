#include "durable/host/open_run.h"

#include "checkpoint/host/run_record.h"
#include "durable/core/archive.h"
#include "store/schema.h"

namespace plumbline::host {
namespace {

/// Always of one length, so that SQLite overwrites it in place.
std::string seal_of(const durable::History& history) {
  if (history.entries() == 0) return {};
  const std::string digits = std::to_string(history.seal());
  return std::string(20 - digits.size(), '0') + digits;
}

}  // namespace

/// CHECKPOINT-29. CHECKPOINT-28: only the entries that are new since the last time are read.
Result<> OpenRun::catch_up(const RunRow& row, const std::function<void(std::string&)>& each_entry) {
  was_stored_ = row.is_stored();
  const std::string known = std::exchange(record_, {});
  if (known.empty()) history_ = {};
  if (was_stored_ && (known.empty() || known != row.record)) {
    auto run = decode_run(row);
    if (!run) return std::unexpected(run.error());
    history_.own = std::move(*run);
  }
  const auto broken = [&] {
    return database_->damaged("the journal of " + text::quote(id_) +
                              " has an entry that is lost or changed");
  };
  auto taken = row.each_entry(history_.entries(), [&](std::string& entry) -> Result<> {
    if (!history_.read(entry)) return broken();
    if (each_entry) each_entry(entry);
    return {};
  });
  if (!taken) return known.empty() ? taken : catch_up(row, each_entry);
  if (seal_of(history_) == row.seal) return {};
  // The run may have been replaced since it was last read, so it is read from the start.
  return known.empty() ? broken() : catch_up(row, each_entry);
}

/// The last of `history_`'s entries are `entries`.
/// CHECKPOINT-28: only they are added, so a step's cost does not grow with the journal.
Result<> OpenRun::save(const RunRow& row, std::span<const std::string> entries) {
  auto record = checkpoint::to_record(history_.own);
  if (!record) return std::unexpected(record.error());
  Result<> done = row.append(history_.entries() - entries.size(), entries);
  if (done && durable::has_a_list(entries)) done = migrate(*database_, Schema::Lists);
  if (done) done = row.save(*record, seal_of(history_));
  if (done) record_ = std::move(*record);
  return done;
}

Result<> OpenRun::load_each(const std::function<void(std::string&)>& each_entry) {
  return database_->read([&]() -> Result<> {
    auto row = find_run(*database_, id_);
    Result<> done = row ? catch_up(*row, each_entry) : std::unexpected(row.error());
    if (done && !was_stored_) history_ = {};
    if (done) record_ = std::move(row->record);
    return done;
  });
}

/// CHECKPOINT-13 and CHECKPOINT-14
Result<> OpenRun::update(const Change& change) {
  Result<> stored = database_->write([&]() -> Result<> {
    const auto row = find_run(*database_, id_);
    Result<> done = row ? catch_up(*row, {}) : std::unexpected(row.error());
    if (done && !was_stored_) history_.own = fresh_;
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
    const auto row = find_run(*database_, id_);
    if (!row) return std::unexpected(row.error());
    was_stored_ = row->is_stored();
    const Result<> done = row->make_room(may_replace);
    return done ? save(*row, entries) : done;
  });
  if (!stored) record_.clear();
  return stored;
}

Result<bool> holds_a_flow(Database& database) {
  bool found = false;
  const auto done = database.each_row("SELECT record FROM runs", {}, [&](Database::Row& row) {
    found = found || checkpoint::from_record(row[0]).value_or(checkpoint::Run()).flow;
    return Result<>();
  });
  return done ? Result<bool>(found) : std::unexpected(done.error());
}

}  // namespace plumbline::host
