#include "flow/host/builtin_run.h"

#include "flow/host/either_dialect.h"
#include "plumbline/flow/plain_engine.h"

namespace plumbline::flow::internal {

const Vocabulary& vocabulary_of(Builtin dialect) {
  return dialect == Builtin::Integer ? IntegerDialect::vocabulary : MaskDialect::vocabulary;
}

BuiltinOutcome run_builtin(Engine engine, Builtin dialect, const Program& program, Memory& memory,
                           const Limits& limits, const Trace& trace) {
  if (engine == Engine::Fast) return run_builtin_fast(dialect, program, memory, limits, trace);
  return in_dialect(dialect, memory, trace, [&](auto& chosen, auto observer) {
    return run_plain(program, chosen, limits, observer);
  });
}

}  // namespace plumbline::flow::internal
