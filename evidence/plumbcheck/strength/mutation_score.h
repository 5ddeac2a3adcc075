// What the fates of mutants amount to, for a file and for a run (EVIDENCE-12).
#pragma once

#include "plumbcheck/ledger/installation.h"
#include "plumbcheck/ledger/ledger.h"
#include "plumbcheck/strength/reasons.h"

namespace plumbline::evidence {

/// Gives each of a file's `survivors` its reason. The record passes if each has one.
void judge_survivors(Record& record, Reasons reasons, const std::string& reasons_file);

/// Brings a file's record up to date, if only the reasons for its survivors have changed since its
/// mutants were tried. It leaves any other record as it is.
void judge_again(Record& record, const Installation& installation);

/// Of the files whose records are current. Nothing if there is none, or the run is a shard.
[[nodiscard]] std::optional<Record> total_of_mutants(const Ledger& ledger,
                                                     const Installation& installation);
[[nodiscard]] inline bool is_total_of_mutants(const Record& record) {
  return record.check == "mutants";
}

}  // namespace plumbline::evidence
