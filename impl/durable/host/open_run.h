// Internal. One run's rows in a store, and a copy of them in memory that is kept up to date.
#pragma once

#include <span>

#include "durable/core/runner.h"
#include "store/run_row.h"

namespace plumbline::host {

/// After the first, each call reads only the entries that are new. The database must outlive this.
class OpenRun : public durable::Journal {
 public:
  /// The first change to a run that was never stored is made to `fresh`.
  OpenRun(Database& database, std::string id, checkpoint::Run fresh = {})
      : database_(&database), id_(std::move(id)), fresh_(std::move(fresh)) {}

  [[nodiscard]] Result<> load() override { return load_each({}); }
  /// `each_entry` is given the entries that this call reads.
  [[nodiscard]] Result<> load_each(const std::function<void(std::string&)>& each_entry);

  /// The commit is synced. If `change` throws, nothing is stored.
  [[nodiscard]] Result<> update(const Change& change) override;

  /// Stores a whole run. It does not decode the old one, so it can replace one that is damaged.
  /// Without `may_replace` that is `RunExists`. The entries are ones that `History` reads.
  [[nodiscard]] Result<> put(const checkpoint::Run& run, std::span<const std::string> entries,
                             bool may_replace);

  /// Whether the run was there when the last call began.
  [[nodiscard]] bool was_stored() const { return was_stored_; }
  [[nodiscard]] const durable::History& history() const override { return history_; }
  [[nodiscard]] const std::string& id() const { return id_; }

 private:
  Result<> catch_up(const RunRow& row, const std::function<void(std::string&)>& each_entry);
  Result<> save(const RunRow& row, std::span<const std::string> entries);

  Database* database_;
  std::string id_;
  checkpoint::Run fresh_;
  durable::History history_;
  /// The archive of `history_.own`. Empty unless `history_` is known to be what was stored.
  std::string record_;
  bool was_stored_ = false;
};

/// Whether a flow has used any run of the store that can be read. For a transaction.
[[nodiscard]] Result<bool> holds_a_flow(Database& database);

}  // namespace plumbline::host
