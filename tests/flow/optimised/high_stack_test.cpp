// An uncovered call is handed the whole stack, however high.
#include "flow/host/builtin_run.h"
#include "support/test.h"

namespace plumbline::flow::high_stack {
namespace {

TEST(HighStack, IsLeftWholeByAnUncoveredCallThatFails) {
  covers("FLOW-6", "FLOW-29");
  using internal::Engine;
  constexpr Opcode undefined{0xF0};
  constexpr std::size_t height = 0x01'01'03;
  const Program program{{{Opcode::Number, {3, 1, 1}}, {Opcode::Repeat, {1}}, {undefined}},
                        {{Opcode::Number, {7}}}};
  for (const Engine engine : {Engine::Fast, Engine::Plain}) {
    Memory memory;
    const auto outcome =
        run_builtin(engine, internal::Builtin::Integer, program, memory, {.max_stack = height});
    EXPECT_TRUE(outcome.cause == Cause::Unsupported);
    EXPECT_TRUE(outcome.stack == std::vector<std::int64_t>(height, 7)) << outcome.stack.size();
  }
}

}  // namespace
}  // namespace plumbline::flow::high_stack
