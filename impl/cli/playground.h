// Internal. The two commands of `plumbline playground`.
#pragma once

#include "console/console.h"

namespace plumbline::cli {

Result<> scan_prompts(std::span<const std::string> paths, const std::string& store,
                      console::Console& console);
Result<> serve_prompts(const std::string& store, console::Console& console);

}  // namespace plumbline::cli
