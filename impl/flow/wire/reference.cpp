#include "flow/wire/reference.h"

#include "plumbline/flow/check.h"

namespace plumbline::protocol {
namespace {

namespace wire = cases::flow;
using flow::internal::Builtin;

Builtin to_core(wire::Dialect dialect) {
  return dialect == wire::Dialect::Mask ? Builtin::Mask : Builtin::Integer;
}

wire::Fault to_wire(const flow::Fault& fault) {
  return {std::string(name(fault.code)), fault.at.body, fault.at.call, {}};
}

wire::Checked answer(const wire::Check& check) {
  wire::Checked checked;
  const flow::Vocabulary& vocabulary = vocabulary_of(to_core(check.dialect));
  for (const flow::Fault& problem : flow::check(program_of(check.bodies), vocabulary)) {
    checked.problems.push_back(to_wire(problem));
  }
  return checked;
}

wire::Ran answer(flow::internal::Engine engine, const wire::Run& run) {
  wire::Ran ran;
  flow::Memory memory{.constants = run.constants};
  for (const auto& [index, value] : run.variables) memory.variables[index] = value;
  flow::internal::Trace trace;
  if (run.trace) {
    trace = [&](const flow::internal::Event& event) {
      ran.events.push_back({static_cast<wire::Event::Kind>(event.kind), event.at.body,
                            event.at.call, event.passes, event.decision});
    };
  }
  const flow::Limits limits{run.limits.iteration_cap, run.limits.max_depth, run.limits.max_steps,
                            run.limits.max_stack};
  auto outcome =
      run_builtin(engine, to_core(run.dialect), program_of(run.bodies), memory, limits, trace);

  for (std::size_t index = 0; index < memory.variables.size(); ++index) {
    const std::int64_t value = memory.variables[index];
    if (value != 0) ran.variables[static_cast<std::uint8_t>(index)] = value;
  }
  ran.stack = std::move(outcome.stack);
  ran.output = std::move(memory.output);
  ran.steps = outcome.steps;
  if (outcome.fault) ran.error = to_wire(*outcome.fault);
  if (outcome.cause) ran.error->cause = name(*outcome.cause);
  return ran;
}

}  // namespace

flow::Program program_of(const std::vector<wire::Body>& bodies) {
  flow::Program program;
  for (const wire::Body& body : bodies) {
    flow::Body& calls = program.emplace_back();
    for (const wire::Call& call : body) {
      calls.push_back({flow::Opcode{call.opcode}, call.immediates});
    }
  }
  return program;
}

cases::Flow::Answer answer_with(flow::internal::Engine engine,
                                const cases::Flow::Operation& operation) {
  if (const auto* run = std::get_if<wire::Run>(&operation)) return answer(engine, *run);
  return answer(std::get<wire::Check>(operation));
}

}  // namespace plumbline::protocol
