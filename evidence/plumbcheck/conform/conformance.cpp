#include "plumbcheck/conform/conformance.h"

#include <algorithm>

#include <fmt/core.h>

namespace plumbline::evidence {
namespace {

using Kind = Verdict::Kind;

constexpr const char* given_up = "the implementation had broken down too often";

Outcome outcome_of(const Verdict& verdict) {
  if (verdict.agreed()) return Outcome::Pass;
  return verdict.kind == Kind::Wrong || verdict.kind == Kind::Skipped ? Outcome::Fail
                                                                      : Outcome::Error;
}

/// Adds a case to a record. The first failure gives the reason.
void add(Record& record, const Verdict& verdict, os::Deadline started) {
  record.outcome = outcome_of(verdict);
  if (++record.cases == 1 && !verdict.agreed()) {
    record.reason = fmt::format("{}\n{}", verdict.name(), verdict.describe());
  }
  record.seconds += std::chrono::duration<double>(os::Clock::now() - started).count();
  for (const std::string& id : verdict.requirements) {
    if (std::ranges::count(record.requirements, id) == 0) record.requirements.push_back(id);
  }
}

}  // namespace

void Conformance::count(const Verdict& verdict, const std::string& vector) {
  ++counts[std::to_underlying(verdict.kind)];
  if (verdict.agreed()) {
    expected_failures.note_agreement(verdict.requirements);
    return;
  }
  const bool is_expected = expected_failures.expects(vector, verdict.requirements);
  failures.add(
      {verdict, is_expected, 1, vector.empty() ? std::vector<std::string>() : std::vector{vector}});
  if (is_expected) return;
  ++unexpected;
  if (outcome_of(verdict) == Outcome::Error) {
    ++(verdict.kind == Kind::Hung ? hangs_ : other_breakdowns_);
  }
}

Result<> Conformance::run_vectors(std::span<const Vector> vectors, const Lacking& lacks) {
  for (const auto& [file, stored] : vectors) {
    progress_.show("Vectors", records.size(), vectors.size());
    Record record{
        .check = stored.id, .component = {}, .method = "vector", .outcome = Outcome::NotRun};
    for (const Json& operation : stored.operations) {
      const auto needed = lacks.find(operation["op"]);
      if (needed != lacks.end()) record.reason = "it needs the capability " + needed->second;
    }
    if (has_given_up()) record.reason = given_up;
    if (record.reason.empty()) {
      const os::Deadline started = os::Clock::now();
      const auto verdict = implementation_.judge(stored);
      if (!verdict) return std::unexpected(verdict.error());
      count(*verdict, stored.id);
      add(record, *verdict, started);
    } else {
      ++not_run;
    }
    records.push_back(std::move(record));
  }
  progress_.clear();
  return {};
}

Result<> Conformance::run_generated(const std::string& check, const std::string& method,
                                    std::uint64_t cases,
                                    const std::function<std::vector<Json>()>& next) {
  std::map<Outcome, Record> by_outcome;
  std::uint64_t done = 0;
  for (; done < cases && !has_given_up(); ++done) {
    progress_.show("Cases", done, cases);
    const os::Deadline started = os::Clock::now();
    const auto verdict = implementation_.judge({{}, {}, {}, next(), std::nullopt});
    if (!verdict) return std::unexpected(verdict.error());
    count(*verdict, {});
    add(by_outcome[outcome_of(*verdict)], *verdict, started);
  }
  progress_.clear();
  not_run += cases - done;
  if (done < cases) by_outcome[Outcome::NotRun] = {.outcome = Outcome::NotRun, .reason = given_up};
  for (auto& [outcome, record] : by_outcome) {
    record.check = outcome == Outcome::Pass ? check : fmt::format("{}/{}", check, name(outcome));
    record.method = method;
    records.push_back(std::move(record));
  }
  return {};
}

}  // namespace plumbline::evidence
