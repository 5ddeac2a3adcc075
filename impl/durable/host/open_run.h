// Internal. One run's rows in a store, and a copy of them in memory that is kept up to date.
#pragma once

#include <span>

#include "durable/host/history.h"
#include "store/run_row.h"

namespace plumbline::host {

/// After the first, each call reads only the entries that are new. The database must outlive this.
class OpenRun {
 public:
  using Change = std::function<Result<>(History&)>;

  OpenRun(Database& database, std::string id) : database_(&database), id_(std::move(id)) {}

  /// `each_entry` is given the entries that this call reads.
  [[nodiscard]] Result<> load(const std::function<void(std::string&)>& each_entry = {});

  /// Applies `change` to the run, or to `fresh` if it was never stored, in one synced commit. If
  /// `change` refuses or throws, nothing is stored.
  [[nodiscard]] Result<> update(const Change& change, const checkpoint::Run& fresh = {});

  /// Stores a whole run. It does not decode the old one, so it can replace one that is damaged.
  /// Without `may_replace` that is `RunExists`. The entries are ones that `History` reads.
  [[nodiscard]] Result<> put(const checkpoint::Run& run, std::span<const std::string> entries,
                             bool may_replace);

  /// Whether the run was there when the last call began.
  [[nodiscard]] bool was_stored() const { return was_stored_; }
  /// As the last call left it. After a failure, it may have a change that was not stored.
  [[nodiscard]] const History& history() const { return history_; }
  [[nodiscard]] const std::string& id() const { return id_; }

 private:
  Result<> catch_up(const RunRow& row, const std::function<void(std::string&)>& each_entry);
  Result<> save(const RunRow& row, std::span<const std::string> entries);

  Database* database_;
  std::string id_;
  History history_;
  /// The archive of `history_.own`. Empty unless `history_` is known to be what was stored.
  std::string record_;
  bool was_stored_ = false;
};

}  // namespace plumbline::host
