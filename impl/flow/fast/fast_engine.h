// Internal. The fast engine, `flow::run`. It means what ../core/plain_engine.h does.
//
// A program is decoded once into a flat list of instructions, each holding the address of a small
// handler that ends by calling the next one. With the dialect's call inlined and the arities known
// at compile time, that is markedly faster than a switch in a loop. What is left is mostly the
// indirect jumps, so common pairs of handlers are also compiled as one.
//
// An unoptimised build turns none of those calls into jumps. So handlers return to a driver loop
// after a short slice of steps, and nested bodies are kept on the heap, which bounds the native
// stack for any program and any limits.
//
// FLOW-28: it holds 16 bytes a call and 24 a level of nesting, and keeps room for a slice's worth
// more of values and of levels. bench/flow/memory_bench.cpp holds it to those sizes.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "plumbline/flow/check.h"
#include "plumbline/flow/dialect.h"
#include "plumbline/flow/internal/rules.h"

// A pair gains only if its second half is inlined, which in a checked build takes long to compile.
#ifdef NDEBUG
#define PLUMBLINE_FUSIBLE [[gnu::always_inline]]
#else
#define PLUMBLINE_FUSIBLE
#endif

namespace plumbline::flow::internal {

template <Dialect D, class O>
class FastEngine {
 public:
  using Value = typename D::Value;

  FastEngine(D& dialect, O& observer, const Limits& limits)
      : dialect_(dialect), observer_(observer), limits_(limits) {}

  /// FLOW-29
  Outcome<Value, typename D::Error> run(const Program& program) && {
    outcome_.fault = check_size(program);
    if (!outcome_.fault && limits_.max_steps == 0) outcome_.fault = Fault{Code::StepBudget, {}};
    if (outcome_.fault) return std::move(outcome_);

    decode(program);
    outcome_.steps = 1;
    resume_ = code_.data();
    while (resume_ != nullptr) run_slice();
    outcome_.stack.resize(height_);
    return std::move(outcome_);
  }

 private:
  struct Instruction;
  /// What changes at every step travels in arguments, so that it stays in registers.
  using Handler = void (*)(FastEngine&, const Instruction* at, Value* top, std::uint64_t steps);

  struct Instruction {
    Handler handler;
    Call call;
    std::uint32_t span_length;
  };

  /// A body that was entered from the call `from`, and has not ended.
  struct Frame {
    const Instruction* from;
    std::uint64_t passes;  ///< Including the one under way.
    std::uint64_t count;   ///< Of a repeat.
  };

  /// Large values make large native frames, so they get shorter slices.
  static constexpr std::size_t slice = std::clamp<std::size_t>(4096 / sizeof(Value), 1, 512);

  // Decoding.

  static void dispatch(FastEngine& m, const Instruction* at, Value* top, std::uint64_t steps) {
    return at->handler(m, at, top, steps);
  }

  /// A call that the dialect answers goes on with `Next`, which must suit the call after it.
  template <Opcode Op, Handler Next>
  static constexpr Handler handler_for() {
    constexpr Role role = role_of(D::vocabulary[Op]);
    if constexpr (role == Role::Branch) return charged<branch<Op>>;
    if constexpr (role == Role::Repeat) return charged<repeat>;
    if constexpr (role == Role::ConditionalLoop) return conditional_loop<Op>;
    if constexpr (role == Role::Covered) return charged<covered<Op, Next>>;
    if constexpr (role == Role::Uncovered) return charged<uncovered>;
    return charged<refused<Code::UnhandledControlFlow>>;
  }

  /// The handler for any call that comes before `Next`.
  template <Handler Next>
  static Handler before(Opcode first) {
    static constexpr auto table = tabulate<D>([]<Opcode Op>() { return handler_for<Op, Next>(); });
    return table[std::to_underlying(first)];
  }

  /// The handler for `First` together with any call after it.
  template <Opcode First>
  static Handler after(Opcode second) {
    static constexpr auto table =
        tabulate<D>([]<Opcode Op>() { return handler_for<First, handler_for<Op, dispatch>()>(); });
    return table[std::to_underlying(second)];
  }

