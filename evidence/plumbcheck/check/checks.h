// Lists the checks of a program in the manifest, and runs them.
#pragma once

#include <functional>
#include <span>

#include "plumbcheck/check/drivers.h"

namespace plumbline::evidence {

/// What gets one record. Its program must outlive it.
struct Check {
  const Program* program;
  /// A test. Empty if the program is one check.
  std::string part{};
  /// Why it cannot even be tried, and the outcome that this gives.
  std::optional<std::pair<Outcome, std::string>> obstacle{};

  [[nodiscard]] std::string name() const {
    return program->name + (part.empty() ? "" : "/" + part);
  }
  [[nodiscard]] Depth depth() const { return program->depth_of(name()); }
};

/// Takes each record as its check ends.
using Keep = std::function<Result<>(Record)>;

/// Never empty: a program that has none is one check, with an obstacle.
[[nodiscard]] std::vector<Check> checks_of(const Installation& installation,
                                           const Program& program);

/// Those that a defect or a mutant meets: all but the slow ones.
[[nodiscard]] std::vector<Check> quick_checks_of(const Installation& installation,
                                                 const Program& program);

/// Those of a component's tests and fuzzers.
[[nodiscard]] std::vector<Check> sanitized_checks(const Installation& installation,
                                                  const std::string& component);

/// With its names, its seed and its replay command filled in.
[[nodiscard]] Record blank_record(const Check& check, const Setting& setting);

/// Runs a test or a fuzzer, in a process and a folder of its own.
[[nodiscard]] Result<Record> run_check(const Installation& installation, const Check& check,
                                       const Setting& setting);

[[nodiscard]] Result<> run_checks(const Installation& installation, std::span<const Check> checks,
                                  const Setting& setting, std::size_t jobs, const Keep& keep);

/// To the millisecond.
[[nodiscard]] double seconds_since(os::Clock::time_point start);

}  // namespace plumbline::evidence
