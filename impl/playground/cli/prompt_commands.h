// Internal. `plumbline playground scan` and `serve`.
#pragma once

#include "console/console.h"
#include "playground/host/listing.h"
#include "playground/host/prompt_store.h"

namespace plumbline::cli {

struct PromptOptions {
  std::vector<std::string> paths;
  std::optional<std::string> store;
  std::vector<std::string> names;
  std::vector<std::string> forgotten_names;
  std::vector<std::string> excluded;
  bool only_changes = false;

  /// Opens the store, and gives it the words (PLAYGROUND-30).
  [[nodiscard]] Result<host::PromptStore> open() const;
  [[nodiscard]] os::Path home() const { return os::real_path(*store).parent_path(); }
};

void declare_prompt_commands(console::Command& program);

[[nodiscard]] Json to_json(const host::Skipped& skipped);

Result<> scan_prompts(const PromptOptions& options, console::Console& console);
Result<> serve_prompts(const PromptOptions& options, console::Console& console);

}  // namespace plumbline::cli
