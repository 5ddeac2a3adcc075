// Harnesses that a careless prover would pass. Each is named for what is wrong with it.
#include <array>

#include "prover/harness.h"

using namespace plumbline::proof;

int defined_elsewhere(int);

namespace {

unsigned twice(std::uint8_t count) {
  unsigned sum = 0;
  for (unsigned done = 0; done < count; ++done) sum += 2;
  return sum;
}

std::uint64_t sum_is_twice_done() {
  invariant(local("done") <= local("count.addr") && local("sum") == 2 * local("done"), "sum");
  return local("count.addr") - local("done");
}

void nothing() {}

void check_twice(const char* pattern, std::uint64_t (*holds)()) {
  const auto count = any<std::uint8_t>("count");
  prove_loop(pattern, holds, nothing);
  check(twice(count) == 2U * count, "it doubles");
}

int calls;
void count_a_call() { ++calls; }

void call_many_times(std::uint8_t count) {
  for (unsigned done = 0; done < count; ++done) count_a_call();
}

int halve(std::uint8_t count) {
  std::array<unsigned, 1> done{};
  while (done[0] < count) done[0] += 2;
  return 0;
}

int* escaping() {
  int gone = 1;
  int* pointer = &gone;
  return pointer;  // NOLINT(clang-analyzer-core.StackAddressEscape): the defect under test.
}

}  // namespace

extern "C" {

void sound_loop() { check_twice("*::twice", sum_is_twice_done); }

void unknown_instruction() {
  const auto a = any<int>("a");
  check(a * 0.5 <= a + 1e10, "floating point");
}

void unknown_function() { check(defined_elsewhere(1) != 0 || true, "anything"); }

void hard_problem() {
  const auto a = any<std::uint64_t>("a");
  const auto b = any<std::uint64_t>("b");
  assume(b != 0, "b divides");
  // NOLINTNEXTLINE(clang-analyzer-core.DivideZero): the analyser cannot see that `assume` stops.
  check(((a / b) * b) + (a % b) == a, "division");
}

void impossible_assumption() {
  const auto a = any<int>("a");
  assume(a > 1, "large");
  assume(a < 1, "small");
  check(false, "anything");
}

void unreached_check() {
  const auto a = any<std::uint8_t>("a");
  check(a + 1 > 0, "positive");
  if (a + 1 > 256) check(false, "anything");
}

void no_check() { assume(any<bool>("a"), "a"); }

void renamed_variable() {
  check_twice("*::twice", [] { return local("total"); });
}

void renamed_function() {
  prove_loop("*::thrice", sum_is_twice_done, nothing);
  check(twice(2) == 4, "it doubles");
}

void variable_of_another_type() {
  prove_loop("*::halve", [] { return local("done"); }, nothing);
  check(halve(2) == 0, "anything");
}

void loop_with_a_hidden_write() {
  calls = 0;
  prove_loop("*::call_many_times", [] { return 256 - local("done"); }, nothing);
  call_many_times(any<std::uint8_t>("count"));
  check(calls <= 1, "it is called at most once");
}

void loop_with_no_invariant() {
  for (auto n = any<std::uint64_t>("n"); n != 0; --n) check(true, "anything");
}

void invariant_false_at_first() {
  check_twice("*::twice", [] {
    invariant(local("sum") == (2 * local("done")) + 1, "sum is odd");
    return local("count.addr") - local("done");
  });
}

void invariant_not_kept() {
  check_twice("*::twice", [] {
    invariant(local("sum") == local("done") && local("done") <= 255, "sum is done");
    return local("count.addr") - local("done");
  });
}

void rank_that_stays() {
  check_twice("*::twice", [] { return sum_is_twice_done() * 0; });
}

void one_input_in_all() { check(any<std::uint64_t>("a") * 3 != 0xDEAD'BEEF'0000'0001, "no a"); }

void read_past_the_end() {
  const auto size = any<std::uint8_t>("size");
  const auto at = any<std::uint8_t>("at");
  assume(at <= size, "almost inside");
  check(any_array<std::uint8_t>(size)[at] <= 255, "a byte");
}

void use_after_return() { check(*escaping() != 0 || true, "anything"); }

void library_precondition() {
  const std::array<int, 2> pair{};
  check(pair[any<std::uint8_t>("at")] == 0, "zero");
}
}
