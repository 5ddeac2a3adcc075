// The oracle's own table of opcodes (FLOW-2, FLOW-3), so that a slip in the engine's table shows.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "flow/wire/cases.h"

namespace plumbline::oracles::flow {

using cases::flow::Body;
using cases::flow::Call;
using cases::flow::Check;
using cases::flow::Dialect;
using cases::flow::Fault;
using cases::flow::Run;
using cases::flow::Variables;

/// The opcodes that have a name. Any other byte is a value of this type too.
enum class Op : std::uint8_t {
  If = 0x01,
  IfElse = 0x02,
  Repeat = 0x03,
  RepeatUntil = 0x04,
  While = 0x05,
  Forever = 0x06,
  ForEach = 0x07,
  ForRange = 0x08,
  Wait = 0x09,
  WaitUntil = 0x0A,
  Stop = 0x0B,
  Break = 0x0C,
  Continue = 0x0D,
  Return = 0x0E,
  And = 0x20,
  Or = 0x21,
  Not = 0x22,
  True = 0x23,
  False = 0x24,
  Eq = 0x30,
  Neq = 0x31,
  Lt = 0x32,
  Lte = 0x33,
  Gt = 0x34,
  Gte = 0x35,
  Add = 0x40,
  Sub = 0x41,
  Mul = 0x42,
  Div = 0x43,
  Mod = 0x45,
  Number = 0x46,
  Abs = 0x47,
  Neg = 0x48,
  Print = 0x6B,
  VarGet = 0x80,
  VarSet = 0x81,
  VarChange = 0x82,
  ProcDef = 0x83,
  Ternlog = 0x86,
  Constant = 0x90,
  Peel = 0x91,
  Clear = 0x92,
};

struct Shape {
  std::optional<std::size_t> arity;  ///< Empty if the opcode is uncovered.
  bool pushes = false;
  std::size_t bodies = 0;
};

[[nodiscard]] Shape shape_of(Dialect dialect, Op op);

/// Whether this is one of the five branches and loops that the engine runs.
[[nodiscard]] bool is_branch_or_loop(Op op);
[[nodiscard]] bool is_conditional_loop(Op op);
/// Whether FLOW-5 refuses it.
[[nodiscard]] bool is_refused(Op op);

[[nodiscard]] inline Op op_of(const Call& call) { return static_cast<Op>(call.opcode); }

[[nodiscard]] inline Call make_call(Op op, std::uint8_t first = 0, std::uint8_t second = 0,
                                    std::uint8_t third = 0) {
  return {static_cast<std::uint8_t>(op), {first, second, third}};
}

/// The immediates that name bodies, which are the same in both dialects. They point into `call`.
[[nodiscard]] std::span<const std::uint8_t> references(const Call& call);
[[nodiscard]] std::span<std::uint8_t> references(Call& call);

/// Whether a call may enter the body `target` of a program with this many bodies (FLOW-8).
[[nodiscard]] inline bool resolves(std::size_t target, std::size_t bodies) {
  return target != 0 && target < bodies;
}

}  // namespace plumbline::oracles::flow
