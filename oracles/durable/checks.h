// The checks that a program must pass before it starts. They change nothing.
#pragma once

#include "common/oracle.h"
#include "durable/memory.h"

namespace plumbline::oracles::durable {

/// Whether a run that is bound to another program may be amended to `program`, made from `run`.
[[nodiscard]] bool may_amend(const Memory& memory, const Program& program, const Run& run,
                             Notes& notes);

/// Whether a command that is not excused mentions a variable or an item that it will not have.
[[nodiscard]] bool has_unknown_name(const Memory& memory, const Program& program, const Run& run,
                                    Notes& notes);

}  // namespace plumbline::oracles::durable
