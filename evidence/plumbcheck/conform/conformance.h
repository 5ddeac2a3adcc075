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
  Conformance(Implementation& implementation, ExpectedFailures expected)
      : expected_failures(std::move(expected)), implementation_(implementation) {}

  // Each of these refuses only if the implementation no longer greets.

  Result<> run_vectors(std::span<const Vector> vectors, const Lacking& lacks);
  Result<> run_generated(const std::string& check, const std::string& method, std::uint64_t cases,
                         const std::function<std::vector<Json>()>& next);

  /// True once it has broken down too often to go on.
  [[nodiscard]] bool has_given_up() const { return hangs_ >= 3 || other_breakdowns_ >= 25; }

  ExpectedFailures expected_failures;
  Failures failures;
  /// By `Verdict::Kind`.
  std::array<std::uint64_t, Verdict::names.size()> counts{};
  std::uint64_t not_run = 0;
  std::uint64_t unexpected = 0;
  /// One for each vector, and one for each outcome of each batch of generated cases.
  std::vector<Record> records;

 private:
  void count(const Verdict& verdict, const std::string& vector);

  Implementation& implementation_;
  int hangs_ = 0;
  int other_breakdowns_ = 0;
  console::Progress progress_;
};

}  // namespace plumbline::evidence
