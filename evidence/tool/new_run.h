// What `verify` and `conform` both do to begin a run and to end it.
#pragma once

#include "console/console.h"
#include "tool/installation.h"
#include "tool/summary.h"

namespace plumbline::evidence {

/// Of this build and this machine, now. With no seed it draws one.
[[nodiscard]] Header new_header(const Installation& installation, std::string profile,
                                std::optional<std::uint64_t> seed);

struct NewRun {
  /// Creates a ledger in `runs`, under a name that sorts by time and that no other run can take.
  [[nodiscard]] static Result<NewRun> start(const os::Path& runs, const Header& header);

  /// Writes the report, and says where it and the ledger are.
  [[nodiscard]] Result<> publish(const Summary& summary, console::Console& console) const;

  /// For the report and the failures. The ledger is beside it.
  os::Path folder;
  LedgerWriter writer;
};

}  // namespace plumbline::evidence
