// Shrinks the case on which one of our own checks failed (EVIDENCE-4).
#pragma once

#include "plumbcheck/check/drivers.h"

namespace plumbline::evidence {

/// A check that crashed could neither shrink its case nor say which requirements it is about. Both
/// are done here, through the reference's adapter, where a crash is just another result. False if
/// the adapter does not fail on the case.
bool shrink_saved_case(CheckRun& check_run);

}  // namespace plumbline::evidence
