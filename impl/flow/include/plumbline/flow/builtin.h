// The two built-in dialects: integer (FLOW-20) and mask (FLOW-22).
#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <expected>
#include <span>
#include <string_view>
#include <vector>

#include "plumbline/flow/program.h"

namespace plumbline::flow {

enum class Cause : std::uint8_t { Overflow, DivideByZero, Unsupported };

/// The cause as spec/ spells it.
[[nodiscard]] std::string_view name(Cause cause);

inline constexpr Opcode constant_opcode{0x90};

/// The state of a built-in dialect. Fill it before a run, and read it after.
struct Memory {
  std::vector<std::int64_t> constants{};
  std::array<std::int64_t, 256> variables{};
  std::vector<std::int64_t> output{};
};

/// FLOW-20 and FLOW-21. Signed 64-bit arithmetic that fails instead of wrapping.
struct IntegerDialect : Memory {
  using Value = std::int64_t;
  using Error = Cause;
  using Result = std::expected<Value, Cause>;

  static constexpr Vocabulary vocabulary =
      Vocabulary().with({{constant_opcode, "constant", 0, true, 0, Immediate::Constant}}).value();

  static bool truth(Value value) { return value != 0; }

  static std::expected<std::uint64_t, Cause> count(Value value) {
    return value < 0 ? 0 : static_cast<std::uint64_t>(value);
  }

  /// `Op` is a constant, so each instantiation keeps one arm (FLOW-20).
  template <Opcode Op>
  [[gnu::always_inline]] Result call(Call call, std::span<const Value> in) {
    using enum Opcode;
    if (Op == constant_opcode && call.index() < constants.size()) return constants[call.index()];
    Value& variable = variables[call.immediates[0]];
    // clang-format off
    switch (Op) {
      case Number: return call.index();
      case VarGet: return variable;
      case VarSet: return variable = in[0];
      case VarChange: return assign(variable, add(variable, in[0]));
      case Print: return output.emplace_back(in[0]);
      case Add: return add(in[0], in[1]);
      case Sub: return subtract(in[0], in[1]);
      case Mul: return multiply(in[0], in[1]);
      case Div: return divide(in[0], in[1]);
      case Mod: return remainder(in[0], in[1]);
      case Neg: return subtract(0, in[0]);
      case Abs: return in[0] < 0 ? subtract(0, in[0]) : in[0];
      case Eq: return logical(in[0] == in[1]);
      case Neq: return logical(in[0] != in[1]);
      case Lt: return logical(in[0] < in[1]);
      case Lte: return logical(in[0] <= in[1]);
      case Gt: return logical(in[0] > in[1]);
      case Gte: return logical(in[0] >= in[1]);
      case And: return logical(truth(in[0]) && truth(in[1]));
      case Or: return logical(truth(in[0]) || truth(in[1]));
      case Not: return logical(!truth(in[0]));
      case True: return 1;
      case False: return 0;
      case Ternlog: return (call.immediates[0] >> row(in)) & 1;
      default: return std::unexpected(Cause::Unsupported);
    }
    // clang-format on
  }

  static std::expected<void, Cause> call_uncovered(Call /*call*/, std::vector<Value>& /*stack*/) {
    return std::unexpected(Cause::Unsupported);
  }

 private:
  static Value logical(bool truth) { return truth ? 1 : 0; }

  static Value row(std::span<const Value> in) {
    return (4 * logical(truth(in[0]))) + (2 * logical(truth(in[1]))) + logical(truth(in[2]));
  }

  static Result assign(Value& variable, Result value) {
    if (value) variable = *value;
    return value;
  }

  /// FLOW-21
  static Result add(Value a, Value b) {
    if (__builtin_add_overflow(a, b, &a)) return std::unexpected(Cause::Overflow);
    return a;
  }

  static Result subtract(Value a, Value b) {
    if (__builtin_sub_overflow(a, b, &a)) return std::unexpected(Cause::Overflow);
    return a;
  }

  static Result multiply(Value a, Value b) {
    if (__builtin_mul_overflow(a, b, &a)) return std::unexpected(Cause::Overflow);
    return a;
  }

  // The smallest integer divided by -1 traps in hardware, even for the remainder (FLOW-21).
  static Result divide(Value a, Value b) {
    if (b == 0) return std::unexpected(Cause::DivideByZero);
    return b == -1 ? subtract(0, a) : a / b;
  }

  /// FLOW-21
  static Result remainder(Value a, Value b) {
    if (b == 0) return std::unexpected(Cause::DivideByZero);
    return b == -1 ? 0 : a % b;
  }
};

/// FLOW-22. Sets of the numbers 0 to 63. Its value type has no arithmetic for the engine to use.
struct MaskDialect : Memory {
  using Value = std::bitset<64>;
  using Error = Cause;

  static constexpr Opcode peel_opcode{0x91};
  static constexpr Opcode clear_opcode{0x92};
  static constexpr Vocabulary vocabulary =
      IntegerDialect::vocabulary
          .with({{peel_opcode, "peel", 0, false, 0, Immediate::Variable}, {clear_opcode, "clear"}})
          .value();

  /// `Memory` keeps a set as the integer with those bits.
  static std::int64_t to_integer(Value set) { return static_cast<std::int64_t>(set.to_ullong()); }
  static Value to_set(std::int64_t bits) { return {static_cast<std::uint64_t>(bits)}; }

  static bool truth(Value set) { return set.any(); }
  static std::expected<std::uint64_t, Cause> count(Value set) { return set.count(); }

  /// FLOW-22
  template <Opcode Op>
  std::expected<Value, Cause> call(Call call, std::span<const Value> in) {
    using enum Opcode;
    std::int64_t& variable = variables[call.immediates[0]];
    if (Op == constant_opcode && call.index() < constants.size()) {
      return to_set(constants[call.index()]);
    }
    if (Op == peel_opcode) return to_set(variable = without_smallest(variable));
    // clang-format off
    switch (Op) {
      case Number: return call.index();
      case VarGet: return to_set(variable);
      case VarSet: return to_set(variable = to_integer(in[0]));
      case Print: return to_set(output.emplace_back(to_integer(in[0])));
      case And: return in[0] & in[1];
      case Or: return in[0] | in[1];
      case Not: return ~in[0];
      case True: return ~Value();
      case False: return Value();
      case Ternlog: return ternary(call.immediates[0], in);
      default: return std::unexpected(Cause::Unsupported);
    }
    // clang-format on
  }

  static std::expected<void, Cause> call_uncovered(Call call, std::vector<Value>& stack) {
    if (call.opcode != clear_opcode) return std::unexpected(Cause::Unsupported);
    stack.clear();
    return {};
  }

 private:
  static std::int64_t without_smallest(std::int64_t set);
  static Value ternary(std::bitset<8> table, std::span<const Value> in);
};

}  // namespace plumbline::flow
