#include "plumbline/flow/builtin.h"

namespace plumbline::flow {

std::string_view name(Cause cause) {
  if (cause == Cause::Overflow) return "Overflow";
  return cause == Cause::DivideByZero ? "DivideByZero" : "Unsupported";
}

/// FLOW-22
std::int64_t MaskDialect::without_smallest(std::int64_t set) {
  const auto bits = static_cast<std::uint64_t>(set);
  return static_cast<std::int64_t>(bits & (bits - 1));
}

/// FLOW-22
MaskDialect::Value MaskDialect::ternary(std::bitset<8> table, std::span<const Value> in) {
  Value result;
  for (unsigned row = 0; row < table.size(); ++row) {
    const auto input = [&](unsigned i) { return (row & (4U >> i)) != 0 ? in[i] : ~in[i]; };
    if (table[row]) result |= input(0) & input(1) & input(2);
  }
  return result;
}

}  // namespace plumbline::flow
