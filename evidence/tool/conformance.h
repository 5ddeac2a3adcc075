// Runs vectors and generated cases on an implementation, and keeps count (PROTOCOL-6 and 7).
#pragma once

#include <array>

#include "console/console.h"
#include "tool/excuses.h"
#include "tool/failures.h"
#include "tool/ledger.h"

namespace plumbline::evidence {

class Conformance {
 public:
  Conformance(Peer& peer, Excuses expected) : excuses(std::move(expected)), peer_(peer) {}

  // Each of these refuses only if the implementation no longer greets.

  Result<> run_vectors(std::span<const Vector> vectors, std::span<const std::string> capabilities);
  Result<> run_generated(const std::string& check, const std::string& method, std::uint64_t cases,
                         const std::function<std::vector<Json>()>& next);

  /// True once it has broken down too often to go on.
  [[nodiscard]] bool has_given_up() const { return hangs_ >= 3 || other_breakdowns_ >= 25; }

  Excuses excuses;
  Failures failures;
  /// By `Verdict::Kind`.
  std::array<std::uint64_t, Verdict::names.size()> counts{};
  std::uint64_t not_run = 0;
  std::uint64_t unexpected = 0;
  /// One for each vector, and one for each outcome of each batch of generated cases.
  std::vector<Record> records;

 private:
  void count(const Verdict& verdict, const std::string& vector);

  Peer& peer_;
  int hangs_ = 0;
  int other_breakdowns_ = 0;
  console::Progress progress_;
};

}  // namespace plumbline::evidence
