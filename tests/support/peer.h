// For a check against someone else's real program.
#pragma once

#include <string>

namespace plumbline::support {

/// Makes this a `peer` check of one case, and records the first line of `version`.
void use_peer(const std::string& version);

}  // namespace plumbline::support
