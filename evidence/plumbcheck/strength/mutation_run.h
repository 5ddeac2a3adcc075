// Tries a seeded sample of the cores' mutants, and records how many are caught (EVIDENCE-12).
#pragma once

#include "plumbcheck/strength/source_copies.h"

namespace plumbline::evidence {

/// The check's subject is the file that explains survivors. With no `components`, it samples the
/// cores of all.
[[nodiscard]] Record try_mutants(SourceCopies& copies, const Check& check,
                                 const std::vector<std::string>& components, std::size_t count);

}  // namespace plumbline::evidence
