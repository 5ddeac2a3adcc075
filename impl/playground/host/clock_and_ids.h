// Internal. What the resolver is told of the real world: the time, and fresh ids.
#pragma once

#include <string>

#include "plumbline/playground/map.h"

namespace plumbline::host {

/// Milliseconds since 1970.
[[nodiscard]] playground::Time time_now();

/// 96 random bits, in hexadecimal.
[[nodiscard]] std::string random_id();

}  // namespace plumbline::host
