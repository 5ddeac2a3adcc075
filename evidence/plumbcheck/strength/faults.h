// Plants each of the defects in evidence/faults/, and records what catches it (EVIDENCE-11).
#pragma once

#include "plumbcheck/strength/source_copies.h"

namespace plumbline::evidence {

[[nodiscard]] Result<> plant_faults(SourceCopies& copies, std::span<const Check> checks,
                                    const Keep& keep);

}  // namespace plumbline::evidence
