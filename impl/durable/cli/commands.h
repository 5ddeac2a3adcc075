// Internal. The commands on a store's runs.
#pragma once

#include "console/console.h"

namespace plumbline::cli {

/// `plumbline flow`, with what a store adds to `flow run`.
void declare_durable_flow(console::Command& program);
void declare_flow_status(console::Command& flow);
void declare_checkpoint(console::Command& program);

}  // namespace plumbline::cli
