// Internal. The rules that the two engines and the static check must apply alike.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <utility>

#include "plumbline/flow/dialect.h"

namespace plumbline::flow::internal {

enum class Role : std::uint8_t { Branch, Repeat, ConditionalLoop, Refused, Covered, Uncovered };

/// FLOW-5 and FLOW-6. Control flow is refused before the arity is looked at, so `return` is never
/// merely uncovered.
[[nodiscard]] constexpr Role role_of(const Word& word) {
  using enum Opcode;
  if (word.opcode == If || word.opcode == IfElse) return Role::Branch;
  if (word.opcode == Repeat) return Role::Repeat;
  if (word.opcode == While || word.opcode == RepeatUntil) return Role::ConditionalLoop;
  const bool in_control_band = word.opcode >= If && word.opcode < And;
  if (in_control_band || word.bodies > 0) return Role::Refused;
  return word.arity ? Role::Covered : Role::Uncovered;
}

/// FLOW-1 and FLOW-4: refuses a program that is too large or has no entry.
[[nodiscard]] std::optional<Fault> check_size(const Program& program);

template <Dialect D, Opcode Op>
inline constexpr bool is_uncovered = role_of(D::vocabulary[Op]) == Role::Uncovered;

/// Most opcodes are uncovered, and all of those are treated alike. So one stands in for them, which
/// halves the time to compile an engine.
template <Dialect D, Opcode Op>
inline constexpr Opcode stand_in = is_uncovered<D, Op> && is_uncovered<D, Opcode{}> ? Opcode{} : Op;

/// What `make<Op>()` gives for each opcode, worked out at compile time.
template <Dialect D, class Make>
constexpr auto tabulate(Make make) {
  return [&]<std::size_t... Op>(std::index_sequence<Op...>) {
    return std::array { make.template operator()<stand_in<D, static_cast<Opcode>(Op)>>()... };
  }(std::make_index_sequence<256>{});
}

/// `dialect.call<Op>`, for a covered opcode that is known only at run time.
template <Dialect D>
auto call_covered(D& dialect, Call call, std::span<const typename D::Value> operands) {
  using Operands = decltype(operands);
  using Ask = std::expected<typename D::Value, typename D::Error> (*)(D&, Call, Operands);
  static constexpr auto asks = tabulate<D>([]<Opcode Op>() -> Ask {
    if constexpr (role_of(D::vocabulary[Op]) == Role::Covered) {
      return [](D& d, Call c, Operands in) { return d.template call<Op>(c, in); };
    }
    return nullptr;
  });
  return asks[std::to_underlying(call.opcode)](dialect, call, operands);
}

}  // namespace plumbline::flow::internal
