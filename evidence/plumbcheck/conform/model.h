// What gives the right answers: one of our oracles, or a user's own program (PROTOCOL-14).
#pragma once

#include <memory>
#include <random>

#include "common/registry.h"
#include "os/process.h"

namespace plumbline::evidence {

using Case = std::vector<Json>;

class Model {
 public:
  virtual ~Model() = default;

  /// Its answer to each operation.
  virtual Result<std::vector<oracles::Expectation>> expect(const Case& operations) = 0;
  /// The one spelling of an answer, so that equal answers are equal JSON.
  [[nodiscard]] virtual Result<Json> canonical(const Json& operation, const Json& answer) const = 0;
  /// Strictly simpler forms of one operation, the boldest first.
  [[nodiscard]] virtual Case simplify(const Json& operation) const = 0;
  virtual Result<Case> generate(std::mt19937& random) = 0;
  /// Empty for one of ours.
  [[nodiscard]] virtual std::string description() const { return {}; }
};

[[nodiscard]] std::unique_ptr<Model> built_in_model(oracles::JsonOracle oracle);

/// `command` is for `sh`. With none, the model knows no answers, so only cases that hold theirs can
/// be run.
[[nodiscard]] Result<std::unique_ptr<Model>> outside_model(const std::string& contract,
                                                           const std::string& command,
                                                           os::Clock::duration timeout);

}  // namespace plumbline::evidence
