#include "prover/operations.h"

namespace plumbline::prover {
namespace {

using llvm::Instruction;

Term wrapping(unsigned opcode, const Term& a, const Term& b) {
  if (opcode == Instruction::Add) return a + b;
  return opcode == Instruction::Sub ? a - b : a * b;
}

Term arithmetic(Path& path, const Instruction& operation, const Term& a, const Term& b) {
  for (const bool is_signed : {true, false}) {
    if (is_signed ? operation.hasNoSignedWrap() : operation.hasNoUnsignedWrap()) {
      path.require(fits_in_half(exactly(operation.getOpcode(), a, b, is_signed), is_signed),
                   "arithmetic overflows");
    }
  }
  return wrapping(operation.getOpcode(), a, b);
}

/// By magnitudes, with a path for each sign. The solver cannot tell in any useful time that two
/// dividers of 64 bits agree, but sees at once that they are the same term.
Term division(Path& path, const Instruction& operation, const Term& a, const Term& b) {
  const unsigned opcode = operation.getOpcode();
  const bool is_signed = opcode == Instruction::SDiv || opcode == Instruction::SRem;
  path.require(b != 0, "a division is by zero");
  if (is_signed) {
    const Term smallest = z3::shl(path.number(1, width(a)), path.number(width(a) - 1, width(a)));
    path.require(a != smallest || b != -1, "the smallest integer is divided by -1");
  }
  const bool a_is_negative = is_signed && path.decide(a < 0);
  const bool b_is_negative = is_signed && path.decide(b < 0);
  const Term dividend = a_is_negative ? -a : a;
  const Term divisor = b_is_negative ? -b : b;
  const Term remainder = z3::urem(dividend, divisor);
  if (opcode == Instruction::SRem || opcode == Instruction::URem) {
    return a_is_negative ? -remainder : remainder;
  }
  if (operation.isExact()) path.require(remainder == 0, "an exact division has a remainder");
  const Term quotient = z3::udiv(dividend, divisor);
  return a_is_negative == b_is_negative ? quotient : -quotient;
}

Term bitwise(Path& path, const Instruction& operation, const Term& a, const Term& b) {
  if (operation.hasPoisonGeneratingFlags()) throw Undecided("an instruction's flag is not known");
  if (operation.isShift()) {
    path.require(z3::ult(b, path.number(width(a), width(a))), "a shift is by too many bits");
  }
  // clang-format off
  switch (operation.getOpcode()) {
    case Instruction::Shl: return z3::shl(a, b);
    case Instruction::LShr: return z3::lshr(a, b);
    case Instruction::AShr: return z3::ashr(a, b);
    case Instruction::And: return a & b;
    case Instruction::Or: return a | b;
    case Instruction::Xor: return a ^ b;
    default: throw Undecided("an instruction is not known");
  }
  // clang-format on
}

}  // namespace

Term as_bit(const Term& condition) {
  return z3::ite(condition, condition.ctx().bv_val(1, 1), condition.ctx().bv_val(0, 1));
}

Term calculate(Path& path, const llvm::BinaryOperator& operation, const Term& a, const Term& b) {
  const unsigned opcode = operation.getOpcode();
  if (opcode == Instruction::Add || opcode == Instruction::Sub || opcode == Instruction::Mul) {
    return arithmetic(path, operation, a, b);
  }
  return operation.isIntDivRem() ? division(path, operation, a, b) : bitwise(path, operation, a, b);
}

Term compare(llvm::CmpInst::Predicate predicate, const Term& a, const Term& b) {
  using llvm::CmpInst;
  // Z3's operators are the signed ones.
  // clang-format off
  switch (predicate) {
    case CmpInst::ICMP_EQ: return a == b;
    case CmpInst::ICMP_NE: return a != b;
    case CmpInst::ICMP_SLT: return a < b;
    case CmpInst::ICMP_SLE: return a <= b;
    case CmpInst::ICMP_SGT: return a > b;
    case CmpInst::ICMP_SGE: return a >= b;
    case CmpInst::ICMP_ULT: return z3::ult(a, b);
    case CmpInst::ICMP_ULE: return z3::ule(a, b);
    case CmpInst::ICMP_UGT: return z3::ugt(a, b);
    case CmpInst::ICMP_UGE: return z3::uge(a, b);
    default: throw Undecided("a comparison is not known");
  }
  // clang-format on
}

Term exactly(unsigned opcode, const Term& a, const Term& b, bool is_signed) {
  return wrapping(opcode, resize(a, 2 * width(a), is_signed), resize(b, 2 * width(b), is_signed));
}

Term fits_in_half(const Term& exact, bool is_signed) {
  return resize(slice(exact, 0, width(exact) / 2), width(exact), is_signed) == exact;
}

}  // namespace plumbline::prover
