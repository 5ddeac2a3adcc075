#include "support/proof/proof.h"

namespace plumbline {
namespace {

using support::expect_proved;

constexpr const char* span = "tests/flow/proofs/harnesses/span.cpp";
constexpr const char* dialects = "tests/flow/proofs/harnesses/dialects.cpp";
constexpr const char* span_source = "impl/flow/core/span.cpp";
constexpr const char* builtin = "impl/flow/include/plumbline/flow/builtin.h";

TEST(Span, WalkGivesWhatTheSpecDefines) {
  covers("FLOW-10", "FLOW-11");
  expect_proved(
      {span,
       "span_walk",
       "For any vocabulary and any call in a body of up to 65,535 calls, condition_start ends, "
       "stays in "
       "bounds, and gives the start or the code that the spec defines.",
       {{"a void call credited", span_source, "if (word.pushes) --debt;", "--debt;"},
        {"a debt kept in 16 bits", span_source, "std::size_t debt", "std::uint16_t debt"}}});
}

TEST(Span, GoodSpanNeverUnderflowsAndLeavesOneValue) {
  covers("FLOW-10");
  expect_proved(
      {span,
       "good_span",
       "If each call of a span that condition_start finds pops its arity and pushes as its word "
       "says, none pops a value from before the span, and exactly one value is left.",
       {{"a walk that stops while it owes a value", span_source, "debt == 0", "debt <= 1"}}});
}

TEST(Integers, ArithmeticIsExactOrHasItsCause) {
  covers("FLOW-20", "FLOW-21");
  expect_proved(
      {dialects,
       "integer_arithmetic",
       "In the integer dialect, for all operands, add, sub, mul, div, mod, neg and abs give the "
       "mathematical result, or "
       "Overflow or DivideByZero as the spec says.",
       {{"the smallest integer mod -1 unguarded", builtin, "b == -1 ? 0 : a % b", "a % b"},
        {"a wrapping mul", builtin,
         "if (__builtin_mul_overflow(a, b, &a)) return std::unexpected(Cause::Overflow);",
         "__builtin_mul_overflow(a, b, &a);"}}});
}

TEST(Integers, LogicGivesOneOrZero) {
  covers("FLOW-20");
  expect_proved(
      {dialects,
       "integer_logic",
       "In the integer dialect, for all operands, the comparisons, and, or, not, true, false and "
       "ternlog push 1 or 0 as "
       "the spec says. Non-zero is true, and a negative count is 0.",
       {{"a negative number taken as false", builtin, "return value != 0;", "return value > 0;"}}});
}

TEST(Integers, FailedCallChangesNoVariable) {
  covers("FLOW-20", "FLOW-21");
  expect_proved({dialects,
                 "integer_variables",
                 "In the integer dialect, for any variable and values, var_get, var_set and "
                 "var_change do as the spec says, and "
                 "change no other variable. A var_change that overflows changes none.",
                 {{"a variable cleared by a failure", builtin, "if (value) variable = *value;",
                   "variable = value.value_or(0);"}}});
}

TEST(Masks, OperationsAreThoseOfSets) {
  covers("FLOW-22");
  expect_proved({dialects,
                 "mask_operations",
                 "In the mask dialect, for all sets, and, or, not, true, false and peel give "
                 "exactly the members that "
                 "the spec says, and truth and count are as it says. Its ternlog is not proved.",
                 {{"a peel in 32 bits", "impl/flow/core/builtin.cpp",
                   "static_cast<std::uint64_t>(set)", "static_cast<std::uint32_t>(set)"}}});
}

}  // namespace
}  // namespace plumbline
