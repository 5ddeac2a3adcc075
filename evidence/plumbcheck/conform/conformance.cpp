#include "plumbcheck/conform/conformance.h"

#include <algorithm>

#include <fmt/format.h>

#include "plumbcheck/conform/triage.h"

namespace plumbline::evidence {
namespace {

constexpr const char* given_up = "the implementation had broken down too often";
constexpr const char* not_asked_for = "it is about other requirements than --only names";

constexpr std::size_t most_skip_reasons = 20;

/// Exploring ends once this many cases in a row have shown nothing new.
constexpr std::uint64_t quiet_cases = 10'000;

Outcome outcome_of(const Verdict& verdict) {
  if (verdict.agreed()) return Outcome::Pass;
  return verdict.kind() <= Kind::Skipped ? Outcome::Fail : Outcome::Error;
}

}  // namespace

bool Conformance::is_asked_for(const std::vector<std::string>& requirements) const {
  return only_.empty() || std::ranges::find_first_of(requirements, only_) != requirements.end();
}

/// PROTOCOL-6
std::vector<std::string> Conformance::unreached() const {
  const Contract& contract = implementation_.contract();
  std::vector<std::string> ids;
  for (const Requirement& requirement : contract.requirements) {
    const auto cites_it = [&](const Record& record) {
      return record.outcome != Outcome::NotRun &&
             std::ranges::count(record.requirements, requirement.id) > 0;
    };
    if (requirement.component == contract.name && is_asked_for({requirement.id}) &&
        std::ranges::none_of(records, cites_it)) {
      ids.push_back(requirement.id);
    }
  }
  return ids;
}

/// The first failure gives the reason (PROTOCOL-10).
void Conformance::add(Record& record, const Counted& counted, os::Deadline started) const {
  record.outcome = outcome_of(counted.verdict);
  if (++record.cases == 1 && !counted.verdict.agreed()) {
    Verdict shown = counted.verdict;
    for (Json& operation : shown.operations) {
      operation = implementation_.without().as_sent(std::move(operation));
    }
    record.reason = fmt::format("{}\n{}", shown.signature.describe(), shown.describe());
  }
  if (counted.is_expected) record.measures["excused"] = true;
  record.seconds += std::chrono::duration<double>(os::Clock::now() - started).count();
  for (const std::string& id : counted.verdict.requirements) {
    if (std::ranges::count(record.requirements, id) == 0) record.requirements.push_back(id);
  }
}

Conformance::Counted Conformance::count(std::vector<Verdict> verdicts,
                                        const cases::StoredCase* vector) {
  std::optional<Counted> chosen;
  for (Verdict& verdict : verdicts) {
    const bool is_expected =
        !verdict.agreed() && expected_failures.expects(verdict, vector ? vector->id : "");
    if (!chosen || (chosen->is_expected && !is_expected)) chosen = {verdict, is_expected};
    if (verdict.agreed()) break;
    if (!is_expected) triage(verdict, implementation_);
    if (!is_expected && verdict.kind() >= Kind::Crashed) {
      ++(verdict.kind() == Kind::Hung ? hangs_ : other_breakdowns_);
    }
    failures.add(std::move(verdict), is_expected, vector);
  }
  failures.end_case();
  tally(*chosen);
  return *chosen;
}

void Conformance::tally(const Counted& counted) {
  const auto& [verdict, is_expected] = counted;
  ++counts[std::to_underlying(verdict.kind())];
  if (verdict.agreed()) {
    failures.add_agreement(verdict);
  } else if (!is_expected) {
    ++unexpected;
  }
  if (verdict.kind() == Kind::Skipped) {
    const auto said = verdict.actual.get<std::string>();
    const std::string reason = said.substr(said.find(": ") + 2);
    ++skips[skips.contains(reason) || skips.size() < most_skip_reasons ? reason
                                                                       : "for other reasons"];
  }
}

Result<std::string> Conformance::why_not_run(const cases::StoredCase& vector) const {
  if (has_given_up()) return given_up;
  if (!is_asked_for(vector.requirements)) return not_asked_for;
  const auto narrowed =
      implementation_.without().narrow(vector.operations, *implementation_.contract().model);
  if (!narrowed) return std::unexpected(narrowed.error());
  if (narrowed->needed == nullptr) return "";
  return fmt::format("it needs the {} {}",
                     narrowed->needed->is_capability ? "capability" : "feature",
                     narrowed->needed->name);
}

Result<> Conformance::run_vectors(std::span<const cases::StoredCase> vectors) {
  for (const cases::StoredCase& vector : vectors) {
    progress_.show("Vectors", records.size(), vectors.size());
    const auto refused = [&](const Error& error) {
      return refuse(error.code, "vector " + vector.id + ": " + error.message);
    };
    const auto reason = why_not_run(vector);
    if (!reason) return refused(reason.error());
    Record record{vector.id, {}, "vector", Outcome::NotRun, *reason, vector.requirements};
    if (reason->empty()) {
      const os::Deadline started = os::Clock::now();
      auto verdicts = implementation_.judge(vector);
      if (!verdicts) return refused(verdicts.error());
      add(record, count(std::move(*verdicts), &vector), started);
    } else {
      ++not_run;
    }
    records.push_back(std::move(record));
  }
  progress_.clear();
  return {};
}

Result<> Conformance::run_generated(const std::string& check, const std::string& method,
                                    std::uint64_t cases, const Next& next) {
  std::map<std::string, Record> by_name;
  const auto leave = [&](const char* reason, std::uint64_t count) {
    not_run += count;
    if (count > 0) by_name[check + "/not-run"] = {.outcome = Outcome::NotRun, .reason = reason};
  };
  std::uint64_t done = 0;
  for (; done < cases && !has_given_up(); ++done) {
    progress_.show("Cases", done, cases);
    const os::Deadline started = os::Clock::now();
    const auto operations = next();
    auto verdicts =
        operations ? implementation_.judge(*operations) : std::unexpected(operations.error());
    if (!verdicts) return std::unexpected(verdicts.error());
    std::erase_if(*verdicts,
                  [&](const Verdict& verdict) { return !is_asked_for(verdict.requirements); });
    if (!operations->empty()) ++generated;
    if (operations->empty() || verdicts->empty()) {
      leave(operations->empty() ? "no operation was generated that could be sent" : not_asked_for,
            1);
      continue;
    }
    const Counted counted = count(std::move(*verdicts), nullptr);
    const Outcome outcome = outcome_of(counted.verdict);
    const std::string suffix =
        outcome == Outcome::Pass
            ? ""
            : fmt::format("/{}{}", counted.is_expected ? "expected-" : "", name(outcome));
    add(by_name[check + suffix], counted, started);
  }
  progress_.clear();
  leave(given_up, cases - done);
  for (auto& [name, record] : by_name) {
    record.check = name;
    record.method = method;
    records.push_back(std::move(record));
  }
  return {};
}

void Conformance::explore(const Next& next, os::Clock::duration patience) {
  const os::Deadline deadline = os::Clock::now() + patience;
  const bool breaks_down = hangs_ > 0 || has_given_up();
  for (std::uint64_t quiet = 0; !breaks_down && quiet < quiet_cases && os::Clock::now() < deadline;
       ++quiet) {
    progress_.show("Looking for rarer failures", quiet, quiet_cases);
    const auto operations = next();
    const auto verdicts =
        operations ? implementation_.judge(*operations) : std::unexpected(operations.error());
    if (!verdicts) break;
    for (const Verdict& verdict : *verdicts) {
      if (!verdict.agreed() && is_asked_for(verdict.requirements) &&
          expected_failures.note(verdict.signature, "")) {
        quiet = 0;
        was_explored_too_briefly = os::Clock::now() > deadline - patience / 2;
      }
    }
  }
  progress_.clear();
}

}  // namespace plumbline::evidence