  /// Joins two calls if the first takes no operand and pushes, or the second is one of `Ends`.
  /// Every pair would take too long to compile. The second keeps its own handler, since a loop or a
  /// slice may start there.
  template <Handler... Ends>
  static void fuse(Instruction& first, const Instruction& second) {
    static constexpr auto sources = tabulate<D>([]<Opcode Op>() -> Handler (*)(Opcode) {
      constexpr Word word = D::vocabulary[Op];
      if constexpr (role_of(word) == Role::Covered && word.arity == 0 && word.pushes) {
        return after<Op>;
      }
      return nullptr;
    });
    const Opcode op = first.call.opcode;
    if (role_of(D::vocabulary[op]) != Role::Covered) return;
    for (const auto& [end, fused] : {std::pair(Ends, before<Ends>(op))...}) {
      if (second.handler == end) first.handler = fused;
    }
    const auto source = sources[std::to_underlying(op)];
    if (source && second.handler == before<dispatch>(second.call.opcode)) {
      first.handler = source(second.call.opcode);
    }
  }

  static Handler handler_for_bad_span(Code code) {
    if (code == Code::StackUnderflow) return charged<refused<Code::StackUnderflow>>;
    if (code == Code::UncoveredArity) return charged<refused<Code::UncoveredArity>>;
    return charged<refused<Code::UnhandledControlFlow>>;
  }

  /// A span never crosses another loop, so finding them all here is linear in the program (FLOW-27
  /// and FLOW-28).
  void decode(const Program& program) {
    std::size_t size = 0;
    for (const Body& body : program) size += body.size() + 1;
    code_.reserve(size);  // So that the addresses taken below stay valid.
    for (const Body& body : program) {
      starts_[bodies_++] = code_.data() + code_.size();
      for (std::size_t i = 0; i < body.size(); ++i) {
        Instruction next{before<dispatch>(body[i].opcode), body[i], 0};
        if (role_of(D::vocabulary[body[i].opcode]) == Role::ConditionalLoop) {
          const auto start = condition_start(body, i, D::vocabulary);
          next.span_length = static_cast<std::uint32_t>(i - start.value_or(i));
          if (!start) next.handler = handler_for_bad_span(start.error());
        }
        code_.push_back(next);
      }
      code_.push_back({bodies_ == 1 ? finish : leave, {}, 0});
    }
    // An observer is far slower than a jump.
    if constexpr (!observed) {
      using enum Opcode;
      for (std::size_t i = 1; i < size; ++i) {
        fuse<leave, handler_for<If, dispatch>(), handler_for<IfElse, dispatch>(),
             handler_for<While, dispatch>(), handler_for<RepeatUntil, dispatch>()>(code_[i - 1],
                                                                                   code_[i]);
      }
    }
  }

  [[nodiscard]] Position position(const Instruction* at) const {
    const auto start = std::upper_bound(starts_.begin(), starts_.begin() + bodies_, at) - 1;
    return {static_cast<std::uint32_t>(start - starts_.begin()),
            static_cast<std::uint32_t>(at - *start)};
  }

  static constexpr bool observed = !std::same_as<std::remove_const_t<O>, Observer>;

  // The driver, and the ways back to it.

  /// Memory grows with the stack and the nesting, and never with the passes (FLOW-28).
  void run_slice() {
    // A step adds at most one value or one frame. With this much room, only the limits are met.
    std::vector<Value>& stack = outcome_.stack;
    const auto room = std::min<std::uint64_t>(height_ + slice, limits_.max_stack);
    if (stack.size() < room) stack.resize(static_cast<std::size_t>(room));
    bottom_ = stack.data();
    ceiling_ = bottom_ + stack.size();
    const auto depth = static_cast<std::size_t>(next_frame_ - frames_.data());
    const auto levels = std::min<std::uint64_t>(depth + slice, limits_.max_depth);
    if (frames_.size() < levels) frames_.resize(static_cast<std::size_t>(levels));
    next_frame_ = frames_.data() + depth;

    const std::uint64_t steps = outcome_.steps;
    slice_end_ = steps + std::min<std::uint64_t>(slice, limits_.max_steps - steps);
    leaves_left_ = slice;
    go(resume_, bottom_ + height_, steps);
  }

