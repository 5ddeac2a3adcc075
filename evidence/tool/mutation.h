// Tries a seeded sample of the cores' mutants, and records how many are caught (EVIDENCE-12).
#pragma once

#include "tool/workshops.h"

namespace plumbline::evidence {

/// The check's subject is the file that explains survivors, and then the cores. With no
/// `components`, it samples them all.
[[nodiscard]] Record try_mutants(Workshops& workshops, const Check& check,
                                 const std::vector<std::string>& components, std::size_t count);

}  // namespace plumbline::evidence
