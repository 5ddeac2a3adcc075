#include "console/console.h"
#include "playground/wire/reference.h"
#include "wire/adapter.h"

#ifdef PLUMBLINE_HAS_PROMPTS
#include "playground/cli/prompt_commands.h"
#endif

namespace plumbline::cli {

/// Without the grammars there is only the adapter.
protocol::Adapter declare_playground([[maybe_unused]] console::Command& program) {
#ifdef PLUMBLINE_HAS_PROMPTS
  declare_prompt_commands(program);
#endif
  return protocol::adapter_for<protocol::Playground>();
}

}  // namespace plumbline::cli
