#include "plumbline/flow/check.h"

namespace plumbline::flow {

/// FLOW-10, FLOW-11 and FLOW-27
std::expected<std::size_t, Code> condition_start(std::span<const Call> body, std::size_t loop,
                                                 const Vocabulary& vocabulary) {
  std::size_t debt = 1;
  for (std::size_t at = loop; at-- > 0;) {
    const Word& word = vocabulary[body[at].opcode];
    if (word.bodies > 0) return std::unexpected(Code::UnhandledControlFlow);
    if (!word.arity) return std::unexpected(Code::UncoveredArity);
    if (word.pushes) --debt;
    debt += *word.arity;
    if (debt == 0) return at;
  }
  return std::unexpected(Code::StackUnderflow);
}

}  // namespace plumbline::flow
