// Programs that are false, or undefined, only by one rule of LLVM's language reference. Each passes
// a prover that lacks that rule. prover_test.cpp says what must be found wrong with each.
// Each is wrong on purpose.
// NOLINTBEGIN(bugprone-*,clang-analyzer-*,misc-redundant-expression,performance-*)
#include <array>
#include <bit>
#include <cstring>

#include "prover/harness.h"

#pragma clang diagnostic ignored "-Wuninitialized"
#pragma clang diagnostic ignored "-Wtautological-compare"
#pragma clang diagnostic ignored "-Wtautological-pointer-compare"
#pragma clang diagnostic ignored "-Wcast-function-type-mismatch"

using namespace plumbline::proof;

[[gnu::weak]] int weak_function() { return 1; }
[[gnu::weak]] void perhaps_absent();
[[gnu::weak]] extern const int weak_constant = 1;
thread_local int per_thread = 1;

namespace {

int counter = 0;

int remembered_double(int number) {
  static int memo = -1;
  return memo < 0 ? memo = 2 * number : memo;
}

/// Keeps the compiler from seeing where a pointer leads.
template <class T>
T* hidden(T* pointer) {
  return pointer;
}

int* gone() {
  int variable = 0;
  return hidden(&variable);
}

void take_reference(const int& /*number*/) {}
void take_number(int /*number*/) {}
[[gnu::nonnull]] void take_pointer(const int* /*number*/) {}
[[gnu::returns_nonnull]] int* give_pointer(int* pointer) { return pointer; }
[[gnu::const]] int next() { return ++counter; }
[[gnu::const]] int current() { return counter; }
int store_both(int* __restrict one, int* __restrict other) {
  *one = 1;
  *other = 2;
  return *one;
}

struct Pair {
  int first;
  int second;
};
struct OtherPair {
  int first;
  int second;
};
struct Wide {
  long first;
  long second;
};

void anything() { check(true, "anything"); }

}  // namespace

