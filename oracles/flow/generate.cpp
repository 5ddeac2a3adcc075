// Mixes the sources of programs into operations, and sets their limits.
#include <array>
#include <cstdint>
#include <utility>

#include "flow/model.h"
#include "flow/mutate.h"
#include "flow/oracle.h"
#include "flow/raw.h"
#include "flow/tree.h"

namespace plumbline::oracles {
namespace flow {
namespace {

using cases::flow::Limits;

Run draw_sensible(Choices& choices) {
  Notes unused;
  switch (choices.up_to(5)) {
    case 3:
      return draw_phrases(choices, Dialect::Integer);
    case 4:
    case 5:
      return draw_phrases(choices, Dialect::Mask);
    default:
      return generate_structured(choices, unused).run;
  }
}

/// Sets a limit to just what the run uses of it, or to one less. A limit drawn blindly would
/// seldom be on the edge, which is where an engine is most likely to be off by one.
void tighten(Run& run, std::uint64_t Limits::* limit, bool one_short) {
  Notes unused;
  const std::uint64_t used = execute(run, unused).used.*limit;
  run.limits.*limit = one_short && used > 0 ? used - 1 : used;
}

/// Several limits at once, so that they compete for the same call (FLOW-17).
void tighten_some(Run& run, Choices& choices) {
  for (const auto limit :
       {&Limits::iteration_cap, &Limits::max_depth, &Limits::max_stack, &Limits::max_steps}) {
    const auto choice = choices.up_to(7);
    if (choice >= 3) tighten(run, limit, choice == 7);
  }
}

/// Sets one limit anywhere below what the run would like, or out of all reach.
void scatter_one(Run& run, Choices& choices) {
  if (choices.one_in(2)) {
    tighten(run, &Limits::max_steps, false);
    run.limits.max_steps = choices.up_to(run.limits.max_steps);
    return;
  }
  const auto limit =
      choices.pick(std::array{&Limits::iteration_cap, &Limits::max_depth, &Limits::max_stack});
  run.limits.*limit =
      choices.pick(std::to_array<std::uint64_t>({0, 1, 2, 1ULL << 32U, UINT64_MAX}));
}

Run draw_program(Choices& choices) {
  // This is drawn first, while there are surely bytes left to draw it from.
  const auto kind = choices.up_to(99);
  if (kind >= 89) {
    Run run = draw_noise(choices, choices.one_in(2) ? Dialect::Mask : Dialect::Integer);
    if (kind >= 95) run.bodies.clear();
    return run;
  }
  Run run = draw_sensible(choices);
  if (kind >= 48) {
    plant_fault(run, choices);
  } else if (kind >= 36) {
    for (auto left = 1 + choices.up_to(2); left > 0; --left) mutate(run, choices);
  } else {
    tighten_some(run, choices);
  }
  return run;
}

cases::Flow::Operation draw_operation(Choices& choices) {
  const bool is_check = choices.one_in(5);
  const bool trace = choices.one_in(2);
  Run run = draw_program(choices);
  if (is_check) {
    // A run stops at its first fault, but a check must put several in order.
    const auto faults = run.bodies.empty() || choices.one_in(2) ? 0 : 1 + choices.up_to(4);
    for (auto left = faults; left > 0; --left) plant_fault(run, choices);
    if (choices.one_in(2)) add_tangle(run, choices);
    return Check{run.dialect, std::move(run.bodies)};
  }

  run.trace = trace;
  switch (choices.up_to(15)) {
    case 14:
      scatter_one(run, choices);
      break;
    case 15:
      tighten_some(run, choices);
      break;
    default:
      break;
  }
  return run;
}

}  // namespace
}  // namespace flow

Case<Flow> Flow::generate(Choices& choices) {
  Case<Flow> operations{flow::draw_operation(choices)};
  // A second operation shows whether anything is kept between runs.
  if (choices.one_in(8)) operations.push_back(flow::draw_operation(choices));
  return operations;
}

}  // namespace plumbline::oracles
