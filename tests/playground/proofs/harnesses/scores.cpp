// The comparison of scores, on which every threshold and tie between files rests.
#include "playground/core/match.cpp"
#include "prover/harness.h"

using namespace plumbline::proof;

extern "C" void score_comparison() {
  const auto matched = any<std::uint32_t>("matched");
  const auto out_of = any<std::uint32_t>("out of");
  const auto others_matched = any<std::uint32_t>("the other's matched");
  const auto others_out_of = any<std::uint32_t>("the other's out of");
  assume(matched <= out_of && others_matched <= others_out_of,
         "a score is at most 1, and is out of fewer than 2^32 prompts");
  const bool is_below =
      plumbline::playground::Score{matched, out_of}.is_below({others_matched, others_out_of});
  if (out_of == 0) {
    check(!is_below, "0 out of 0 is 1, which is below no score");
  } else if (others_out_of == 0) {
    check(is_below == (matched < out_of), "every score but 1 is below 0 out of 0");
  } else {
    // Numbers of 32 bits have a product that fits in 64.
    check(is_below ==
              (std::uint64_t{matched} * others_out_of < std::uint64_t{others_matched} * out_of),
          "one fraction is below another exactly when the cross products say so");
  }
}
