// Checks of the method `proof` (EVIDENCE-21).
#pragma once

#include "support/proof/harness.h"
#include "support/test.h"

namespace plumbline::support {

struct Proof {
  std::string file;
  std::string function;
  /// What a pass means, for the report. It must claim no more than the harness checks.
  std::string statement;
  /// Each must be refuted, by a counterexample that goes wrong natively too.
  std::vector<Defect> defects;
};

void expect_proved(const Proof& proof);

}  // namespace plumbline::support
