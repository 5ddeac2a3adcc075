// A check's own account of what it did, which plumbcheck turns into a record of the ledger.
//
// Tests, fuzzers and benchmarks all use this. Run by hand or by ctest, they get a fixed seed and
// the smoke profile, and write nothing. plumbcheck/check/check_run.cpp is the other side. Not
// thread-safe.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "json/json_fwd.h"

namespace plumbline::support {

[[nodiscard]] std::uint32_t seed();

/// How hard to check.
[[nodiscard]] std::size_t by_profile(std::size_t smoke, std::size_t standard, std::size_t full);

void cite(const std::vector<std::string>& requirements);

/// Cites the requirements that this check supports. Call it first, so that a crash names them too.
template <class... Ids>
void covers(const Ids&... ids) {
  cite({ids...});
}

/// Says where the check's source is, for the report. A test's own place is noted for it.
void note_place(std::string_view file, std::size_t line);

/// Narrows what was cited to the requirements that a failure bears on.
void blame(const std::vector<std::string>& requirements);

/// For a check whose method is not its program's, such as "property". It must then count its cases.
void use_method(std::string_view method);
void count_cases(std::uint64_t more);
/// Notes that these cases, which are counted apart, reached the requirement. It cites that too.
void count_reaching(const std::string& requirement, std::uint64_t more = 1);

/// `bound` says what every one of was tried, as in "every opcode".
void use_exhaustive(const std::string& bound);

/// Makes this a `peer` check of one case, and records the first line of `version`.
void use_peer(const std::string& version);

/// Adds the measures that a `proof` must have.
void describe_proof(const Json& measures);

/// Each makes this a `crash` check, and counts that many cases. Call it once the fault has struck.
void count_kills(std::uint64_t more);
void count_failed_calls(std::uint64_t more);

/// Checks that name one sample try the same cases, so those count once, and as one method.
void use_sample(const std::string& name);

/// Says that the check fails if it counts too many of these. Only such a check backs a cost.
void limits_cost(const std::string& unit);

void measure(const std::string& name, double value);
void measure(const std::string& name, const std::map<std::string, double>& values);

/// Keeps, under `reach`, the largest size at which a dimension was checked.
void note_reach(const std::string& dimension, std::uint64_t size);

/// Says in the report how the figures were had.
void describe_workload(const std::string& text);

/// What a reader needs to judge a figure.
struct Beside {
  /// What it is measured against. Empty for a plain amount.
  std::string peer{};
  /// Figures of one group are the same measure on different inputs. They are shown together, from
  /// the best case to the worst.
  std::string group{};
  /// The figure's value if the two were level.
  double level = 1;
};

/// A result for the report, where lower is better. Missing the target fails nothing.
void figure(const std::string& name, double value, std::optional<double> at_most = std::nullopt,
            const Beside& beside = {});

/// Keeps a case file for `plumbcheck replay`, in place of any earlier one.
void save_case(std::string_view text);

/// True when a crash is being reproduced, so each case must be saved before it is tried.
[[nodiscard]] bool saves_each_case();

/// True when only the verdict is wanted, as for a mutant, so that a failure need not be shrunk.
[[nodiscard]] bool wants_only_a_verdict();

/// Makes the outcome `error`, whatever else happens: the check did not check what it claims to.
void checked_too_little(const std::string& reason);

void begin_record();

/// `outcome` is as the ledger spells it. Returns why the check is an error, if it is one.
std::string end_record(std::string_view outcome, const std::string& reason = {});

}  // namespace plumbline::support
