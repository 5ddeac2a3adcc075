// Internal. The reference engine: spec/flow.md, "Running", a rule at a time.
//
// What remains to be done is a list of tasks, and never the native stack, so any depth is safe.
// Each function names its rules, checks in the order of FLOW-17, and may add more tasks. The last
// task added is the first done, and none is done after a refusal.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "plumbline/flow/check.h"
#include "plumbline/flow/dialect.h"
#include "rules.h"

namespace plumbline::flow::internal {

template <Dialect D, class O>
class PlainEngine {
 public:
  PlainEngine(const Program& program, D& dialect, O& observer, const Limits& limits)
      : program_(program), dialect_(dialect), observer_(observer), limits_(limits) {}

  /// FLOW-4: enters body 0. FLOW-17: stops at the first error, which is at its task's call.
  /// FLOW-29: this is the engine that the fast one must match.
  Outcome<typename D::Value, typename D::Error> run() && {
    outcome_.fault = check_size(program_);
    if (!outcome_.fault) tasks_.push_back({&PlainEngine::start, {}});
    while (!tasks_.empty() && !outcome_.fault) {
      const Task task = tasks_.back();
      tasks_.pop_back();
      if (const Refusal code = (this->*task.rule)(task)) outcome_.fault = Fault{*code, task.at};
    }
    return std::move(outcome_);
  }

 private:
  using Refusal = std::optional<Code>;
  static constexpr std::size_t first_body = 0;
  static constexpr std::size_t second_body = 1;

  struct Task {
    Refusal (PlainEngine::*rule)(const Task&);
    Position at;
    std::uint64_t passes = 0;  ///< That the loop at `at` has made.
    std::uint64_t count = 0;   ///< Of calls left to run, a repeat's passes, or a span's calls.
  };

  /// FLOW-4. FLOW-15: the entry costs a step.
  Refusal start(const Task& /*task*/) {
    schedule(0, 0, program_[0].size());
    return charge();
  }

  /// FLOW-4: the next `count` calls of a body run in order.
  /// FLOW-18: the observer hears of each once it is charged.
  Refusal next_call(const Task& task) {
    const Position at = task.at;
    schedule(at.body, at.call + 1, task.count - 1);
    if (const Refusal spent = charge()) return spent;
    observer_.on_call(at);
    const Role role = role_of(D::vocabulary[call_at(at).opcode]);
    if (role == Role::Covered) return covered(call_at(at));
    if (role == Role::Uncovered) return uncovered(call_at(at));
    if (role == Role::Branch) return branch(at);
    if (role == Role::Repeat) return repeat(at);
    if (role == Role::ConditionalLoop) return conditional_loop(at);
    return Code::UnhandledControlFlow;  // FLOW-5
  }

  /// FLOW-6: the dialect gets its operands. FLOW-16: its result must have room.
  Refusal covered(Call call) {
    const Word& word = D::vocabulary[call.opcode];
    auto& stack = outcome_.stack;
    if (stack.size() < *word.arity) return Code::StackUnderflow;
    const std::size_t rest = stack.size() - *word.arity;
    if (word.pushes && rest == limits_.max_stack) return Code::StackLimit;
    auto result = call_covered(dialect_, call, std::span(stack).subspan(rest));
    if (!result) return blame(std::move(result.error()));
    stack.resize(rest);
    if (word.pushes) stack.push_back(std::move(*result));
    return {};
  }

  /// FLOW-6: the dialect gets the whole stack. FLOW-16: the limit is checked afterwards.
  Refusal uncovered(Call call) {
    auto result = dialect_.call_uncovered(call, outcome_.stack);
    if (!result) return blame(std::move(result.error()));
    if (outcome_.stack.size() > limits_.max_stack) return Code::StackLimit;
    return {};
  }

