// Holds another process to a case.
#pragma once

#include "plumbcheck/conform/adapter_process.h"
#include "plumbcheck/conform/contract.h"
#include "plumbcheck/conform/verdict.h"

namespace plumbline::evidence {

[[nodiscard]] inline bool is_kill(const Json& operation) {
  return operation.contains("op") && operation["op"] == "kill";
}

/// An implementation of a contract, which must outlive it. It is started when needed, and again
/// after it breaks down.
class Implementation {
 public:
  Implementation(Contract& contract, std::vector<std::string> command, os::Clock::duration timeout)
      : contract_(contract), process_(contract.name, std::move(command), timeout) {}

  /// Also leaves out the features that are named, and those that the greeting shows it to lack.
  Result<Greeting> greet(std::span<const std::string> without = {});

  [[nodiscard]] Contract& contract() const { return contract_; }
  [[nodiscard]] const Without& without() const { return without_; }

  /// One verdict if it agreed, and otherwise one for each signature. It goes on after a failure
  /// that cannot have changed the state, so that a known fault does not hide the next.
  /// Refuses only if the case cannot be read, the model fails, or the implementation does not
  /// greet.
  Result<std::vector<Verdict>> judge(const cases::StoredCase& stored);
  Result<std::vector<Verdict>> judge(const Case& operations) {
    return judge({{}, {}, {}, operations, std::nullopt});
  }

  /// The model's answers to a failure's case, given what the implementation chose in it.
  Result<std::vector<oracles::Expectation>> answers_to(const Verdict& failure) const;

  /// Waits less for each reply.
  void hurry(os::Clock::duration patience) { process_.hurry(patience); }

 private:
  struct Step;
  Result<std::vector<Step>> plan(const cases::StoredCase& stored,
                                 const std::map<std::size_t, Json>& chosen = {}) const;
  Result<Json> ask(const Json& operation, const Json& right);
  Result<Json> perform(const Json& operation, Step& step);
  [[nodiscard]] bool agree(const Json& answer, const Json& right) const;
  /// What `show` should give after the first operations of a failure's case.
  Result<Json> state_after(const Verdict& failure, std::size_t count) const;
  [[nodiscard]] Verdict failure_of(Case operations, const Step& last,
                                   const Result<Json>& answer) const;
  /// Whether the case can go on.
  bool look_after(Verdict& failure);

  [[nodiscard]] Json show() const { return {{"op", contract_.show}}; }

  Contract& contract_;
  Without without_;
  AdapterProcess process_;
};

}  // namespace plumbline::evidence
