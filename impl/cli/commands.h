// Internal. Each command group of `plumbline` declares itself here.
#pragma once

#include "console/console.h"

namespace plumbline::cli {

void declare_flow(console::Command& program);
void declare_checkpoint(console::Command& program);
void declare_lesson(console::Command& program);
void declare_language(console::Command& program);
void declare_playground(console::Command& program);
void declare_adapter(console::Command& program);

}  // namespace plumbline::cli