  /// FLOW-7
  Refusal branch(Position at) {
    if (outcome_.stack.empty()) return Code::StackUnderflow;
    const bool truth = dialect_.truth(pop());
    observer_.on_branch(at, truth);
    if (truth) return enter(at, first_body);
    return call_at(at).opcode == Opcode::IfElse ? enter(at, second_body) : Refusal();
  }

  /// FLOW-14: the count is taken once, and held to the cap before any pass.
  Refusal repeat(Position at) {
    if (outcome_.stack.empty()) return Code::StackUnderflow;
    auto count = dialect_.count(pop());
    if (!count) return blame(std::move(count.error()));
    if (*count > limits_.iteration_cap) return Code::IterationCap;
    return repeat_test({&PlainEngine::repeat_test, at, 0, *count});
  }

  /// FLOW-14: one pass, or the end.
  Refusal repeat_test(const Task& loop) {
    observer_.on_test(loop.at, loop.passes, loop.passes < loop.count);
    if (loop.passes == loop.count) return {};
    tasks_.push_back({loop.rule, loop.at, loop.passes + 1, loop.count});
    return enter(loop.at, first_body);
  }

  /// FLOW-10 and FLOW-11: the span is found, or refused, before the first test.
  Refusal conditional_loop(Position at) {
    const auto first = condition_start(program_[at.body], at.call, D::vocabulary);
    if (!first) return first.error();
    return conditional_test({&PlainEngine::conditional_test, at, 0, at.call - *first});
  }

  /// FLOW-12: a pass is the body, the span again, and the next test. A good span leaves the value
  /// to pop. FLOW-13: only a test that wants a pass can meet the cap.
  Refusal conditional_test(const Task& loop) {
    const bool wants_pass = dialect_.truth(pop()) == (call_at(loop.at).opcode == Opcode::While);
    observer_.on_test(loop.at, loop.passes, wants_pass);
    if (!wants_pass) return {};
    if (loop.passes == limits_.iteration_cap) return Code::IterationCap;
    tasks_.push_back({loop.rule, loop.at, loop.passes + 1, loop.count});
    schedule(loop.at.body, loop.at.call - static_cast<std::uint32_t>(loop.count), loop.count);
    return enter(loop.at, first_body);
  }

  /// FLOW-8: a reference is checked when it is followed. FLOW-9: so is the depth.
  Refusal enter(Position from, std::size_t immediate) {
    const std::uint8_t body = call_at(from).immediates[immediate];
    if (body == 0 || body >= program_.size()) return Code::UnresolvedBody;
    if (depth_ == limits_.max_depth) return Code::RecursionDepth;
    ++depth_;
    tasks_.push_back({&PlainEngine::leave, from});
    schedule(body, 0, program_[body].size());
    return charge();
  }

  /// FLOW-18: the observer hears of it, as of each call, branch and test above.
  Refusal leave(const Task& task) {
    --depth_;
    observer_.on_leave(task.at);
    return {};
  }

  /// FLOW-15: one step, for a call or an entry.
  Refusal charge() {
    if (outcome_.steps == limits_.max_steps) return Code::StepBudget;
    ++outcome_.steps;
    return {};
  }

  void schedule(std::uint32_t body, std::uint32_t first, std::uint64_t count) {
    if (count > 0) tasks_.push_back({&PlainEngine::next_call, {body, first}, 0, count});
  }

  Code blame(typename D::Error cause) {
    outcome_.cause = std::move(cause);
    return Code::Dialect;
  }

  typename D::Value pop() {
    auto top = std::move(outcome_.stack.back());
    outcome_.stack.pop_back();
    return top;
  }

  [[nodiscard]] Call call_at(Position at) const { return program_[at.body][at.call]; }

  const Program& program_;
  D& dialect_;
  O& observer_;
  const Limits limits_;
  std::vector<Task> tasks_;
  std::uint64_t depth_ = 0;
  Outcome<typename D::Value, typename D::Error> outcome_;
};

}  // namespace plumbline::flow::internal
