// Compiles a harness with the real source that it includes, for the prover and to run natively.
#pragma once

#include <optional>

#include "prover/prover.h"
#include "support/program.h"

namespace plumbline::support {

/// A change to the source that only the compiler sees. `from` must be in the file once.
struct Defect {
  std::string name;
  std::string file;
  std::string from;
  std::string to;
};

/// Paths are from the top of the source. It throws if a file does not compile.
class Harness {
 public:
  explicit Harness(std::string file, const std::optional<Defect>& defect = std::nullopt);

  prover::Verdict prove(const std::string& function, const prover::Options& options = {});

  /// With AddressSanitizer and UndefinedBehaviorSanitizer. It succeeds if nothing went wrong.
  Ran run(const std::string& function, const std::vector<prover::Input>& inputs);

 private:
  /// Gives the output's path, and makes it only once.
  std::string compile(const std::string& output, const std::vector<std::string>& flags);

  std::string file_;
  Folder folder_;
  std::vector<std::string> planting_;
};

/// As "mod, a = -9223372036854775808, b = -1".
[[nodiscard]] std::string describe(const std::vector<prover::Input>& inputs);

}  // namespace plumbline::support
