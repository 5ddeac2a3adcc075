#include "support/proof/proof.h"

namespace plumbline {
namespace {

TEST(Budget, ReplyFitsExactlyWhenTheTrueSumDoes) {
  covers("LANGUAGE-11");
  support::expect_proved({"tests/language/proofs/harnesses/budget.cpp",
                          "retained_budget",
                          "For all 64-bit numbers, if what is retained is within the budget, the "
                          "test of whether a reply's units fit agrees with the true sum. "
                          "How units are counted and given back is not proved.",
                          {{"a sum that wraps", "impl/language/core/lanes.h",
                            "more <= budget - retained", "more + retained <= budget"}}});
}

}  // namespace
}  // namespace plumbline
