// Internal. What the commands on a store share: naming a run, and saying whether to retry.
#pragma once

#include <optional>
#include <string>

#include "console/console.h"
#include "plumbline/store.h"

namespace plumbline::cli {

struct StoredRun {
  std::optional<std::string> store;
  std::optional<std::string> id;
  std::optional<std::uint64_t> ceiling_factor;

  /// These declare options, so this object must outlive the command.
  void declare_store(console::Command& command, console::Command::Need need);
  void declare_id(console::Command& command, console::Command::Need need);
  void declare_ceiling_factor(console::Command& command);

  /// The run to create if there is none.
  [[nodiscard]] checkpoint::Run fresh() const;
  /// Warns if `--ceiling-factor` came too late for this run.
  void check_factor(const checkpoint::Run& run) const;
};

/// Adds to a refusal whether trying again could help (CHECKPOINT-9).
[[nodiscard]] Result<> with_permanence(Result<> outcome, console::Console& console);

/// As "Refusal: the user's words", with further lines indented.
[[nodiscard]] std::string describe(const checkpoint::Correction& correction);

}  // namespace plumbline::cli
