// Holds another process to a case, and shrinks a case that it fails.
#pragma once

#include "common/registry.h"
#include "plumbcheck/conform/adapter_process.h"
#include "plumbcheck/ledger/installation.h"
#include "wire/case_file.h"

namespace plumbline::evidence {

struct Verdict {
  enum class Kind : std::uint8_t { Agreed, Wrong, Skipped, Crashed, Hung, Broken };
  static constexpr std::array<std::string_view, 6> names = {"agreed",  "wrong", "skipped",
                                                            "crashed", "hung",  "broken"};

  Kind kind = Kind::Agreed;
  /// What decided the operation that went wrong or, if none did, any of them.
  std::vector<std::string> requirements{};
  /// The case, up to and including that operation.
  std::vector<Json> operations{};
  Json expected{};
  /// The answer if it was wrong, and otherwise a string that says what happened instead.
  Json actual{};

  [[nodiscard]] bool agreed() const { return kind == Kind::Agreed; }
  [[nodiscard]] std::string_view name() const { return names[std::to_underlying(kind)]; }
  /// The operations, then expected against actual, on indented lines that fit a screen or so.
  [[nodiscard]] std::string describe() const;
};

/// An implementation of one component. It is started when needed, and again after it breaks down.
class Implementation {
 public:
  Implementation(oracles::JsonOracle oracle, Component component, std::vector<std::string> command,
                 os::Clock::duration timeout)
      : oracle_(oracle),
        component_(std::move(component)),
        process_(oracle.component, std::move(command), timeout) {}

  Result<Greeting> greet() { return process_.start(false); }

  /// Refuses only if the case cannot be read or the implementation does not greet.
  Result<Verdict> judge(const cases::StoredCase& stored);

  /// The verdict on the smallest case, of those found in time, that fails in the same way.
  Verdict shrink(Verdict failure, os::Clock::duration patience = std::chrono::seconds(5));

 private:
  struct Step;
  Result<std::vector<Step>> plan(const cases::StoredCase& stored) const;
  Result<Json> perform(const Json& operation, Step& step);

  [[nodiscard]] Json show() const { return {{"op", component_.show}}; }

  oracles::JsonOracle oracle_;
  Component component_;
  AdapterProcess process_;
};

}  // namespace plumbline::evidence
