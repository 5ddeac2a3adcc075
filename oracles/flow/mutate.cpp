#include "flow/mutate.h"

#include <array>
#include <cstddef>
#include <cstdint>

#include "flow/literal.h"
#include "flow/raw.h"
#include "flow/values.h"

namespace plumbline::oracles::flow {
namespace {

/// The entry half the time, since the other bodies may never run.
Body& draw_body(Run& run, Choices& choices) {
  return run.bodies[choices.one_in(2) ? choices.up_to(run.bodies.size() - 1) : 0];
}

Body::iterator draw_place(Body& body, std::size_t last, Choices& choices) {
  return body.begin() + static_cast<std::ptrdiff_t>(choices.up_to(last));
}

std::uint8_t next_body(const Run& run) { return static_cast<std::uint8_t>(run.bodies.size()); }

Call draw_control(Choices& choices, std::uint8_t target) {
  return make_call(choices.pick(std::array{Op::If, Op::IfElse, Op::Repeat, Op::While}), target,
                   target);
}

Call draw_loop(Choices& choices) {
  return make_call(choices.pick(std::array{Op::While, Op::RepeatUntil}), 1);
}

Body refused_call(Choices& choices) {
  const Op op = choices.one_in(6) ? Op::ProcDef : static_cast<Op>(6 + draw_small(choices, 25));
  return {make_call(op, draw_small(choices, 3))};
}

Body bad_reference(const Run& run, Choices& choices) {
  const std::uint8_t target = choices.pick(std::to_array<std::uint8_t>({0, next_body(run), 255}));
  return {make_call(choices.one_in(3) ? Op::False : Op::True), draw_control(choices, target)};
}

/// Adds a ring of new bodies, each entering the next, and returns the calls that enter it.
Body cycle(Run& run, Choices& choices) {
  const std::uint8_t first = next_body(run);
  for (auto left = 1 + choices.up_to(2); left > 0; --left) {
    const auto target = static_cast<std::uint8_t>(left == 1 ? first : next_body(run) + 1);
    run.bodies.push_back({make_call(Op::Number, 1), draw_control(choices, target)});
  }
  return {make_call(Op::True), make_call(Op::If, first)};
}

Body branch_in_a_span(Choices& choices) {
  return {make_call(Op::True), make_call(Op::False), make_call(Op::If), draw_loop(choices)};
}

/// A run gets past no uncovered call but `clear`, so this is its only way to `UncoveredArity`.
Body clear_in_a_span(Choices& choices) {
  if (choices.one_in(2)) return {make_call(Op::Clear), draw_loop(choices)};
  return {make_call(Op::Clear), make_call(Op::True), make_call(Op::Print), draw_loop(choices)};
}

Body division_by_zero(Run& run, Choices& choices) {
  return {literal(draw_value(choices), run.constants), make_call(Op::Number, 0),
          make_call(choices.pick(std::array{Op::Div, Op::Mod}))};
}

Body arithmetic_at_an_edge(Run& run, Choices& choices) {
  const Call edge = literal(choices.one_in(3) ? INT64_MAX : INT64_MIN, run.constants);
  const Call other = literal(choices.one_in(2) ? draw_extreme(choices) : -1, run.constants);
  const Op op = choices.pick(
      std::array{Op::Add, Op::Sub, Op::Mul, Op::Div, Op::Mod, Op::Neg, Op::Abs, Op::VarChange});
  if (op == Op::VarChange) return {edge, make_call(Op::VarSet), other, make_call(op)};
  if (op == Op::Neg || op == Op::Abs) return {edge, make_call(op)};
  return {edge, other, make_call(op)};
}

Body unsupported_call(const Run& run, Choices& choices) {
  const auto past_the_end = static_cast<std::uint8_t>(run.constants.size());
  if (choices.one_in(3)) return {make_call(Op::Constant, past_the_end)};
  // Each is unknown to one dialect or both: add, eq, peel, clear, and three that have no name.
  const auto opcode =
      choices.pick(std::to_array<std::uint8_t>({0x40, 0x30, 0x91, 0x92, 0x00, 0x44, 0xFF}));
  return {make_call(Op::True), make_call(Op::True), Call{.opcode = opcode}};
}

Body draw_fault(Run& run, Choices& choices) {
  switch (choices.up_to(13)) {
    case 0:
      return refused_call(choices);
    case 1:
      return bad_reference(run, choices);
    case 2:
    case 3:
      return cycle(run, choices);
    case 4:
      return branch_in_a_span(choices);
    case 5:
    case 6:
      return unsupported_call(run, choices);
    default:
      break;
  }
  if (run.dialect == Dialect::Mask) return clear_in_a_span(choices);
  return choices.one_in(3) ? division_by_zero(run, choices) : arithmetic_at_an_edge(run, choices);
}

}  // namespace

void mutate(Run& run, Choices& choices) {
  Body& body = draw_body(run, choices);
  if (body.empty() || choices.one_in(4)) {
    const Call call = draw_call(choices);
    body.insert(draw_place(body, body.size(), choices), call);
    return;
  }
  const auto place = draw_place(body, body.size() - 1, choices);
  switch (choices.up_to(3)) {
    case 0:
      body.erase(place);
      break;
    case 1:
      *place = draw_call(choices);
      break;
    case 2:
      place->immediates[0] = draw_small(choices, next_body(run));
      break;
    default:
      // Most calls must ignore these two.
      place->immediates[1] = choices.byte();
      place->immediates[2] = choices.byte();
  }
}

void add_tangle(Run& run, Choices& choices) {
  const std::uint8_t first = next_body(run);
  const auto any = [&] { return static_cast<std::uint8_t>(first + choices.up_to(3)); };
  for (int added = 0; added < 4; ++added) {
    Body& body = run.bodies.emplace_back();
    for (auto left = choices.up_to(3); left > 0; --left) {
      body.push_back(draw_control(choices, any()));
      body.back().immediates[1] = any();
    }
  }
}

void plant_fault(Run& run, Choices& choices) {
  const Body fault = draw_fault(run, choices);
  Body& body = draw_body(run, choices);
  body.insert(draw_place(body, body.size(), choices), fault.begin(), fault.end());
}

}  // namespace plumbline::oracles::flow
