#include "flow/dialect.h"

#include <bitset>
#include <cstddef>

namespace plumbline::oracles::flow {
namespace {

using cases::flow::Ran;
using Operands = std::span<const std::int64_t>;
using Set = std::bitset<64>;
// No operation on two 64-bit values overflows this, so the exact result can simply be looked at.
__extension__ using Wide = __int128;

constexpr Reply unsupported{.cause = "Unsupported"};
constexpr Reply divide_by_zero{.cause = "DivideByZero"};

/// FLOW-21
Reply integer(Wide exact) {
  if (exact < INT64_MIN || exact > INT64_MAX) return {.cause = "Overflow"};
  return {.result = static_cast<std::int64_t>(exact)};
}

Reply logical(bool truth) { return {.result = truth ? 1 : 0}; }

Reply mask(Set set) { return {.result = static_cast<std::int64_t>(set.to_ullong())}; }

Set set_of(std::int64_t value) { return {static_cast<std::uint64_t>(value)}; }

bool table_bit(const Call& call, bool a, bool b, bool c) {
  return std::bitset<8>(call.immediates[0]).test((a ? 4U : 0U) + (b ? 2U : 0U) + (c ? 1U : 0U));
}

std::uint32_t index_of(const Call& call) {
  return call.immediates[0] + (256U * call.immediates[1]) + (65'536U * call.immediates[2]);
}

std::int64_t load(const Ran& state, const Call& call) {
  const auto found = state.variables.find(call.immediates[0]);
  return found == state.variables.end() ? 0 : found->second;
}

Reply store(Ran& state, const Call& call, Reply value) {
  if (!value.result) return value;
  state.variables[call.immediates[0]] = *value.result;
  return {};
}

/// FLOW-20 and FLOW-21
Reply perform_integer(const Call& call, Operands operands, Ran& state) {
  const Wide a = operands.empty() ? 0 : operands[0];
  const Wide b = operands.size() < 2 ? 0 : operands[1];
  switch (op_of(call)) {
    case Op::Add:
      return integer(a + b);
    case Op::Sub:
      return integer(a - b);
    case Op::Mul:
      return integer(a * b);
    case Op::Div:
      return b == 0 ? divide_by_zero : integer(a / b);
    case Op::Mod:
      return b == 0 ? divide_by_zero : integer(a % b);
    case Op::Abs:
      return integer(a < 0 ? -a : a);
    case Op::Neg:
      return integer(-a);
    case Op::Eq:
      return logical(a == b);
    case Op::Neq:
      return logical(a != b);
    case Op::Lt:
      return logical(a < b);
    case Op::Lte:
      return logical(a <= b);
    case Op::Gt:
      return logical(a > b);
    case Op::Gte:
      return logical(a >= b);
    case Op::And:
      return logical(a != 0 && b != 0);
    case Op::Or:
      return logical(a != 0 || b != 0);
    case Op::Not:
      return logical(a == 0);
    case Op::True:
      return logical(true);
    case Op::False:
      return logical(false);
    case Op::Ternlog:
      return logical(table_bit(call, a != 0, b != 0, operands[2] != 0));
    case Op::VarChange:
      return store(state, call, integer(load(state, call) + a));
    default:
      return unsupported;
  }
}

Set ternlog(const Call& call, Set a, Set b, Set c) {
  Set result;
  for (std::size_t bit = 0; bit < result.size(); ++bit) {
    result[bit] = table_bit(call, a[bit], b[bit], c[bit]);
  }
  return result;
}

Set without_smallest(Set set) {
  for (std::size_t member = 0; member < set.size(); ++member) {
    if (set.test(member)) return set.reset(member);
  }
  return set;
}

/// FLOW-22
Reply perform_mask(const Call& call, Operands operands, Ran& state) {
  const auto operand = [&](std::size_t index) { return set_of(operands[index]); };
  switch (op_of(call)) {
    case Op::And:
      return mask(operand(0) & operand(1));
    case Op::Or:
      return mask(operand(0) | operand(1));
    case Op::Not:
      return mask(~operand(0));
    case Op::True:
      return mask(~Set());
    case Op::False:
      return mask(Set());
    case Op::Ternlog:
      return mask(ternlog(call, operand(0), operand(1), operand(2)));
    case Op::Peel:
      return store(state, call, mask(without_smallest(set_of(load(state, call)))));
    default:
      return unsupported;
  }
}

void cite_dialect(Dialect dialect, Notes& notes) { notes.cite(dialect == Dialect::Mask ? 22 : 20); }

}  // namespace

/// FLOW-20 and FLOW-22
std::uint64_t count_of(Dialect dialect, std::int64_t value, Notes& notes) {
  if (dialect == Dialect::Mask || value < 0) cite_dialect(dialect, notes);
  if (dialect == Dialect::Mask) return set_of(value).count();
  return value < 0 ? 0 : static_cast<std::uint64_t>(value);
}

Reply perform_covered(const Run& run, const Call& call, Operands operands, Ran& state,
                      Notes& notes) {
  // Nearly every program has the shared calls, so they would only blur a dialect's citation.
  switch (op_of(call)) {
    case Op::Number:
      return {.result = index_of(call)};
    case Op::Constant:
      if (index_of(call) >= run.constants.size()) return unsupported;
      return {.result = run.constants[index_of(call)]};
    case Op::VarGet:
      return {.result = load(state, call)};
    case Op::VarSet:
      return store(state, call, {.result = operands[0]});
    case Op::Print:
      state.output.push_back(operands[0]);
      return {};
    default:
      break;
  }

  cite_dialect(run.dialect, notes);
  if (run.dialect == Dialect::Mask) return perform_mask(call, operands, state);
  const Reply reply = perform_integer(call, operands, state);
  const bool smallest_mod_minus_one =
      op_of(call) == Op::Mod && operands[0] == INT64_MIN && operands[1] == -1;
  if (!reply.cause.empty() || smallest_mod_minus_one) notes.cite(21);
  return reply;
}

Reply perform_uncovered(const Run& run, const Call& call, Ran& state, Notes& notes) {
  if (run.dialect != Dialect::Mask || op_of(call) != Op::Clear) return unsupported;
  cite_dialect(run.dialect, notes);
  state.stack.clear();
  return {};
}

}  // namespace plumbline::oracles::flow
