// Internal. What `run_builtin` does for either engine. Each has a file, with flags of its own.
#pragma once

#include "flow/host/builtin_run.h"

namespace plumbline::flow::internal {

/// `run` is given a dialect and an observer.
template <class Run>
BuiltinOutcome in_dialect(Builtin chosen, Memory& memory, const Trace& trace, Run run) {
  const auto run_in = [&](auto dialect) {
    auto outcome = trace ? run(dialect, Tracer{{}, trace}) : run(dialect, Observer());
    memory = std::move(static_cast<Memory&>(dialect));
    return outcome;
  };
  if (chosen == Builtin::Integer) return run_in(IntegerDialect{std::move(memory)});
  const auto sets = run_in(MaskDialect{std::move(memory)});
  BuiltinOutcome outcome{{}, sets.steps, sets.fault, sets.cause};
  for (const auto& set : sets.stack) outcome.stack.push_back(MaskDialect::to_integer(set));
  return outcome;
}

[[nodiscard]] BuiltinOutcome run_builtin_fast(Builtin dialect, const Program& program,
                                              Memory& memory, const Limits& limits,
                                              const Trace& trace);

}  // namespace plumbline::flow::internal
