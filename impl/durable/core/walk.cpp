#include "durable/core/walk.h"

#include <algorithm>

#include "flow/host/commands_in_listing.h"
#include "plumbline/flow/plain_engine.h"

namespace plumbline::durable {

bool Step::mentions(std::size_t variable) const {
  return std::ranges::count(host::variables_in(command), names[variable]) > 0;
}

/// CHECKPOINT-22 and CHECKPOINT-31
std::optional<Answer> Replay::next(const History& history, const Step& step) {
  if (step.verb == Step::Verb::Probe) {
    if (answers_ >= history.answers()) return std::nullopt;
    return Answer{history.answer(answers_++)};
  }
  if (step.verb == Step::Verb::List) {
    if (lists_ >= history.lists().size()) return std::nullopt;
    return Answer{.items = history.lists()[lists_++]};
  }
  if (history.completed(step.path)) return Answer{};
  const Effect* effect = history.effect(step.path);
  if (effect && effect->kind == Effect::Kind::Applied) return Answer{};
  return std::nullopt;
}

/// CHECKPOINT-19, CHECKPOINT-21 and CHECKPOINT-35
Dialect::Result Dialect::command(Step::Verb verb, flow::Call call) {
  const auto text = host::command_of(listing, call);
  if (!text) return std::unexpected(flow::Cause::Unsupported);
  const auto answer =
      on_step({verb, paths.current(), *text, paths.item(), listing.variables, variables});
  if (!answer) {
    // Any cause stops the engine. The real reason is kept here.
    stop = answer.error();
    return std::unexpected(flow::Cause::Unsupported);
  }
  if (verb != Step::Verb::List) return answer->is_yes ? 1 : 0;
  paths.follow(answer->items);
  return std::ssize(*answer->items);
}

flow::internal::BuiltinOutcome plain_engine(Dialect& dialect, const flow::Limits& limits,
                                            const flow::internal::Tracer& tracer) {
  return flow::run_plain(dialect.listing.program, dialect, limits, tracer);
}

/// CHECKPOINT-22
Walked walk(const Program& program, const OnStep& on_step, const WalkOptions& options) {
  Dialect dialect{{program.start}, program.listing, on_step, options.on_print};
  const flow::internal::Trace trace = [&](const flow::internal::Event& event) {
    dialect.paths.follow(event);
    if (options.trace) options.trace(event);
  };
  Walked walked{options.engine(dialect, options.limits, {{}, trace}), dialect.stop, {}};
  if (dialect.stop) {
    walked.fault->code = dialect.stop->code;
    walked.cause.reset();
  }
  walked.memory = std::move(static_cast<flow::Memory&>(dialect));
  return walked;
}

}  // namespace plumbline::durable
