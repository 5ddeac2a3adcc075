// Simpler forms of an operation whose meaning is unknown (PROTOCOL-14).
#pragma once

#include <vector>

#include "json/json.h"

namespace plumbline::evidence {

/// Each has one value that is shorter or nearer 0, the boldest first. The `op` and every key stay.
[[nodiscard]] std::vector<Json> simpler_operations(const Json& operation);

}  // namespace plumbline::evidence
