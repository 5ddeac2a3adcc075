#include "flow/host/either_dialect.h"
#include "plumbline/flow/engine.h"

namespace plumbline::flow::internal {

BuiltinOutcome run_builtin_fast(Builtin dialect, const Program& program, Memory& memory,
                                const Limits& limits, const Trace& trace) {
  return in_dialect(dialect, memory, trace, [&](auto& chosen, auto observer) {
    return run(program, chosen, limits, observer);
  });
}

}  // namespace plumbline::flow::internal
