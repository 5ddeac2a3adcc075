#include "flow/raw.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "flow/literal.h"
#include "flow/values.h"

namespace plumbline::oracles::flow {
namespace {

/// One to four empty bodies, with some constants and variables.
Run draw_frame(Choices& choices, Dialect dialect) {
  Run run{.dialect = dialect};
  run.bodies.resize(1 + choices.up_to(3));
  run.limits.iteration_cap = choices.pick(std::to_array<std::uint64_t>({100'000, 64, 8, 8, 3}));
  run.limits.max_steps = generated_steps;
  for (auto left = choices.up_to(2); left > 0; --left) run.constants.push_back(draw_value(choices));
  for (auto left = choices.up_to(3); left > 0; --left) {
    const std::uint8_t variable = draw_variable(choices);
    run.variables[variable] = draw_value(choices);
  }
  return run;
}

class PhraseWriter {
 public:
  PhraseWriter(Choices& choices, Dialect dialect)
      : choices_(choices), run_(draw_frame(choices, dialect)) {}

  Run program() && {
    for (; body_ < run_.bodies.size(); ++body_) {
      const auto phrases = body_ == 0 ? 1 + choices_.up_to(3) : choices_.up_to(2);
      for (auto left = phrases; left > 0; --left) phrase();
    }
    return std::move(run_);
  }

 private:
  void phrase() {
    // The last body has no later one to name, so it seldom branches or loops.
    const bool plain = body_ + 1 == run_.bodies.size() && !choices_.one_in(8);
    switch (choices_.up_to(plain ? 3 : 9)) {
      case 0:
      case 1:
        effect();
        break;
      case 2:
        value(2);
        break;
      case 3:
        stack_effect();
        break;
      case 4:
      case 5:
      case 6:
        value(1);
        control(choices_.pick(std::array{Op::If, Op::IfElse, Op::Repeat}));
        break;
      case 7:
        value(2);
        control(choices_.pick(std::array{Op::While, Op::RepeatUntil}));
        break;
      default:
        countdown();
    }
  }

  void effect() {
    value(2);
    const Op op = choices_.pick(std::array{Op::Print, Op::VarSet});
    emit(op, draw_variable(choices_));
  }

  /// Works on whatever earlier phrases left on the stack.
  void stack_effect() {
    if (choices_.one_in(2)) value(0);
    emit(is_mask() && choices_.one_in(2) ? Op::Clear : Op::Print);
  }

  /// A loop that ends whatever its body is, because its span does the counting.
  void countdown() {
    const auto counter = static_cast<std::uint8_t>(10 + body_);
    emit(Op::Number, draw_small(choices_, is_mask() ? 31 : 4));
    emit(Op::VarSet, counter);
    emit(Op::VarGet, counter);
    if (is_mask()) {
      emit(Op::Peel, counter);
    } else {
      emit_literal(-1);
      emit(Op::VarChange, counter);
    }
    control(Op::While);
  }

  void value(std::size_t height) {
    if (height > 0 && choices_.one_in(2)) {
      constexpr std::array for_masks{Op::And, Op::Or, Op::Not, Op::Ternlog};
      constexpr std::array for_integers{Op::Add, Op::Sub, Op::Mul, Op::Lt, Op::Not, Op::Ternlog};
      const Op op = is_mask() ? choices_.pick(for_masks) : choices_.pick(for_integers);
      for (auto left = *shape_of(run_.dialect, op).arity; left > 0; --left) value(height - 1);
      emit(op, choices_.byte());
    } else if (choices_.one_in(2)) {
      const Op op = choices_.pick(std::array{Op::VarGet, Op::VarGet, Op::True, Op::False});
      emit(op, draw_variable(choices_));
    } else {
      emit_literal(draw_value(choices_));
    }
  }

  void control(Op op) {
    const std::uint8_t first = reference();
    emit(op, first, op == Op::IfElse ? reference() : 0);
  }

  /// Usually a later body, since those can make no cycle.
  std::uint8_t reference() {
    const std::size_t later = run_.bodies.size() - body_ - 1;
    if (later == 0 || choices_.one_in(8)) return draw_small(choices_, 4);
    return static_cast<std::uint8_t>(body_ + 1 + choices_.up_to(later - 1));
  }

  void emit(Op op, std::uint8_t first = 0, std::uint8_t second = 0) {
    run_.bodies[body_].push_back(make_call(op, first, second));
  }

  void emit_literal(std::int64_t pushed) {
    run_.bodies[body_].push_back(literal(pushed, run_.constants));
  }

  [[nodiscard]] bool is_mask() const { return run_.dialect == Dialect::Mask; }

  Choices& choices_;
  Run run_;
  std::size_t body_ = 0;
};

}  // namespace

Call draw_call(Choices& choices) {
  constexpr std::array pushers{Op::Number, Op::True, Op::False, Op::VarGet, Op::Constant};
  constexpr std::array controls{Op::If, Op::IfElse, Op::Repeat, Op::While, Op::RepeatUntil};
  constexpr std::array operators{Op::Add, Op::Sub, Op::Mul, Op::Div, Op::Mod,    Op::Neg,
                                 Op::Abs, Op::Eq,  Op::Neq, Op::Lt,  Op::Lte,    Op::Gt,
                                 Op::Gte, Op::And, Op::Or,  Op::Not, Op::Ternlog};
  constexpr std::array effects{Op::Print, Op::VarSet, Op::VarChange, Op::Peel, Op::Clear};

  Call call;
  switch (choices.up_to(9)) {
    case 4:
    case 5:
      call = make_call(choices.pick(controls));
      break;
    case 6:
      call = make_call(choices.pick(operators));
      break;
    case 7:
      call = make_call(choices.pick(effects));
      break;
    case 8:
      call.opcode = draw_small(choices, 0x0F);
      break;
    case 9:
      call.opcode = choices.byte();
      break;
    default:
      call = make_call(choices.pick(pushers));
  }
  if (choices.one_in(8)) {
    for (std::uint8_t& immediate : call.immediates) immediate = choices.byte();
  } else {
    call.immediates[0] = draw_small(choices, 3);
    if (op_of(call) == Op::IfElse) call.immediates[1] = draw_small(choices, 3);
  }
  return call;
}

Run draw_noise(Choices& choices, Dialect dialect) {
  Run run = draw_frame(choices, dialect);
  for (Body& body : run.bodies) {
    for (auto left = choices.up_to(8); left > 0; --left) body.push_back(draw_call(choices));
  }
  return run;
}

Run draw_phrases(Choices& choices, Dialect dialect) {
  return PhraseWriter(choices, dialect).program();
}

}  // namespace plumbline::oracles::flow
