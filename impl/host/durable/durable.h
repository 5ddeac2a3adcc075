// Internal. Runs a flow whose commands survive a kill. See "Durable flows" in spec/checkpoint.md.
#pragma once

#include <functional>
#include <optional>

#include "host/durable/journal.h"
#include "plumbline/flow/internal/builtin_run.h"
#include "plumbline/flow/listing.h"

namespace plumbline::host {

inline constexpr flow::Opcode exec_opcode{0xA0};
inline constexpr flow::Opcode probe_opcode{0xA1};
inline constexpr flow::Vocabulary durable_vocabulary =
    flow::IntegerDialect::vocabulary
        .with({{exec_opcode, "exec", 0, false, 0, flow::Immediate::Text},
               {probe_opcode, "probe", 0, true, 0, flow::Immediate::Text}})
        .value();

/// Of all that decides what a run does (CHECKPOINT-24). Stored runs hold it, so it never changes.
[[nodiscard]] Digest digest_of(const flow::Listing& listing, const flow::Memory& start);

struct DurableOptions {
  flow::Limits limits{};
  os::Output output = os::Output::Shared;
  flow::internal::Trace trace{};
  /// Called at each `print`, so that it can be shown in order with the commands' output.
  std::function<void(std::int64_t)> on_print{};
};

struct DurableOutcome : flow::internal::BuiltinOutcome {
  /// If the journal stopped the run, why. The fault then gives the position, and there is no cause.
  std::optional<Error> stop;
};

/// The journal has been started, with this listing's digest.
[[nodiscard]] DurableOutcome run_durably(const flow::Listing& listing, flow::Memory& memory,
                                         Journal& journal, const DurableOptions& options = {});

}  // namespace plumbline::host
