// Judges the first reply to a pending request: the table of LANGUAGE-9.
#pragma once

#include <optional>

#include "common/oracle.h"
#include "language/history.h"

namespace plumbline::oracles::language {

/// Why the reply to the request made at `asked` is rejected, or nothing if it is accepted.
[[nodiscard]] std::optional<Refused> rejection(const History& history, Time asked,
                                               const Items& items, Notes& notes);

}  // namespace plumbline::oracles::language