  void go(const Instruction* at, Value* top, std::uint64_t steps) {
    at->handler(*this, at, top, steps);
  }

  /// The driver goes on from `at`, or ends the run if that is null.
  void suspend(const Instruction* at, Value* top, std::uint64_t steps) {
    resume_ = at;
    height_ = static_cast<std::size_t>(top - bottom_);
    outcome_.steps = steps;
  }

  /// The code comes last, so that a handler's own arguments stay in their registers.
  [[gnu::noinline, gnu::cold]] void fail(const Instruction* at, Value* top, std::uint64_t steps,
                                         Code code) {
    outcome_.fault = Fault{code, position(at)};
    suspend(nullptr, top, steps);
  }

  [[gnu::noinline, gnu::cold]] void end_slice(const Instruction* at, Value* top,
                                              std::uint64_t steps) {
    suspend(at, top, steps);
    if (steps == limits_.max_steps) fail(at, top, steps, Code::StepBudget);
  }

  // Handlers. Each returns what the next one does, so that an optimiser can make that a jump.

  template <Handler Action>
  PLUMBLINE_FUSIBLE static void charged(FastEngine& m, const Instruction* at, Value* top,
                                        std::uint64_t steps) {
    if (steps >= m.slice_end_) [[unlikely]] {
      return m.end_slice(at, top, steps);
    }
    if constexpr (observed) m.observer_.on_call(m.position(at));
    return Action(m, at, top, steps + 1);
  }

  template <Code Why>
  static void refused(FastEngine& m, const Instruction* at, Value* top, std::uint64_t steps) {
    return m.fail(at, top, steps, Why);
  }

  template <Opcode Op, Handler Next>
  PLUMBLINE_FUSIBLE static void covered(FastEngine& m, const Instruction* at, Value* top,
                                        std::uint64_t steps) {
    constexpr std::uint8_t arity = *D::vocabulary[Op].arity;
    constexpr bool pushes = D::vocabulary[Op].pushes;
    if (arity > 0 && top - m.bottom_ < arity) return m.fail(at, top, steps, Code::StackUnderflow);
    if (arity == 0 && pushes && top == m.ceiling_) return m.fail(at, top, steps, Code::StackLimit);

    Value* rest = top - arity;
    if (auto result = m.dialect_.template call<Op>(at->call, std::span<const Value>(rest, arity))) {
      if constexpr (pushes) *rest++ = std::move(*result);
    } else {
      m.outcome_.cause = std::move(result.error());
      return m.fail(at, top, steps, Code::Dialect);
    }
    return Next(m, at + 1, rest, steps);
  }

  static void uncovered(FastEngine& m, const Instruction* at, Value* top, std::uint64_t steps) {
    std::vector<Value>& stack = m.outcome_.stack;
    stack.resize(static_cast<std::size_t>(top - m.bottom_));
    auto result = m.dialect_.call_uncovered(at->call, stack);
    m.bottom_ = stack.data();
    top = m.bottom_ + stack.size();
    if (!result) {
      m.outcome_.cause = std::move(result.error());
      return m.fail(at, top, steps, Code::Dialect);
    }
    if (stack.size() > m.limits_.max_stack) return m.fail(at, top, steps, Code::StackLimit);
    return m.suspend(at + 1, top, steps);  // The driver makes room on the stack again.
  }

  template <Opcode Op>
  PLUMBLINE_FUSIBLE static void branch(FastEngine& m, const Instruction* at, Value* top,
                                       std::uint64_t steps) {
    if (top == m.bottom_) return m.fail(at, top, steps, Code::StackUnderflow);
    const bool truth = m.dialect_.truth(*--top);
    if constexpr (observed) m.observer_.on_branch(m.position(at), truth);
    // Two calls, so that the processor can guess. An index would make it wait for the condition.
    if (truth) return m.enter(at->call.immediates[0], {at, 0, 0}, top, steps);
    if constexpr (Op == Opcode::If) return m.go(at + 1, top, steps);
    return m.enter(at->call.immediates[1], {at, 0, 0}, top, steps);
  }

