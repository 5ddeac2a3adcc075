// Internal. What ordinary and durable runs of a listing share.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "flow/cli/listing_file.h"
#include "flow/host/builtin_run.h"

namespace plumbline::cli {

struct FlowOptions {
  std::string file;
  std::string dialect = "integer";
  std::string engine_name = "fast";
  std::vector<std::string> settings;
  flow::Limits limits;
  bool trace = false;

  [[nodiscard]] flow::internal::Builtin builtin() const {
    return dialect == "mask" ? flow::internal::Builtin::Mask : flow::internal::Builtin::Integer;
  }
  [[nodiscard]] flow::internal::Engine engine() const {
    return engine_name == "plain" ? flow::internal::Engine::Plain : flow::internal::Engine::Fast;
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
  /// The variables that `--set` names.
  std::set<std::string> given;
};

}  // namespace plumbline::cli
