// Internal. `plumbline playground scan` and `serve`.
#pragma once

#include "console/console.h"
#include "playground/host/sources.h"

namespace plumbline::cli {

struct PromptOptions {
  std::vector<std::string> paths;
  std::optional<std::string> store;
  std::vector<std::string> names;
  bool only_changes = false;

  /// In lower case and in order, so that their spelling does not make a file look changed.
  [[nodiscard]] Result<std::vector<std::string>> own_words() const;
};

void declare_prompt_commands(console::Command& program);

[[nodiscard]] Json to_json(const host::Skipped& skipped);

Result<> scan_prompts(const PromptOptions& options, console::Console& console);
Result<> serve_prompts(const PromptOptions& options, console::Console& console);

}  // namespace plumbline::cli
