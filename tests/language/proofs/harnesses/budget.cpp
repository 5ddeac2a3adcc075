// The arithmetic by which a session keeps its retained units within their budget.
#include "language/core/lanes.h"
#include "prover/harness.h"

using namespace plumbline::proof;

extern "C" void retained_budget() {
  const auto budget = any<std::uint64_t>("max_retained");
  const auto retained = any<std::uint64_t>("retained");
  const auto more = any<std::uint64_t>("the reply's units");
  assume(retained <= budget, "what is already retained is within the budget");
  check(plumbline::language::internal::fits(more, retained, budget) ==
            (__uint128_t{retained} + more <= budget),
        "a reply fits exactly when the true sum is within the budget");
}
