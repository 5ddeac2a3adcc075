// The `plumbline` program: each component's commands, and `adapter`.
#include <algorithm>
#include <iostream>

#include "console/console.h"
#include "durable/cli/commands.h"
#include "plumbline/internal/text.h"
#include "wire/adapter.h"

namespace plumbline::cli {

using protocol::Adapter;

// Each component's cli/ defines its own. Those that declare commands also give their adapter.
Adapter flow_adapter();
Adapter checkpoint_adapter();
Adapter durable_adapter();
Adapter declare_language(console::Command& program);
Adapter declare_lesson(console::Command& program);
Adapter declare_playground(console::Command& program);

namespace {

struct AdapterOptions {
  std::string component;
  std::string engine;
};

Result<> serve_adapter(Adapter adapter, const std::string& engine) {
  if (!engine.empty()) {
    std::erase_if(adapter.engines,
                  [&](const Adapter::Engine& each) { return each.name != engine; });
  }
  if (!adapter.engines.empty()) return protocol::serve(adapter, std::cin, std::cout);
  return refuse(Code::Usage, std::string(adapter.component) + " has no engine " +
                                 text::quote(engine) + "; leave out --engine");
}

void declare_adapter(console::Command& program, const std::vector<Adapter>& adapters) {
  std::vector<std::string> components;
  std::vector<std::string> engines;
  for (const Adapter& adapter : adapters) {
    components.emplace_back(adapter.component);
    for (const Adapter::Engine& engine : adapter.engines) {
      if (!engine.name.empty()) engines.emplace_back(engine.name);
    }
  }
  const auto chosen = std::make_shared<AdapterOptions>();
  const auto serve = [=](console::Console& console) -> Result<> {
    if (console.wants_json()) return refuse(Code::Usage, "an adapter speaks JSON without --json");
    return serve_adapter(*std::ranges::find(adapters, chosen->component, &Adapter::component),
                         chosen->engine);
  };
  program
      .command("adapter", "Answer a component's cases as JSON lines",
               "plumbcheck conform flow -- plumbline adapter flow", serve)
      .choice("component", chosen->component, components, "The component to serve",
              console::Command::Need::Required)
      .choice("--engine", chosen->engine, engines, "Which of flow's engines; by default, fast");
}

void declare_all(console::Command& program) {
  declare_durable_flow(program);
  declare_checkpoint(program);
  declare_adapter(program,
                  {flow_adapter(), checkpoint_adapter(), declare_language(program),
                   declare_lesson(program), declare_playground(program), durable_adapter()});
}

}  // namespace
}  // namespace plumbline::cli

int main(int argc, char** argv) {
  return plumbline::console::run_program("plumbline",
                                         "Plumbline's reference components, on real files.",
                                         {argv, argv + argc}, plumbline::cli::declare_all);
}
