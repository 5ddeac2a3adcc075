#include "plumbline/flow/internal/builtin_run.h"

#include "plumbline/flow/engine.h"

namespace plumbline::flow::internal {
namespace {

template <class D>
auto run_as(const Program& program, Memory& memory, const Limits& limits, const Trace& trace) {
  D dialect{std::move(memory)};
  auto outcome = trace ? run(program, dialect, limits, Tracer{{}, trace})  //
                       : run(program, dialect, limits);
  memory = std::move(static_cast<Memory&>(dialect));
  return outcome;
}

}  // namespace

const Vocabulary& vocabulary_of(Builtin dialect) {
  return dialect == Builtin::Integer ? IntegerDialect::vocabulary : MaskDialect::vocabulary;
}

BuiltinOutcome run_builtin(Builtin dialect, const Program& program, Memory& memory,
                           const Limits& limits, const Trace& trace) {
  if (dialect == Builtin::Integer) return run_as<IntegerDialect>(program, memory, limits, trace);
  const auto sets = run_as<MaskDialect>(program, memory, limits, trace);
  BuiltinOutcome outcome{{}, sets.steps, sets.fault, sets.cause};
  for (const auto& set : sets.stack) outcome.stack.push_back(MaskDialect::to_integer(set));
  return outcome;
}

}  // namespace plumbline::flow::internal
