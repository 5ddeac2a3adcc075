// Carries records over from an earlier run (EVIDENCE-20).
#pragma once

#include "plumbcheck/ledger/staleness.h"
#include "plumbcheck/run/plan.h"

namespace plumbline::evidence {

/// Sealed, or else vouched for by its chain.
[[nodiscard]] Result<Ledger> read_reusable(const std::string& file);

/// Takes out of the plan each check that the ledger still speaks for, and gives those records.
[[nodiscard]] std::vector<Record> carry_over(Plan& plan, const Ledger& earlier,
                                             const Installation& installation);

/// The ledger's records of checks that are deeper than `depth`. Each that is stale says what has
/// changed.
[[nodiscard]] std::vector<Record> deeper_records(const Ledger& earlier, Depth depth,
                                                 const Installation& installation,
                                                 const CurrentDigests& today);

}  // namespace plumbline::evidence
