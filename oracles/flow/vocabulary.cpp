#include "flow/vocabulary.h"

namespace plumbline::oracles::flow {

/// FLOW-2 and FLOW-3
Shape shape_of(Dialect dialect, Op op) {
  switch (op) {
    case Op::If:
    case Op::Repeat:
    case Op::RepeatUntil:
    case Op::While:
    case Op::ForEach:
      return {.arity = 1, .bodies = 1};
    case Op::IfElse:
      return {.arity = 1, .bodies = 2};
    case Op::Forever:
    case Op::ProcDef:
      return {.arity = 0, .bodies = 1};
    case Op::ForRange:
      return {.arity = 3, .bodies = 1};
    case Op::Stop:
    case Op::Break:
    case Op::Continue:
      return {.arity = 0};
    case Op::Wait:
    case Op::WaitUntil:
    case Op::Print:
    case Op::VarSet:
    case Op::VarChange:
      return {.arity = 1};
    case Op::True:
    case Op::False:
    case Op::Number:
    case Op::VarGet:
    case Op::Constant:
      return {.arity = 0, .pushes = true};
    case Op::Not:
    case Op::Abs:
    case Op::Neg:
      return {.arity = 1, .pushes = true};
    case Op::And:
    case Op::Or:
    case Op::Eq:
    case Op::Neq:
    case Op::Lt:
    case Op::Lte:
    case Op::Gt:
    case Op::Gte:
    case Op::Add:
    case Op::Sub:
    case Op::Mul:
    case Op::Div:
    case Op::Mod:
      return {.arity = 2, .pushes = true};
    case Op::Ternlog:
      return {.arity = 3, .pushes = true};
    case Op::Peel:
      return dialect == Dialect::Mask ? Shape{.arity = 0} : Shape{};
    default:
      return {};
  }
}

bool is_branch_or_loop(Op op) {
  return op == Op::If || op == Op::IfElse || op == Op::Repeat || is_conditional_loop(op);
}

bool is_conditional_loop(Op op) { return op == Op::While || op == Op::RepeatUntil; }

/// FLOW-5
bool is_refused(Op op) {
  // Neither built-in dialect has an opcode of its own that names a body.
  const auto byte = static_cast<std::uint8_t>(op);
  return (byte >= 0x01 && byte <= 0x1F && !is_branch_or_loop(op)) || op == Op::ProcDef;
}

std::span<const std::uint8_t> references(const Call& call) {
  return std::span(call.immediates).first(shape_of(Dialect::Integer, op_of(call)).bodies);
}

std::span<std::uint8_t> references(Call& call) {
  return std::span(call.immediates).first(shape_of(Dialect::Integer, op_of(call)).bodies);
}

}  // namespace plumbline::oracles::flow
