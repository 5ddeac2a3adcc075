#include "plumbline/store.h"

#include <utility>

#include "checkpoint/core/rules.h"
#include "plumbline/internal/text.h"
#include "store/schema.h"

namespace plumbline::host {
namespace {

using checkpoint::Run;

/// SQLite trusts its index. A damaged one could hide a run, which would then start again as new, or
/// lead to another run's row. So the table itself must bear out whatever the index says.
Result<std::optional<std::string>> find_record(Database& database, std::string_view id) {
  const auto checked = checkpoint::internal::check_text("a run's id", id);
  if (!checked) return std::unexpected(checked.error());
  const auto indexed = database.query("SELECT rowid FROM runs WHERE id = CAST(?1 AS TEXT)", {id});
  if (!indexed) return std::unexpected(indexed.error());
  auto rows =
      indexed->empty()
          ? database.query("SELECT id FROM runs NOT INDEXED WHERE id = CAST(?1 AS TEXT)", {id})
          : database.query("SELECT id, record FROM runs WHERE rowid = CAST(?1 AS INTEGER)",
                           {indexed->front()[0]});
  if (!rows) return std::unexpected(rows.error());
  if (indexed->empty() && rows->empty()) return std::nullopt;
  if (indexed->size() == 1 && rows->size() == 1 && rows->front()[0] == id) {
    return std::move(rows->front()[1]);
  }
  return database.refusal(Code::StoreDamaged,
                          "is damaged: its index and its table disagree about " + text::quote(id));
}

Result<Run> decode(const Database& database, std::string_view id, std::string_view record) {
  auto run = checkpoint::from_record(record);
  if (run) return run;
  return database.refusal(run.error().code,
                          "holds the run " + text::quote(id) + ", but " + run.error().message);
}

/// REPLACE writes even when nothing has changed. That syncs a change which a killed process wrote
/// but never synced, before a repeat of it is acknowledged.
Result<std::string> write_run(Database& database, std::string_view id, const Run& run) {
  auto record = checkpoint::to_record(run);
  if (!record) return record;
  const auto written =
      database.query("REPLACE INTO runs (id, record) VALUES (CAST(?1 AS TEXT), ?2)", {id, *record});
  if (!written) return std::unexpected(written.error());
  return record;
}

}  // namespace

struct Store::State {
  std::unique_ptr<Database> database;
  /// The archive that was last written, and its run. An update usually finds the same bytes again,
  /// and decoding a long run would cost nearly as much as the commit.
  std::optional<std::pair<std::string, Run>> last{};
};

Store::Store(std::unique_ptr<State> state) : state_(std::move(state)) {}
Store::Store(Store&& other) noexcept = default;
Store& Store::operator=(Store&& other) noexcept = default;
Store::~Store() = default;

Result<Store> Store::open(const std::filesystem::path& path, IfMissing if_missing) {
  auto database = open_store(path, if_missing == IfMissing::Create);
  if (!database) return std::unexpected(database.error());
  return Store(std::make_unique<State>(std::move(*database)));
}

Result<std::optional<Run>> Store::load(std::string_view id) {
  Database& database = *state_->database;
  Result<std::optional<std::string>> record;
  const auto done = database.read([&] {
    record = find_record(database, id);
    return record ? Result<>() : std::unexpected(record.error());
  });
  if (!done) return std::unexpected(done.error());
  if (!*record) return std::nullopt;
  return decode(database, id, **record);
}

Result<> Store::update(std::string_view id, const std::function<Result<>(Run&)>& change,
                       Run fresh) {
  Database& database = *state_->database;
  return database.write([&]() -> Result<> {
    const auto record = find_record(database, id);
    if (!record) return std::unexpected(record.error());
    auto last = std::exchange(state_->last, std::nullopt);
    Result<Run> run = std::move(fresh);
    if (*record) {
      run = last && last->first == **record ? std::move(last->second)
                                            : decode(database, id, **record);
    }
    if (!run) return std::unexpected(run.error());
    if (auto changed = change(*run); !changed) return changed;
    auto written = write_run(database, id, *run);
    if (!written) return std::unexpected(written.error());
    state_->last.emplace(std::move(*written), std::move(*run));
    return {};
  });
}

Result<> Store::put(std::string_view id, const Run& run, IfPresent if_present) {
  Database& database = *state_->database;
  return database.write([&]() -> Result<> {
    const auto record = find_record(database, id);
    if (!record) return std::unexpected(record.error());
    if (*record && if_present == IfPresent::Refuse) {
      return database.refusal(Code::RunExists, "already holds the run " + text::quote(id));
    }
    const auto written = write_run(database, id, run);
    return written ? Result<>() : std::unexpected(written.error());
  });
}

Result<std::vector<std::string>> Store::ids() {
  // An id that damage has dropped from either the index or the table is still listed.
  auto rows = state_->database->query(
      "SELECT id FROM runs UNION SELECT id FROM runs NOT INDEXED ORDER BY id");
  if (!rows) return std::unexpected(rows.error());
  std::vector<std::string> all;
  for (Database::Row& row : *rows) all.push_back(std::move(row[0]));
  return all;
}

}  // namespace plumbline::host
