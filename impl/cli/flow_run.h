// Internal. What plain and durable runs of a listing share.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/listing_file.h"
#include "cli/stored_run.h"
#include "plumbline/flow/internal/builtin_run.h"

namespace plumbline::cli {

struct FlowOptions {
  std::string file;
  std::string dialect = "integer";
  std::vector<std::string> settings;
  flow::Limits limits;
  bool trace = false;
  StoredRun stored;
  bool acknowledge = false;

  [[nodiscard]] flow::internal::Builtin builtin() const {
    return dialect == "mask" ? flow::internal::Builtin::Mask : flow::internal::Builtin::Integer;
  }
};

struct FlowRun {
  /// Reads the listing, and sets its variables. The options and vocabulary must outlive the result.
  static Result<FlowRun> prepare(const FlowOptions& options, const flow::Vocabulary& vocabulary,
                                 console::Console& console);

  /// Empty without `--trace`. It refers to this object.
  [[nodiscard]] flow::internal::Trace trace() const;

  /// Gives the JSON, and explains any fault: by `stop`, if it was not the engine's.
  Result<> report(const flow::internal::BuiltinOutcome& outcome, console::Console& console,
                  const std::optional<Error>& stop = {}) const;

  const FlowOptions& options;
  ListingFile file;
  flow::Memory memory;
};

/// `flow run` with `--store` or `--run`.
[[nodiscard]] Result<> run_durable_flow(const FlowOptions& options, console::Console& console);

}  // namespace plumbline::cli
