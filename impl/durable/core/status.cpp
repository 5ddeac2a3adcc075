#include "durable/core/status.h"

#include <algorithm>

namespace plumbline::durable {
namespace {

/// Of the engine's steps. It is enough for the longest list, and takes under a second.
constexpr std::uint64_t furthest_look = 5'000'000;

Outlook::Next describe(const Step& step) {
  Outlook::Next next{step.path, std::string(step.command), std::string(step.item), {}};
  for (const bool is_mentioned : {true, false}) {
    for (std::size_t i = 0; i < step.names.size(); ++i) {
      if (is_mentioned ? step.mentions(i) : step.values[i] != 0) {
        next.variables.emplace_back(step.names[i], step.values[i]);
      }
    }
    if (!next.variables.empty()) break;
  }
  return next;
}

/// How many of the engine's steps a runner has taken, up to the last that it stored.
std::uint64_t steps_behind(const History& history, const Program& program,
                           const flow::Limits& limits) {
  std::uint64_t left = history.progress();
  if (left == 0) return 0;
  Replay replay;
  const auto on_step = [&](const Step& step) -> Result<Answer> {
    if (step.has_an_effect() && !history.completed_by_a_runner(step.path)) return {};
    const auto answer = replay.next(history, step);
    return answer && --left > 0 ? Result<Answer>(*answer) : enough();
  };
  return walk(program, on_step, {limits}).steps;
}

}  // namespace

/// CHECKPOINT-33
Outlook look_ahead(const History& history, Look look) {
  const auto program = Program::of(history);
  const auto start = Start::of(history);
  if (!program || !start) return {history.steps().size()};
  flow::Limits limits = start->limits;
  // A run that has finished is known to end.
  if (!is_finished(history)) {
    limits.max_steps =
        std::min(limits.max_steps, steps_behind(history, *program, limits) + furthest_look);
  }
  Outlook outlook;
  std::uint64_t all = 0;
  Replay replay;
  const auto on_step = [&](const Step& step) -> Result<Answer> {
    const auto answer = replay.next(history, step);
    if (step.has_an_effect()) ++all;
    if (step.has_an_effect() && answer) ++outlook.done;
    if (answer) return *answer;
    if (!outlook.next) outlook.next = describe(step);
    return step.has_an_effect() && look == Look::ToTheEnd ? Result<Answer>() : enough();
  };
  if (!walk(*program, on_step, {limits}).fault) outlook.total = all;
  return outlook;
}

std::string_view name(State state) {
  if (state == State::Running) return "running";
  return state == State::Finished ? "finished" : "stopped";
}

/// CHECKPOINT-33
std::optional<State> state_of(const History& history, bool is_busy) {
  if (!history.own.flow) return std::nullopt;
  if (is_busy) return State::Running;
  return is_finished(history) ? State::Finished : State::Stopped;
}

/// CHECKPOINT-26: what a live command has not done, it may yet do. CHECKPOINT-33: no run will come
/// to an `ensure` that was amended away.
const Effect* to_reconcile(const History& history, State state) {
  return state == State::Running ? nullptr : history.first_unknown(state == State::Finished);
}

}  // namespace plumbline::durable
