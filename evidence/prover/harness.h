// The words in which a harness states what is to be proved of the real source (EVIDENCE-21).
//
//     #include "flow/core/builtin.cpp"
//
//     extern "C" void negation() {
//       const auto a = any<std::int64_t>("a");
//       assume(a > 0, "a is positive");
//       check(negate(a) < 0, "the result is negative");
//     }
//
// Each has two meanings. calls.cpp gives the prover's, for all inputs at once. native.cpp gives the
// compiled one, which runs a counterexample. Texts must be string literals.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace plumbline::proof {

std::uint64_t any_bits(const char* name, unsigned bits, bool is_signed);
void* any_bytes(std::size_t size, std::size_t alignment, bool holds_values);
void replace_by(const char* pattern, const void* function, const char* assumption);

/// Every value of an integer type. Natively, the one that the counterexample gives, or else 0.
template <class T>
T any(const char* name) {
  constexpr unsigned bits = std::is_same_v<T, bool> ? 1 : 8 * sizeof(T);
  return static_cast<T>(any_bits(name, bits, std::is_signed_v<T>));
}

/// Objects that hold any value, and are never destroyed. Natively, zeros. So does a global that is
/// not constant, since anything may have run before; natively it has its first value.
template <class T>
T* any_array(std::size_t count) {
  return static_cast<T*>(any_bytes(count * sizeof(T), alignof(T), !std::is_scalar_v<T>));
}

/// Both true and false. A counterexample names the cases that it took.
bool in_case(const char* name);

/// The proof is an error unless some input gets past each `assume` and each `check` of every
/// function that it enters. So write `if (a) check(b)`: `check(!a || b)` would hide that `a` is
/// never true.
void assume(bool condition, const char* text);
void check(bool condition, const char* text);

/// Ends this path, as a stub for a throw may. Nothing is proved of what would follow.
[[noreturn]] void stop();

/// Adds a value to a counterexample. Natively it is printed, and `any` can read it.
void show(const char* name, std::uint64_t value);

/// True in the compiled harness, which must build for real whatever the proof only describes.
bool is_native();

// The rest do nothing natively. A pattern is a glob over a function's qualified name.

/// Runs `function`, which has the same signature, in place of those that match.
template <class Function>
void replace(const char* pattern, Function* function, const char* assumption) {
  replace_by(pattern, reinterpret_cast<const void*>(function), assumption);
}

/// The functions that match do nothing, and return anything.
void skip(const char* pattern, const char* assumption);

/// Proves a function's one loop by induction. Any other loop is run pass by pass.
///
/// `holds` states what is true before each test of the loop's condition, by calling `invariant`. It
/// returns a number that must fall with each pass, so the loop ends. `before_pass` runs once, at
/// the start of the pass that stands for them all.
void prove_loop(const char* pattern, std::uint64_t (*holds)(), void (*before_pass)());
void invariant(bool condition, const char* text);

/// For those two: the value of the looping function's integer variable, widened with zeros.
std::uint64_t local(const char* name);

}  // namespace plumbline::proof
