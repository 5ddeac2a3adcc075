#include "support/proof/proof.h"

namespace plumbline {
namespace {

using Kind = prover::Verdict::Kind;
constexpr const char* accidents = "tests/evidence/proofs/harnesses/accidents.cpp";

struct Expected {
  const char* harness;
  const char* reason;
};

void expect_each(Kind kind, std::initializer_list<Expected> all) {
  support::Harness harness(accidents);
  // The same loop passes when nothing is wrong.
  ASSERT_EQ(harness.prove("sound_loop").kind, Kind::Proved);
  for (const auto& [name, reason] : all) {
    const auto verdict = harness.prove(name, {.most_paths = 50, .most_steps_of_a_path = 1'000});
    EXPECT_EQ(verdict.kind, kind) << name << ": " << verdict.reason;
    EXPECT_THAT(verdict.reason, HasSubstr(reason)) << name;
  }
  support::count_cases(all.size());
}

TEST(Prover, WhatItCannotDecideIsAnError) {
  covers("EVIDENCE-21");
  expect_each(Kind::Error,
              {{"unknown_instruction", "only integers, pointers and structures are known"},
               {"unknown_function", "not in the harness: defined_elsewhere"},
               {"no_such_harness", "there is no harness"},
               {"impossible_assumption", "no input gets past this assume"},
               {"unreached_check", "no input gets past this check"},
               {"no_check", "checks nothing"},
               {"renamed_variable", "does not bind: the loop has no integer variable total"},
               {"renamed_function", "does not bind: nothing loops in *::thrice"},
               {"variable_of_another_type", "does not bind: the loop has no integer variable done"},
               {"loop_with_a_hidden_write", "changes more than the variables that it assigns"},
               {"loop_with_no_invariant", "too many steps"}});
}

TEST(Prover, WhatIsFalseIsRefuted) {
  covers("EVIDENCE-21");
  expect_each(Kind::Refuted, {{"invariant_false_at_first", "it is false that sum is odd"},
                              {"invariant_not_kept", "it is false that sum is done"},
                              {"rank_that_stays", "the loop may not end"},
                              {"one_input_in_all", "it is false that no a"},
                              {"read_past_the_end", "an access is outside its object"},
                              {"use_after_return", "outside its lifetime"},
                              {"library_precondition", "the program stops in"}});
}

TEST(Prover, SolversTimeOutIsAnError) {
  covers("EVIDENCE-21");
  const auto verdict = support::Harness(accidents).prove(
      "hard_problem", {.time_for_a_query = std::chrono::milliseconds(100)});
  EXPECT_EQ(verdict.kind, Kind::Error);
  EXPECT_THAT(verdict.reason, HasSubstr("the solver gave up"));
}

/// Why a proof's record would be an error. This test's own record starts afresh.
std::string shortfall_of(const support::Proof& proof) {
  support::begin_record();
  covers("EVIDENCE-21");
  support::expect_proved(proof);
  std::string shortfall = support::end_record("pass");
  support::begin_record();
  covers("EVIDENCE-21");
  return shortfall;
}

TEST(Proof, IsAnErrorUnlessItRefutesAPlantedDefectNativelyToo) {
  const auto with = [](const char* from, const char* to) {
    return shortfall_of({accidents, "sound_loop", "It doubles.", {{"it", accidents, from, to}}});
  };
  EXPECT_THAT(with("return sum;", "return sum + 1;"), IsEmpty());
  EXPECT_THAT(with("return sum;", "return sum + 0;"), HasSubstr("does not refute it"));
  // It breaks the invariant, and not the result.
  EXPECT_THAT(with("sum += 2;\n  return sum;", "sum += 1;\n  return 2 * sum;"),
              HasSubstr("nothing goes wrong natively"));
  EXPECT_THAT(shortfall_of({accidents, "sound_loop", "It doubles.", {}}),
              HasSubstr("refuted no planted defect"));
}

}  // namespace
}  // namespace plumbline
