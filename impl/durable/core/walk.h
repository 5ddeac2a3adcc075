// Internal. Runs a durable flow's program, and hands over each step that it comes to.
//
// A runner takes those steps. An amendment and `flow status` only look at them.
#pragma once

#include <functional>
#include <optional>
#include <span>

#include "durable/core/program.h"
#include "durable/core/step_paths.h"
#include "flow/host/durable_vocabulary.h"

namespace plumbline::durable {

/// It refers to the walk, so it lasts only for the call that it is given to.
struct Step {
  enum class Verb : std::uint8_t { Exec, Ensure, Probe, List };

  Verb verb;
  std::string path;
  std::string_view command{};
  /// Empty if it has none.
  std::string_view item{};
  std::span<const std::string> names{};
  std::span<const std::int64_t> values{};

  [[nodiscard]] bool has_an_effect() const { return verb == Verb::Exec || verb == Verb::Ensure; }
  /// Whether the command's text has the variable with this index in it.
  [[nodiscard]] bool mentions(std::size_t variable) const;
};

/// A probe's answer, or a list's. Other steps have none.
struct Answer {
  bool is_yes = false;
  Items items{};
};

/// A refusal ends the walk.
using OnStep = std::function<Result<Answer>(const Step&)>;

/// Ends a walk that has seen enough. Nobody reads it.
[[nodiscard]] inline std::unexpected<Error> enough() { return refuse(Code::Usage, {}); }

/// Gives each finished step of one walk its stored answer (CHECKPOINT-31).
class Replay {
 public:
  /// Nothing if the step is not finished.
  [[nodiscard]] std::optional<Answer> next(const History& history, const Step& step);

 private:
  std::size_t answers_ = 0;
  std::size_t lists_ = 0;
};

/// The integer dialect, with the four calls that run commands.
class Dialect : public flow::IntegerDialect {
 public:
  static constexpr flow::Vocabulary vocabulary = host::durable_vocabulary;

  /// CHECKPOINT-19
  template <flow::Opcode Op>
  Result call(flow::Call call, std::span<const Value> in) {
    if (Op == host::exec_opcode) return command(Step::Verb::Exec, call);
    if (Op == host::probe_opcode) return command(Step::Verb::Probe, call);
    if (Op == host::ensure_opcode) return command(Step::Verb::Ensure, call);
    if (Op == host::list_opcode) return command(Step::Verb::List, call);
    if (Op == flow::Opcode::Print && on_print) on_print(in[0]);
    return IntegerDialect::call<Op>(call, in);
  }

  const flow::Listing& listing;
  const OnStep& on_step;
  const std::function<void(Value)>& on_print;
  StepPaths paths{listing};
  std::optional<plumbline::Error> stop{};

 private:
  Result command(Step::Verb verb, flow::Call call);
};

/// Either engine of FLOW-29. The fast one is slow to compile, so only a host has it.
using Engine = flow::internal::BuiltinOutcome(Dialect&, const flow::Limits&,
                                              const flow::internal::Tracer&);
Engine plain_engine;

struct WalkOptions {
  flow::Limits limits{};
  flow::internal::Trace trace{};
  /// Called at each `print`, so that it can be shown in order with the commands' output.
  std::function<void(std::int64_t)> on_print{};
  Engine* engine = plain_engine;
};

struct Walked : flow::internal::BuiltinOutcome {
  /// If a step was refused, why. The fault then gives the position, and there is no cause.
  std::optional<Error> stop;
  flow::Memory memory;
};

[[nodiscard]] Walked walk(const Program& program, const OnStep& on_step,
                          const WalkOptions& options = {});

}  // namespace plumbline::durable
