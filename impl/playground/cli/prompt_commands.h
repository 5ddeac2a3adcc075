// Internal. `plumbline playground scan` and `serve`.
#pragma once

#include "console/console.h"
#include "playground/host/world.h"

namespace plumbline::cli {

void declare_prompt_commands(console::Command& program);

[[nodiscard]] Json to_json(const host::Skipped& skipped);

Result<> serve_prompts(const std::string& store, console::Console& console);

}  // namespace plumbline::cli
