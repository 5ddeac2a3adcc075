// The runner's side of the protocol in spec/protocol.md: holds another process to a case.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cases/case_file.h"
#include "os/file.h"
#include "os/process.h"
#include "registry/registry.h"

namespace plumbline::evidence {

struct Verdict {
  enum class Kind : std::uint8_t { Agreed, Wrong, Crashed, Hung, Broken };
  Kind kind = Kind::Agreed;
  /// The rest is about the first operation that went wrong.
  Json operation{};
  Json expected{};
  /// The answer if it was wrong, and otherwise what happened instead of one.
  std::string actual{};
  std::vector<std::string> requirements{};

  [[nodiscard]] bool agreed() const { return kind == Kind::Agreed; }
  [[nodiscard]] std::string_view name() const;
  /// The operation, then expected against actual, on indented lines.
  [[nodiscard]] std::string describe() const;
};

/// An implementation of one component. It is started when needed, and again after it breaks down.
class Peer {
 public:
  Peer(oracles::JsonOracle oracle, std::vector<std::string> command, os::Clock::duration timeout)
      : oracle_(oracle), command_(std::move(command)), timeout_(timeout) {}

  /// Refuses only if the case cannot be read or the implementation does not greet.
  Result<Verdict> judge(const cases::StoredCase& stored);

  /// The smallest case found within a few seconds on which it also fails.
  std::vector<Json> shrink(std::vector<Json> operations);

 private:
  Result<std::vector<oracles::Expectation>> expectations(const cases::StoredCase& stored) const;
  Result<> start();
  /// `Timeout` if it hung, `CommandFailed` if it crashed, and any other code for a broken reply.
  Result<std::string> exchange(const Json& message);
  Result<Json> ask(const Json& operation);

  oracles::JsonOracle oracle_;
  std::vector<std::string> command_;
  os::Clock::duration timeout_;
  std::optional<os::TemporaryFolder> state_;
  std::optional<os::Child> child_;
  std::uint64_t last_id_ = 0;
};

}  // namespace plumbline::evidence
