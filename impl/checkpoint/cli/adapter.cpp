// The checkpoint's adapter, which can also survive a kill (PROTOCOL-5).
#include "wire/adapter.h"

#include "checkpoint/wire/reference.h"
#include "plumbline/store.h"
#include "wire/convert.h"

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

protocol::Adapter checkpoint_adapter() {
  protocol::Adapter adapter = protocol::adapter_for<protocol::Checkpoint>();
  adapter.start_durably = start_stored_checkpoint;
  return adapter;
}

}  // namespace plumbline::cli
