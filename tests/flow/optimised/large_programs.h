// Builds large programs quickly, and holds both engines to the model on them.
#pragma once

#include "flow/oracle.h"
#include "flow/vocabulary.h"
#include "flow/wire/reference.h"
#include "support/large.h"

namespace plumbline::large_engine {

using namespace cases::flow;
using oracles::flow::Op;
using enum oracles::flow::Op;
/// Inside a test, `Run` names a function of GoogleTest's.
using RunCase = Run;
using support::for_large_sizes;

inline constexpr Limits roomy{1U << 20U, 1U << 20U, 1U << 22U, 1U << 20U};

inline Body op(Op opcode, std::uint64_t index = 0) {
  const auto byte = [&](unsigned shift) { return static_cast<std::uint8_t>(index >> shift); };
  return {oracles::flow::make_call(opcode, byte(0), byte(8), byte(16))};
}

inline Body operator+(Body left, const Body& right) {
  left.insert(left.end(), right.begin(), right.end());
  return left;
}

/// It doubles, since tests are not optimised.
inline Body operator*(std::uint64_t count, const Body& unit) {
  if (count == 0) return {};
  const Body half = count / 2 * unit;
  return count % 2 == 0 ? half + half : half + half + unit;
}

inline Body show(std::uint64_t number) { return op(Number, number) + op(Print); }
inline Body set(std::uint64_t number) { return op(Number, number) + op(VarSet); }
inline Body count_down() { return op(VarGet) + op(Number, 1) + op(Sub) + op(VarSet); }

/// Exactly `size` calls, at least two, that leave the stack alone and whose order shows.
inline Body filler(LargeCase& sample, std::uint64_t size) {
  Body tile;
  for (int i = 0; i < 5; ++i) {
    tile = tile + op(VarGet, 1) + op(Number, sample.choices.byte()) +
           op(sample.choices.pick(std::array{Add, Sub, Mul})) + op(Number, 1'009) + op(Mod) +
           op(VarSet, 1) + op(VarGet, 1) + op(sample.choices.one_in(2) ? Print : VarChange, 2);
  }
  const Body body = (size - 2) / tile.size() * tile + size % 2 * (op(True) + op(Neg) + op(Print));
  return body + (size - body.size()) / 2 * show(7);
}

/// Gathers what the cases of one size object to.
struct Trial {
  std::string said;

  Answer answer(const Operation& operation) {
    said +=
        support::disagreement<oracles::Flow, protocol::PlainFlow, protocol::FastFlow>({operation});
    return protocol::FastFlow::apply(operation);
  }
  Ran run(const Run& run) { return std::get<Ran>(answer(run)); }
  Ran run(const std::vector<Body>& bodies, const Limits& limits = roomy) {
    return run({.bodies = bodies, .limits = limits});
  }
  std::vector<Fault> check(const std::vector<Body>& bodies) {
    return std::get<Checked>(answer(Check{.bodies = bodies})).problems;
  }
};

inline void agree_at(const support::Dimension& dimension,
                     const std::function<void(LargeCase&, Trial&)>& cases) {
  for_large_sizes(dimension, [&](LargeCase& sample) {
    Trial trial;
    cases(sample, trial);
    return trial.said;
  });
}

inline Limits with(std::uint64_t Limits::* limit, std::uint64_t value) {
  Limits limits = roomy;
  limits.*limit = value;
  return limits;
}

}  // namespace plumbline::large_engine
