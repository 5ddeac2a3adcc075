// Internal. A listing read from a file, and how its faults are explained to people.
#pragma once

#include <optional>
#include <string>

#include "console/console.h"
#include "plumbline/flow/builtin.h"
#include "plumbline/flow/dialect.h"
#include "plumbline/flow/listing.h"

namespace plumbline::cli {

class ListingFile {
 public:
  /// A mistake's line and column also go into the console's JSON. The vocabulary must outlive this.
  static Result<ListingFile> load(const std::string& path, const flow::Vocabulary& vocabulary,
                                  console::Console& console);

  std::string text;
  flow::Listing listing;

  /// As "file:line:column: opcode in 'label'".
  [[nodiscard]] std::string describe(flow::Position at) const;

  /// Says where and why. `limits` are those of the run, or nothing for the static check.
  [[nodiscard]] Error explain(const flow::Fault& fault, const std::optional<flow::Limits>& limits,
                              std::optional<flow::Cause> cause = {}) const;

  /// An error object: the code and message, and the position in the program and in the file.
  [[nodiscard]] Json to_json(const Error& error, flow::Position at) const;

  /// Reports the static check's problems, and refuses with the first.
  [[nodiscard]] Result<> check(console::Console& console) const;

 private:
  ListingFile(std::string source, flow::Listing parsed, std::string path,
              const flow::Vocabulary& vocabulary);
  /// A fault of the whole program may point at a call that does not exist.
  [[nodiscard]] const flow::Call* call_at(flow::Position at) const;
  [[nodiscard]] flow::Location location(flow::Position at) const;
  [[nodiscard]] std::string reason(const flow::Fault& fault,
                                   const std::optional<flow::Limits>& limits) const;

  std::string path_;  ///< As it is shown.
  const flow::Vocabulary* vocabulary_;
};

}  // namespace plumbline::cli
