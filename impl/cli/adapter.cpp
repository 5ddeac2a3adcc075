#include "protocol/adapter.h"

#include <algorithm>
#include <iostream>

#include "cli/commands.h"
#include "plumbline/store.h"
#include "protocol/checkpoint.h"
#include "protocol/convert.h"
#include "protocol/flow.h"
#include "protocol/language.h"
#include "protocol/lesson.h"
#include "protocol/playground.h"

namespace plumbline::cli {

namespace {

/// Answers with the core, and keeps the run in the real store (PROTOCOL-5). If that fails, each
/// answer is its error.
protocol::Session start_stored_checkpoint(const std::string& folder, bool is_new_case) {
  using host::Store;
  constexpr std::string_view id = "adapter";
  const auto store = std::make_shared<Result<Store>>(Store::open(folder + "/runs.db"));
  Result<> ready = *store ? Result<>() : std::unexpected(store->error());
  if (ready && is_new_case) ready = (*store)->put(id, {}, Store::IfPresent::Replace);
  return [=](const Field& field) {
    const auto operation = cases::Checkpoint::read_operation(field);
    cases::Checkpoint::Answer answer;
    const auto apply = [&](checkpoint::Run& run) {
      protocol::Checkpoint reference{std::move(run)};
      answer = reference.apply(operation);
      run = std::move(reference.run);
      return Result<>();
    };
    if (const Result<> stored = ready ? (*store)->update(id, apply) : ready; !stored) {
      answer = cases::checkpoint::Refused{protocol::code_of(stored.error())};
    }
    return cases::Checkpoint::write(answer);
  };
}

}  // namespace

void declare_adapter(console::Command& program) {
  protocol::Adapter checkpoint = protocol::adapter_for<protocol::Checkpoint>();
  checkpoint.start_durably = start_stored_checkpoint;
  const std::vector adapters = {protocol::adapter_for<protocol::Flow>(), checkpoint,
                                protocol::adapter_for<protocol::Lesson>(),
                                protocol::adapter_for<protocol::Language>(),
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
               "plumbcheck conform flow -- plumbline adapter flow", serve)
      .choice("component", *chosen, names, "The component to serve",
              console::Command::Need::Required);
}

}  // namespace plumbline::cli
