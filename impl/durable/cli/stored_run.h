// Internal. What the commands on a store share: naming a run, and saying whether to retry.
#pragma once

#include <optional>
#include <string>

#include "console/console.h"
#include "durable/host/open_run.h"
#include "os/privacy.h"

namespace plumbline::cli {

struct StoredRun {
  /// A run, and the connection that it uses.
  struct Opened {
    std::unique_ptr<host::Database> database;
    host::OpenRun run;
  };

  std::optional<std::string> store;
  std::optional<std::string> id;
  std::optional<std::uint64_t> ceiling_factor;

  /// These declare options, so this object must outlive the command.
  void declare_store(console::Command& command, console::Command::Need need);
  void declare_id(console::Command& command, console::Command::Need need);
  void declare_ceiling_factor(console::Command& command);

  [[nodiscard]] Result<Opened> open(host::Access access, mode_t mode = os::any_mode) const;
  /// For a command that will store what it read from `original` (CHECKPOINT-37).
  [[nodiscard]] Result<Opened> create_from(const os::Path& original,
                                           mode_t mode = os::any_mode) const;

  /// Reads the run, and changes no file. `UnknownName` if it was never stored.
  [[nodiscard]] Result<Opened> load(const std::function<void(std::string&)>& each_entry = {}) const;
  [[nodiscard]] std::unexpected<Error> never_stored() const;

  /// Warns if `--ceiling-factor` came too late for this run.
  void check_factor(const checkpoint::Run& run) const;
  /// A mistyped id or store would otherwise pass for the run that was meant.
  void say_created() const;

  /// `--store FILE --run ID` for `sh`, which name this run from any folder.
  [[nodiscard]] std::string as_options() const;
};

/// Adds to a refusal whether trying again could help (CHECKPOINT-9).
[[nodiscard]] Result<> with_permanence(Result<> outcome, console::Console& console);

/// As "Refusal: the user's words", with further lines marked as such.
[[nodiscard]] std::string describe(const checkpoint::Correction& correction);

}  // namespace plumbline::cli
