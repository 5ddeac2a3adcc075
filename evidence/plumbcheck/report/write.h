// Writes a run's report, from what the installation has at hand: the spec, and any source.
#pragma once

#include "plumbcheck/ledger/installation.h"
#include "plumbcheck/report/sources.h"
#include "plumbcheck/report/summary.h"

namespace plumbline::evidence {

/// It cannot fail, since a run must get its report. What it could not read is in `Sources::lack`.
[[nodiscard]] Sources gather_sources(const Installation& installation);

/// A failing record for each component with a requirement that no passing check backs, and for each
/// with one that no code cites. Nothing unless the run has every check.
[[nodiscard]] std::vector<Record> unmet_requirements(const Ledger& ledger,
                                                     const Installation& installation);

/// Writes index.html, the pages that it leads to, REPORT.md and junit.xml.
[[nodiscard]] Result<> write_report(const Summary& summary, const Installation& installation,
                                    const os::Path& folder);

}  // namespace plumbline::evidence
