// The two built-in dialects, for all operands. Sums and products are worked out in 128 bits, in
// which none overflows.
#include "flow/core/builtin.cpp"
#include "prover/harness.h"

namespace {

using namespace plumbline::flow;
using namespace plumbline::proof;
using enum Opcode;
using Integer = std::int64_t;
using Wide = __int128_t;
using Outcome = IntegerDialect::Result;

/// As an engine makes the call: with exactly as many operands as the vocabulary says.
template <Opcode Op, class Dialect, class... Values>
auto call(Dialect& dialect, Call made, Values... values) {
  const std::array<typename Dialect::Value, sizeof...(values)> operands{values...};
  static_assert(Dialect::vocabulary[Op].arity == sizeof...(values));
  return dialect.template call<Op>(made, operands);
}

template <Opcode Op, class... Values>
Outcome on_integers(Values... values) {
  return call<Op>(*any_array<IntegerDialect>(1), {Op}, values...);
}

template <Opcode Op, class... Values>
std::uint64_t on_sets(Call made, Values... values) {
  const auto result = call<Op>(*any_array<MaskDialect>(1), made, MaskDialect::Value(values)...);
  check(result.has_value(), "an operation on sets does not fail");
  return result->to_ullong();
}

/// FLOW-21
void expect(const Outcome& outcome, Wide exact) {
  if (exact == static_cast<Integer>(exact)) {
    check(outcome == static_cast<Integer>(exact), "the result is the mathematical one");
  } else {
    check(outcome == std::unexpected(Cause::Overflow), "a result outside 64 bits is Overflow");
  }
}

std::uint64_t magnitude(Integer a) {
  return a < 0 ? -static_cast<std::uint64_t>(a) : static_cast<std::uint64_t>(a);
}

Integer with_sign(bool is_negative, std::uint64_t size) {
  return static_cast<Integer>(is_negative ? -size : size);
}

/// Unsigned, or the prover would show in 256 bits that it cannot overflow. The bits are the same.
Wide product(Integer a, Integer b) {
  return static_cast<Wide>(static_cast<__uint128_t>(a) * static_cast<__uint128_t>(b));
}

/// A result's magnitude is at most the dividend's, so only one of them does not fit.
void expect_division(const Outcome& outcome, Integer a, Integer b, bool wants_quotient) {
  if (b == 0) {
    check(outcome == std::unexpected(Cause::DivideByZero), "div or mod by 0 is DivideByZero");
  } else if (!wants_quotient) {
    check(outcome == with_sign(a < 0, magnitude(a) % magnitude(b)),
          "mod gives the magnitudes' remainder, with the dividend's sign");
  } else if (a == INT64_MIN && b == -1) {
    check(outcome == std::unexpected(Cause::Overflow), "the smallest integer div -1 is Overflow");
  } else {
    check(outcome == with_sign((a < 0) != (b < 0), magnitude(a) / magnitude(b)),
          "div gives the quotient, truncated toward zero");
  }
}

void expect_truth(const Outcome& outcome, bool truth) {
  check(outcome == (truth ? 1 : 0), "a logical operation pushes 1 or 0, as it should");
}

/// To the prover a variable holds anything already, and only needs a name.
Integer holding_any(Integer& variable, const char* name) {
  const auto value = any<Integer>(name);
  if (is_native()) variable = value;
  assume(variable == value, "a variable holds any value");
  return variable;
}

// NOLINTNEXTLINE(clang-analyzer-core.BitwiseShift): the analyser cannot see that `assume` stops.
bool has_bit(std::uint64_t bits, unsigned i) { return ((bits >> i) & 1U) != 0; }

bool by_table(std::uint8_t table, bool a, bool b, bool c) {
  return has_bit(table, (a ? 4U : 0U) + (b ? 2U : 0U) + (c ? 1U : 0U));
}

}  // namespace

extern "C" void integer_arithmetic() {
  const auto a = any<Integer>("a");
  const auto b = any<Integer>("b");
  if (in_case("add")) return expect(on_integers<Add>(a, b), Wide{a} + b);
  if (in_case("sub")) return expect(on_integers<Sub>(a, b), Wide{a} - b);
  if (in_case("mul")) return expect(on_integers<Mul>(a, b), product(a, b));
  if (in_case("neg")) return expect(on_integers<Neg>(a), -Wide{a});
  if (in_case("abs")) return expect(on_integers<Abs>(a), magnitude(a));
  if (in_case("div")) return expect_division(on_integers<Div>(a, b), a, b, true);
  if (in_case("mod")) return expect_division(on_integers<Mod>(a, b), a, b, false);
}

