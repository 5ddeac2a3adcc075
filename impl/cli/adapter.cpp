#include "protocol/adapter.h"

#include <algorithm>
#include <iostream>

#include "cli/commands.h"
#include "protocol/checkpoint.h"
#include "protocol/flow.h"
#include "protocol/language.h"
#include "protocol/lesson.h"
#include "protocol/playground.h"

namespace plumbline::cli {

void declare_adapter(console::Command& program) {
  const std::vector adapters = {
      protocol::adapter_for<protocol::Flow>(), protocol::adapter_for<protocol::Checkpoint>(),
      protocol::adapter_for<protocol::Lesson>(), protocol::adapter_for<protocol::Language>(),
      protocol::adapter_for<protocol::Playground>()};
  std::vector<std::string> names(adapters.size());
  std::ranges::transform(adapters, names.begin(), &protocol::Adapter::component);

  const auto chosen = std::make_shared<std::string>();
  const auto serve = [=](console::Console& console) -> Result<> {
    if (console.wants_json()) return refuse(Code::Usage, "an adapter speaks JSON without --json");
    const auto adapter = std::ranges::find(adapters, *chosen, &protocol::Adapter::component);
    return protocol::serve(*adapter, std::cin, std::cout);
  };
  program
      .command("adapter", "Answer a component's cases as JSON lines",
               "plumbcheck replay case.json -- plumbline adapter flow", serve)
      .choice("component", *chosen, names, "The component to serve",
              console::Command::Need::Required);
}

}  // namespace plumbline::cli
