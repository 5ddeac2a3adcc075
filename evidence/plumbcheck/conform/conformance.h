// Runs vectors and generated cases on an implementation, and keeps count (PROTOCOL-6 and 7).
#pragma once

#include <array>

#include "console/console.h"
#include "plumbcheck/conform/expected_failures.h"
#include "plumbcheck/conform/failures.h"
#include "plumbcheck/ledger/ledger.h"

namespace plumbline::evidence {

class Conformance {
 public:
  using Next = std::function<Result<Case>()>;

  /// With any requirements in `only`, just the failures that cite one of them count.
  Conformance(Implementation& implementation, ExpectedFailures expected,
              std::vector<std::string> only)
      : expected_failures(std::move(expected)),
        implementation_(implementation),
        only_(std::move(only)) {}

  // Each of these refuses only if the model fails, or the implementation no longer greets.

  Result<> run_vectors(std::span<const cases::StoredCase> vectors);
  Result<> run_generated(const std::string& check, const std::string& method, std::uint64_t cases,
                         const Next& next);

  /// Runs further cases, only to learn which rarer failures the file of expected ones should list.
  void explore(const Next& next, os::Clock::duration patience);

  /// True once it has broken down too often to go on.
  [[nodiscard]] bool has_given_up() const { return hangs_ >= 3 || other_breakdowns_ >= 25; }
  /// Whether `--only` lets something that cites these count.
  [[nodiscard]] bool is_asked_for(const std::vector<std::string>& requirements) const;

  /// The contract's requirements that were asked for, and that no case which ran has cited.
  [[nodiscard]] std::vector<std::string> unreached() const;

  ExpectedFailures expected_failures;
  Failures failures;
  /// By `Kind`.
  std::array<std::uint64_t, result_names.size()> counts{};
  /// Exploring was still finding new failures in the second half of its time.
  bool was_explored_too_briefly = false;
  std::uint64_t not_run = 0;
  std::uint64_t unexpected = 0;
  /// Of the unexpected skips, by what was said.
  std::map<std::string, std::uint64_t> skips;
  /// Of the generated cases, those that had an operation.
  std::uint64_t generated = 0;
  /// One for each vector, and one for each outcome of each batch of generated cases.
  std::vector<Record> records;

 private:
  struct Counted {
    Verdict verdict;
    bool is_expected = false;
  };

  /// Gives the verdict that stands for the case: its first unexpected one, or else its first.
  Counted count(std::vector<Verdict> verdicts, const cases::StoredCase* vector);
  void tally(const Counted& counted);
  /// Empty if it can be run.
  Result<std::string> why_not_run(const cases::StoredCase& vector) const;
  void add(Record& record, const Counted& counted, os::Deadline started) const;

  Implementation& implementation_;
  std::vector<std::string> only_;
  int hangs_ = 0;
  int other_breakdowns_ = 0;
  console::Progress progress_;
};

}  // namespace plumbline::evidence
