// Internal. `plumbline flow`, in a form that another component can add to.
#pragma once

#include "console/console.h"
#include "flow/cli/flow_run.h"

namespace plumbline::cli {

struct FlowCommands {
  console::Command group;
  console::Command runner;
};

Result<> run_in_memory(const FlowOptions& options, console::Console& console);

/// `run` is what `flow run` does.
FlowCommands declare_flow(
    console::Command& program,
    const std::function<Result<>(const FlowOptions&, console::Console&)>& run);

}  // namespace plumbline::cli