extern "C" {

void global_has_its_first_value() { check(counter == 0, "the counter is 0"); }
void memo_is_fresh() { check(remembered_double(3) == 6, "it doubles"); }
void thread_local_has_its_first_value() { check(per_thread == 1, "it is 1"); }
void weak_function_stays() { check(weak_function() == 1, "it is 1"); }
void weak_constant_stays() { check(*hidden(&weak_constant) == 1, "it is 1"); }
void weak_declaration_is_there() { check(hidden(&perhaps_absent) != nullptr, "it is there"); }

void address_is_round() {
  int variable = 0;
  check(reinterpret_cast<std::uintptr_t>(&variable) % 4096 == 0, "it starts a page");
}

void address_is_round_in_memory() {
  int variable = 0;
  check(std::bit_cast<std::uintptr_t>(&variable) % 4096 == 0, "it starts a page");
}

void address_is_round_at_any_index() {
  int variable = 0;
  const std::array<int*, 2> both = {&variable, &variable};
  check(reinterpret_cast<const char*>(&both)[any<bool>("second") ? 8 : 0] == 0, "it ends in 0");
}

void number_is_an_address() {
  check(std::bit_cast<int*>(std::uintptr_t{1} << 40U) != nullptr, "set");
}

void integer_is_cast_to_a_pointer() {
  check(reinterpret_cast<int*>(any<long>("a") | 1) != nullptr, "set");
}

void objects_are_in_order() {
  int one = 0;
  int other = 0;
  check(hidden(&one) < hidden(&other), "the first is lower");
}

void end_is_no_other_start() {
  int one = 0;
  int other = 0;
  check(hidden(&one) + 1 != &other, "they differ");
}

void dead_address_is_not_reused() { check(gone() != gone(), "they differ"); }
void literals_are_not_merged() { check(hidden("ab") + 1 != hidden("b"), "they differ"); }

void memcpy_overlaps() {
  std::array<char, 8> bytes{};
  std::memcpy(hidden(bytes.data()) + 1, bytes.data(), 4);
  anything();
}

void text_has_no_end() {
  static const char letters[2] = {'a', 'b'};
  check(std::strlen(hidden(letters)) == 2, "it has two letters");
}

void unset_equals_itself() {
  int never;
  check(never == never, "it is itself");
}

void unset_is_passed() {
  int never;
  take_number(never);
  anything();
}

void unset_is_read_at_any_index() {
  int some[2];
  some[0] = 1;
  check((some[any<bool>("second")] & 0) == 0, "anything");
}

void padding_is_copied() {
  struct Padded {
    char small;
    int large;
  } one;
  one.small = 1;
  one.large = 2;
  const char padding = reinterpret_cast<const char*>(&one)[1];
  check(padding - padding == 0, "it is itself");
}

void bool_is_two() {
  const auto byte = any<std::uint8_t>("byte");
  bool truth = false;
  std::memcpy(&truth, &byte, 1);
  check(truth || !truth, "it is one or the other");
}

void bool_comes_from_any_bytes() {
  bool truth = false;
  std::memcpy(&truth, any_array<char>(1), 1);
  check(truth || !truth, "it is one or the other");
}

void load_is_misaligned() {
  alignas(8) std::array<char, 16> bytes{};
  check(*reinterpret_cast<int*>(bytes.data() + (any<bool>("odd") ? 1 : 0)) == 0, "it is 0");
}

void object_may_be_misaligned() {
  check((*reinterpret_cast<long*>(any_array<char>(8)) & 0) == 0, "0");
}

void type_is_punned() {
  long number = 1;
  check(*reinterpret_cast<int*>(hidden(&number)) == 1, "it is 1");
}

void structure_is_punned() {
  Pair pair;
  pair.first = 1;
  check(reinterpret_cast<OtherPair*>(hidden(&pair))->first == 1, "it is 1");
}

void punned_structure_is_copied() {
  Wide wide;
  wide.first = 1;
  const Pair copy = *reinterpret_cast<Pair*>(hidden(&wide));
  check(copy.first == 1, "it is 1");
}

void pointer_leaves_and_comes_back() {
  int variable = 0;
  check(hidden(&variable) + 2 - 2 == &variable, "it is back");
}

void reference_is_null() {
  take_reference(*hidden<int>(nullptr));
  anything();
}

void reference_is_past_the_end() {
  int variable = 0;
  take_reference(hidden(&variable)[1]);
  anything();
}

void argument_is_null() {
  take_pointer(hidden<int>(nullptr));
  anything();
}

void result_is_null() { check(give_pointer(nullptr) == nullptr, "it is null"); }

void function_is_not_as_const_as_it_says() {
  counter = 0;
  check(next() != next(), "they differ");
}

void function_is_only_pure() {
  counter = 1;
  const int before = current();
  counter = 2;
  check(current() != before, "they differ");
}

void restrict_is_false() {
  int variable = 0;
  check(store_both(&variable, &variable) == 2, "the last store wins");
}

void assumption_is_false() {
  const auto a = any<int>("a");
  __builtin_assume(a > 0);
  anything();
}

void loop_is_not_as_parallel_as_it_says() {
  int cells[3] = {1, 0, 0};
#pragma clang loop vectorize(assume_safety)
  for (int i = 1; i < 3; ++i) cells[i] = cells[i - 1];
  check(cells[2] == 1, "it is passed along");
}

void volatile_keeps_its_value() {
  volatile int variable = 1;
  check(variable == 1, "it is 1");
}

void volatile_is_copied() {
  volatile Pair pair = {1, 2};
  check(pair.first == 1, "it is 1");
}

void atomic_keeps_its_value() {
  int variable = 1;
  check(__atomic_load_n(&variable, __ATOMIC_RELAXED) == 1, "it is 1");
}

void call_has_another_signature() {
  reinterpret_cast<void (*)(long)>(hidden(&take_number))(1);
  anything();
}

void sum_overflows() { check(any<int>("a") + 1 != 0 || true, "anything"); }
void division_traps() { check(any<int>("a") / (any<int>("b") | 1) != 0 || true, "anything"); }
void zeros_of_zero() { check(__builtin_clz(any<unsigned>("a")) <= 32, "at most 32"); }
void shift_is_too_wide() { check((1U << any<std::uint8_t>("a")) != 3, "it is not 3"); }

void distance_is_not_whole() {
  alignas(8) std::array<char, 16> bytes{};
  check(reinterpret_cast<int*>(hidden(&bytes[1])) - reinterpret_cast<int*>(&bytes) == 0, "it is 0");
}

void constant_is_written() {
  static const int constant = 1;
  *const_cast<int*>(hidden(&constant)) = 2;
  anything();
}

void unreachable_is_reached() {
  if (any<bool>("a")) __builtin_unreachable();
  anything();
}
}
// NOLINTEND(bugprone-*,clang-analyzer-*,misc-redundant-expression,performance-*)