extern "C" void integer_logic() {
  const auto a = any<Integer>("a");
  const auto b = any<Integer>("b");
  if (in_case("eq")) return expect_truth(on_integers<Eq>(a, b), Wide{a} - b == 0);
  if (in_case("neq")) return expect_truth(on_integers<Neq>(a, b), Wide{a} - b != 0);
  if (in_case("lt")) return expect_truth(on_integers<Lt>(a, b), Wide{a} - b < 0);
  if (in_case("lte")) return expect_truth(on_integers<Lte>(a, b), Wide{a} - b <= 0);
  if (in_case("gt")) return expect_truth(on_integers<Gt>(a, b), Wide{a} - b > 0);
  if (in_case("gte")) return expect_truth(on_integers<Gte>(a, b), Wide{a} - b >= 0);
  if (in_case("and")) return expect_truth(on_integers<And>(a, b), a != 0 && b != 0);
  if (in_case("or")) return expect_truth(on_integers<Or>(a, b), a != 0 || b != 0);
  if (in_case("not")) return expect_truth(on_integers<Not>(a), a == 0);
  if (in_case("true")) return expect_truth(on_integers<True>(), true);
  if (in_case("false")) return expect_truth(on_integers<False>(), false);
  if (in_case("ternlog")) {
    const auto c = any<Integer>("c");
    const auto table = any<std::uint8_t>("table");
    return expect_truth(call<Ternlog>(*any_array<IntegerDialect>(1), {Ternlog, {table}}, a, b, c),
                        by_table(table, a != 0, b != 0, c != 0));
  }
  check(IntegerDialect::truth(a) == (a != 0), "non-zero is true");
  check(IntegerDialect::count(a) == magnitude(std::max<Integer>(a, 0)), "a negative count is 0");
}

extern "C" void integer_variables() {
  IntegerDialect& dialect = *any_array<IntegerDialect>(1);
  const auto named = any<std::uint8_t>("variable");
  const auto other = any<std::uint8_t>("other variable");
  assume(other != named, "the other variable is any but the one that the call names");
  const Integer before = holding_any(dialect.variables[named], "its value");
  const Integer others = holding_any(dialect.variables[other], "the other's value");
  const auto a = any<Integer>("a");

  Outcome outcome;
  if (in_case("var_change")) {
    outcome = call<VarChange>(dialect, {VarChange, {named}}, a);
    expect(outcome, Wide{before} + a);
  } else if (in_case("var_set")) {
    expect(outcome = call<VarSet>(dialect, {VarSet, {named}}, a), a);
  } else {
    expect(outcome = call<VarGet>(dialect, {VarGet, {named}}), before);
  }
  if (outcome) {
    check(dialect.variables[named] == *outcome, "the variable holds the result");
  } else {
    check(dialect.variables[named] == before, "a failed call leaves its variable as it was");
  }
  check(dialect.variables[other] == others, "no other variable changes");
}

// ternlog has a path for each of its 256 tables, which would take longer than all the other proofs.
extern "C" void mask_operations() {
  const auto a = any<std::uint64_t>("a");
  const auto b = any<std::uint64_t>("b");
  const unsigned member = any<std::uint8_t>("member");
  assume(member < 64, "a member is any number from 0 to 63");
  const auto expect_member = [&](std::uint64_t set, bool is_in) {
    check(has_bit(set, member) == is_in, "the result has exactly the members that it should");
  };
  const bool in_a = has_bit(a, member);
  const bool in_b = has_bit(b, member);
  if (in_case("and")) return expect_member(on_sets<And>({}, a, b), in_a && in_b);
  if (in_case("or")) return expect_member(on_sets<Or>({}, a, b), in_a || in_b);
  if (in_case("not")) return expect_member(on_sets<Not>({}, a), !in_a);
  if (in_case("true")) return expect_member(on_sets<True>({}), true);
  if (in_case("false")) return expect_member(on_sets<False>({}), false);
  if (in_case("peel")) {
    MaskDialect& dialect = *any_array<MaskDialect>(1);
    const auto named = any<std::uint8_t>("variable");
    dialect.variables[named] = static_cast<Integer>(a);
    constexpr Opcode peel = MaskDialect::peel_opcode;
    check(call<peel>(dialect, {peel, {named}}).has_value(), "peel does not fail");
    const bool has_smaller = (a & ((std::uint64_t{1} << member) - 1)) != 0;
    return expect_member(static_cast<std::uint64_t>(dialect.variables[named]), in_a && has_smaller);
  }
  check(MaskDialect::truth(a) == (a != 0), "a set is true if it is not empty");
  std::uint64_t members = 0;
  for (unsigned i = 0; i < 64; ++i) members += (a >> i) & 1U;
  check(MaskDialect::count(a) == members, "a set's count is the number of its members");
}
