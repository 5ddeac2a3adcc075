// Carries records over from an earlier run, in place of running their checks (EVIDENCE-20).
#pragma once

#include "plumbcheck/run/plan.h"

namespace plumbline::evidence {

/// Takes out of the plan each check that the ledger in `options.reuse` still speaks for, and gives
/// those records. A damaged ledger is refused, and leaves the plan as it was.
[[nodiscard]] Result<std::vector<Record>> carry_over(Plan& plan, const Installation& installation,
                                                     const VerifyOptions& options);

}  // namespace plumbline::evidence
