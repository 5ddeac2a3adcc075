// Internal. Whether a run may go on with a program. Nothing here starts a command.
#pragma once

#include <set>

#include "durable/core/walk.h"

namespace plumbline::durable {

/// The variables that `--set` names.
using Given = std::set<std::string>;

/// CHECKPOINT-31. `ProgramChanged`, naming a step or a variable, unless `amended` keeps all that
/// the run has finished. The limits are enough for the run's own program to replay that.
[[nodiscard]] Result<> check_amendment(const History& history, const Program& amended,
                                       const Given& given, const flow::Limits& limits);

/// CHECKPOINT-19. `UnknownName` if a command mentions what nothing sets.
[[nodiscard]] Result<> check_mentions(const History& history, const Program& program,
                                      const Given& given, const flow::Limits& limits);

}  // namespace plumbline::durable
