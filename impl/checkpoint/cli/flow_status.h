// Internal. `plumbline flow status` (CHECKPOINT-33).
#pragma once

#include "console/console.h"

namespace plumbline::cli {

void declare_flow_status(console::Command& flow);

}  // namespace plumbline::cli
