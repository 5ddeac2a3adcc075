// Internal. The rules that the engine and the static check must apply alike.
#pragma once

#include <cstdint>
#include <optional>

#include "plumbline/flow/program.h"

namespace plumbline::flow::internal {

enum class Role : std::uint8_t { Branch, Repeat, ConditionalLoop, Refused, Covered, Uncovered };

/// Control flow is refused before the arity is looked at, so `return` is never merely uncovered.
[[nodiscard]] constexpr Role role_of(const Word& word) {
  using enum Opcode;
  if (word.opcode == If || word.opcode == IfElse) return Role::Branch;
  if (word.opcode == Repeat) return Role::Repeat;
  if (word.opcode == While || word.opcode == RepeatUntil) return Role::ConditionalLoop;
  const bool in_control_band = word.opcode >= If && word.opcode < And;
  if (in_control_band || word.bodies > 0) return Role::Refused;
  return word.arity ? Role::Covered : Role::Uncovered;
}

/// Refuses a program that is too large or has no entry.
[[nodiscard]] std::optional<Fault> check_size(const Program& program);

}  // namespace plumbline::flow::internal
