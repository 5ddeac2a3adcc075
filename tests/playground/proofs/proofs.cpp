#include "support/proof/proof.h"

namespace plumbline {
namespace {

TEST(Scores, CompareAsFractions) {
  covers("PLAYGROUND-4");
  support::expect_proved(
      {"tests/playground/proofs/harnesses/scores.cpp",
       "score_comparison",
       "Scores of at most 1, out of fewer than 2^32 prompts, compare as exact fractions, with 0 "
       "out of 0 as 1. "
       "The matching that makes a score is not proved.",
       {{"two empty lists scored as 0", "impl/playground/core/match.cpp",
         "if (out_of == 0 || other.out_of == 0) return matched < out_of;", ""}}});
}

}  // namespace
}  // namespace plumbline
