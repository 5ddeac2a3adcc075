// When and where a run took place. Nothing here names a person, a host or a path.
#pragma once

#include <string>

namespace plumbline::evidence {

/// In UTC, as "2026-01-31T09:30:00.123Z".
[[nodiscard]] std::string current_time();

/// The system, the processor and the number of cores.
[[nodiscard]] std::string describe_machine();

}  // namespace plumbline::evidence
