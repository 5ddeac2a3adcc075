// Internal. One run's rows in a store. What their bytes mean is not known here.
//
// SQLite cannot tell a lost row from one that was never there. So a run's record is one row, which
// also holds the seal of its journal.
//
// Looking for a run that is not there scans the store's ids, so that a damaged index cannot make a
// run look new.
#pragma once

#include <span>

#include "store/database.h"

namespace plumbline::host {

/// As it was found. Use it only in the transaction that found it.
struct RunRow {
  [[nodiscard]] static Result<RunRow> find(Database& database, std::string_view id);

  [[nodiscard]] bool is_stored() const { return !rowid.empty(); }

  /// Gives each entry of its journal but the first `known`, until `take` refuses.
  [[nodiscard]] Result<> each_entry(std::uint64_t known,
                                    const std::function<Result<>(std::string&)>& take) const;
  /// For a run that is to be replaced, drops its journal. `RunExists` if it may not be.
  [[nodiscard]] Result<> make_room(bool may_replace) const;
  /// Adds entries to a journal that has `known`.
  [[nodiscard]] Result<> append(std::uint64_t known, std::span<const std::string> entries) const;
  /// The seal of a run with no journal is empty.
  [[nodiscard]] Result<> save(std::string_view new_record, std::string_view new_seal) const;

  Database* database;
  std::string_view id;
  bool has_journals = false;
  std::string rowid{};
  std::string record{};
  std::string seal{};
};

/// In order of their bytes.
[[nodiscard]] Result<std::vector<std::string>> run_ids(Database& database);

}  // namespace plumbline::host
