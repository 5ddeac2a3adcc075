// Internal. What the two files of `plumbline playground` share.
#pragma once

#include "console/console.h"
#include "host/prompts/world.h"

namespace plumbline::cli {

[[nodiscard]] Json to_json(const host::Skipped& skipped);

Result<> serve_prompts(const std::string& store, console::Console& console);

}  // namespace plumbline::cli
