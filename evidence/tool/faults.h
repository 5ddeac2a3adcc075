// Plants each of the defects in evidence/faults/, and records what catches it (EVIDENCE-11).
#pragma once

#include "tool/workshops.h"

namespace plumbline::evidence {

[[nodiscard]] Result<> plant_faults(Workshops& workshops, std::span<const Check> checks,
                                    const Keep& keep);

}  // namespace plumbline::evidence
