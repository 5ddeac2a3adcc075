// The IR's integer operations. What the IR calls poison refutes the harness at once, since in code
// that no pass has changed it comes only from what C++ leaves undefined.
#pragma once

#include <llvm/IR/InstrTypes.h>

#include "prover/path.h"

namespace plumbline::prover {

[[nodiscard]] Term as_bit(const Term& condition);

[[nodiscard]] Term calculate(Path& path, const llvm::BinaryOperator& operation, const Term& a,
                             const Term& b);
[[nodiscard]] Term compare(llvm::CmpInst::Predicate predicate, const Term& a, const Term& b);

/// The exact sum, difference or product, in twice the bits.
[[nodiscard]] Term exactly(unsigned opcode, const Term& a, const Term& b, bool is_signed);
/// The condition that its lower half is the same number.
[[nodiscard]] Term fits_in_half(const Term& exact, bool is_signed);

}  // namespace plumbline::prover