  static void repeat(FastEngine& m, const Instruction* at, Value* top, std::uint64_t steps) {
    if (top == m.bottom_) return m.fail(at, top, steps, Code::StackUnderflow);
    auto count = m.dialect_.count(*--top);
    if (!count) {
      m.outcome_.cause = std::move(count.error());
      return m.fail(at, top, steps, Code::Dialect);
    }
    if (*count > m.limits_.iteration_cap) return m.fail(at, top, steps, Code::IterationCap);
    return m.decide(*count > 0, {at, 0, *count}, top, steps);
  }

  /// Reached again after each pass, by way of its span, but charged only the first time.
  template <Opcode Op>
  PLUMBLINE_FUSIBLE static void conditional_loop(FastEngine& m, const Instruction* at, Value* top,
                                                 std::uint64_t steps) {
    if (m.passes_ == 0) return charged<test<Op>>(m, at, top, steps);
    return test<Op>(m, at, top, steps);
  }

  /// The stack cannot be empty here: a good span has just left one value on it.
  template <Opcode Op>
  PLUMBLINE_FUSIBLE static void test(FastEngine& m, const Instruction* at, Value* top,
                                     std::uint64_t steps) {
    const bool another = m.dialect_.truth(*--top) == (Op == Opcode::While);
    return m.decide(another, {at, std::exchange(m.passes_, 0), 0}, top, steps);
  }

  [[gnu::always_inline]] void decide(bool another, Frame loop, Value* top, std::uint64_t steps) {
    if constexpr (observed) observer_.on_test(position(loop.from), loop.passes, another);
    if (!another) return go(loop.from + 1, top, steps);
    if (loop.passes == limits_.iteration_cap) {
      return fail(loop.from, top, steps, Code::IterationCap);
    }
    ++loop.passes;
    return enter(loop.from->call.immediates[0], loop, top, steps);
  }

  [[gnu::always_inline]] void enter(std::uint8_t body, Frame frame, Value* top,
                                    std::uint64_t steps) {
    const Instruction* at = frame.from;
    if (body == 0 || body >= bodies_) return fail(at, top, steps, Code::UnresolvedBody);
    if (next_frame_ == std::to_address(frames_.end())) {
      return fail(at, top, steps, Code::RecursionDepth);
    }
    if (steps == limits_.max_steps) return fail(at, top, steps, Code::StepBudget);
    *next_frame_++ = frame;
    return go(starts_[body], top, steps + 1);
  }

  static void leave(FastEngine& m, const Instruction* at, Value* top, std::uint64_t steps) {
    // Leaving is free, so a million nested bodies could end within one slice of steps.
    if (m.leaves_left_-- == 0) return m.suspend(at, top, steps);
    const Frame frame = *--m.next_frame_;
    if constexpr (observed) m.observer_.on_leave(m.position(frame.from));
    if (frame.passes == 0) {
      const Instruction* next = frame.from + 1;
      return next->handler == leave ? leave(m, next, top, steps) : m.go(next, top, steps);
    }
    if (frame.count > 0) return m.decide(frame.passes < frame.count, frame, top, steps);
    m.passes_ = frame.passes;
    return m.go(frame.from - frame.from->span_length, top, steps);
  }

  static void finish(FastEngine& m, const Instruction* /*at*/, Value* top, std::uint64_t steps) {
    return m.suspend(nullptr, top, steps);
  }

  D& dialect_;
  O& observer_;
  const Limits limits_;

  Value* bottom_ = nullptr;
  Value* ceiling_ = nullptr;
  std::uint64_t slice_end_ = 0;
  std::size_t leaves_left_ = 0;
  /// While a span runs again, the passes that its loop has made. No other loop can come between.
  std::uint64_t passes_ = 0;
  std::vector<Frame> frames_;
  Frame* next_frame_ = nullptr;

  const Instruction* resume_ = nullptr;
  std::size_t height_ = 0;
  Outcome<Value, typename D::Error> outcome_;

  std::vector<Instruction> code_;
  std::uint32_t bodies_ = 0;
  std::array<const Instruction*, max_bodies> starts_{};
};

}  // namespace plumbline::flow::internal

#undef PLUMBLINE_FUSIBLE
