// Internal. The two commands of `plumbline playground`.
#pragma once

#include "console/console.h"
#include "host/prompts/world.h"

namespace plumbline::cli {

[[nodiscard]] Json to_json(const host::Skipped& skipped);

Result<> scan_prompts(std::span<const std::string> paths, const std::string& store,
                      console::Console& console);
Result<> serve_prompts(const std::string& store, console::Console& console);

}  // namespace plumbline::cli
