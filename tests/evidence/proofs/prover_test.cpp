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

TEST(Prover, FalseProgramIsRefutedOrRefusedByItsOwnRule) {
  covers("EVIDENCE-21");
  constexpr const char* file = "tests/evidence/proofs/harnesses/false_programs.cpp";
  const std::initializer_list<Expected> all = {
      {"global_has_its_first_value", "it is false that"},
      {"memo_is_fresh", "it is false that"},
      {"thread_local_has_its_first_value", "not in the harness: per_thread"},
      {"weak_function_stays", "the linker may take another"},
      {"weak_constant_stays", "not in the harness: weak_constant"},
      {"weak_declaration_is_there", "not in the harness"},
      {"address_is_round", "it is false that"},
      {"address_is_round_in_memory", "it is false that"},
      {"address_is_round_at_any_index", "it is false that"},
      {"number_is_an_address", "a pointer is made from a number"},
      {"integer_is_cast_to_a_pointer", "not known: inttoptr"},
      {"objects_are_in_order", "it is false that"},
      {"end_is_no_other_start", "it is false that"},
      {"dead_address_is_not_reused", "it is false that"},
      {"literals_are_not_merged", "it is false that"},
      {"memcpy_overlaps", "overlap"},
      {"text_has_no_end", "outside its object"},
      {"unset_equals_itself", "never set"},
      {"unset_is_passed", "never set"},
      {"unset_is_read_at_any_index", "never set"},
      {"padding_is_copied", "never set"},
      {"bool_is_two", "neither 0 nor 1"},
      {"bool_comes_from_any_bytes", "neither 0 nor 1"},
      {"load_is_misaligned", "is misaligned"},
      {"object_may_be_misaligned", "may be misaligned"},
      {"type_is_punned", "another type"},
      {"structure_is_punned", "another type"},
      {"punned_structure_is_copied", "another type"},
      {"pointer_leaves_and_comes_back", "leaves its object"},
      {"reference_is_null", "must not be null"},
      {"reference_is_past_the_end", "outside its object"},
      {"argument_is_null", "must not be null"},
      {"result_is_null", "must not be null"},
      {"function_is_not_as_const_as_it_says", "said to be const or pure"},
      {"function_is_only_pure", "said to be const or pure"},
      {"restrict_is_false", "the attribute is not known: noalias"},
      {"assumption_is_false", "not known: llvm.assume"},
      {"loop_is_not_as_parallel_as_it_says", "metadata is not known"},
      {"volatile_keeps_its_value", "flag is not known"},
      {"volatile_is_copied", "a volatile access"},
      {"atomic_keeps_its_value", "flag is not known"},
      {"call_has_another_signature", "does not fit the signature"},
      {"sum_overflows", "overflows"},
      {"division_traps", "divided by -1"},
      {"zeros_of_zero", "leading zeros of 0"},
      {"shift_is_too_wide", "out of range"},
      {"distance_is_not_whole", "has a remainder"},
      {"constant_is_written", "a constant is written"},
      {"unreachable_is_reached", "unreachable code"}};
  support::Harness harness(file);
  for (const auto& [name, reason] : all) {
    const auto verdict = harness.prove(name);
    EXPECT_NE(verdict.kind, Kind::Proved) << name;
    EXPECT_THAT(verdict.reason, HasSubstr(reason)) << name;
  }
  support::count_cases(all.size());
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
