// Internal. Runs a durable flow's program, and hands over each command that it comes to.
//
// The journal runs those commands. A rehearsal only looks at them.
#pragma once

#include <functional>
#include <optional>
#include <span>

#include "durable/host/stored_flow.h"
#include "flow/host/builtin_run.h"
#include "flow/host/durable_vocabulary.h"
#include "os/command.h"

namespace plumbline::host {

/// It refers to the walk, so it lasts only for the call that it is given to.
struct Step {
  enum class Verb : std::uint8_t { Exec, Ensure, Probe };

  Verb verb;
  std::string path;
  std::string_view command;
  std::span<const std::string> names;
  std::span<const std::int64_t> values;

  /// CHECKPOINT-19
  [[nodiscard]] os::Command in_shell() const;
  /// Whether the command's text has the variable with this index in it.
  [[nodiscard]] bool mentions(std::size_t variable) const;
};

/// Gives a probe's answer, and anything for the other verbs. A refusal ends the walk.
using OnStep = std::function<Result<bool>(const Step&)>;

struct WalkOptions {
  flow::Limits limits{};
  flow::internal::Trace trace{};
  /// Called at each `print`, so that it can be shown in order with the commands' output.
  std::function<void(std::int64_t)> on_print{};
  flow::internal::Engine engine = flow::internal::Engine::Fast;
};

struct Walked : flow::internal::BuiltinOutcome {
  /// If a step was refused, why. The fault then gives the position, and there is no cause.
  std::optional<Error> stop;
  flow::Memory memory;
};

[[nodiscard]] Walked walk(const DurableProgram& program, const OnStep& on_step,
                          const WalkOptions& options = {});

}  // namespace plumbline::host
