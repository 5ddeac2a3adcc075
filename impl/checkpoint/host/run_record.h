// Internal. A run's checkpoint in its row of a store.
#pragma once

#include "checkpoint/core/rules.h"
#include "plumbline/checkpoint/archive.h"
#include "plumbline/internal/text.h"
#include "store/run_row.h"

namespace plumbline::host {

/// CHECKPOINT-13
[[nodiscard]] inline Result<RunRow> find_run(Database& database, std::string_view id) {
  const auto checked = checkpoint::internal::check_text("a run's id", id);
  return checked ? RunRow::find(database, id) : std::unexpected(checked.error());
}

/// CHECKPOINT-16. The row is of a run that was stored.
[[nodiscard]] inline Result<checkpoint::Run> decode_run(const RunRow& row) {
  auto run = checkpoint::from_record(row.record);
  if (run) return run;
  return row.database->refusal(
      run.error().code, "holds the run " + text::quote(row.id) + ", but " + run.error().message);
}

}  // namespace plumbline::host
