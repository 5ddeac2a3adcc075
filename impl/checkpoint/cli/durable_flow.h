// Internal. What a store adds to `flow run`.
#pragma once

#include "checkpoint/cli/stored_run.h"
#include "flow/cli/flow_run.h"

namespace plumbline::cli {

struct DurableFlow {
  StoredRun stored;
  bool acknowledge = false;
  bool amend = false;

  /// This object must outlive the command.
  void declare(console::Command& runner);

  /// Whether any of those options was given.
  [[nodiscard]] bool is_wanted() const {
    return stored.store || stored.id || stored.ceiling_factor || acknowledge || amend;
  }

  [[nodiscard]] Result<> run(const FlowOptions& options, console::Console& console) const;
};

}  // namespace plumbline::cli
