// Plants each of the defects in evidence/faults/, and records what catches it (EVIDENCE-11).
//
// The copy must first pass as it is. Each method's checks then run, quickest first, until one fails
// or crashes. To time the fuzzers, each of the core's gets five runs of a minute, the one that
// caught the defect first, until one finds it in three. A miss there fails nothing.
#pragma once

#include "plumbcheck/strength/source_copies.h"

namespace plumbline::evidence {

[[nodiscard]] Result<> plant_faults(SourceCopies& copies, std::span<const Check> checks,
                                    const Keep& keep);

}  // namespace plumbline::evidence
