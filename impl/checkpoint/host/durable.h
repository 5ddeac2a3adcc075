// Internal. Runs a flow whose commands survive a kill. See "Durable flows" in spec/checkpoint.md.
#pragma once

#include <functional>
#include <optional>

#include "checkpoint/host/journal.h"
#include "flow/host/builtin_run.h"
#include "flow/host/durable_vocabulary.h"
#include "plumbline/flow/listing.h"

namespace plumbline::host {

/// Of all that decides what a run does (CHECKPOINT-24). Stored runs hold it, so it never changes.
[[nodiscard]] Digest digest_of(const flow::Listing& listing, const flow::Memory& start);

struct DurableOptions {
  flow::Limits limits{};
  os::Output output = os::Output::Shared;
  flow::internal::Trace trace{};
  /// Called at each `print`, so that it can be shown in order with the commands' output.
  std::function<void(std::int64_t)> on_print{};
  flow::internal::Engine engine = flow::internal::Engine::Fast;
};

struct DurableOutcome : flow::internal::BuiltinOutcome {
  /// If the journal stopped the run, why. The fault then gives the position, and there is no cause.
  std::optional<Error> stop;
};

/// The journal has been started, with this listing's digest.
[[nodiscard]] DurableOutcome run_durably(const flow::Listing& listing, flow::Memory& memory,
                                         Journal& journal, const DurableOptions& options = {});

}  // namespace plumbline::host
