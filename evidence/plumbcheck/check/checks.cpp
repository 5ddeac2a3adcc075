#include "plumbcheck/check/checks.h"

#include <cmath>

#include <fmt/format.h>

#include "plumbcheck/check/parallel.h"
#include "plumbline/internal/text.h"

namespace plumbline::evidence {
namespace {

constexpr std::size_t longest_reason = 16'384;

Result<std::vector<std::string>> parts_of(const Installation& installation,
                                          const Program& program) {
  if (program.driver != Driver::GoogleTest && program.driver != Driver::Canary) {
    return std::vector<std::string>(1);
  }
  const auto scratch = os::TemporaryFolder::create();
  if (!scratch) return std::unexpected(scratch.error());
  return list_tests({installation, program, {}, scratch->path(), {}});
}

/// The canary is false on purpose. It passes if its failure came through whole (EVIDENCE-3).
void judge_canary(CheckRun& check_run) {
  Record& record = check_run.record;
  record.method = check_run.program.method;
  if (record.outcome == Outcome::Fail && !check_run.saved_case.empty()) {
    record.conclude(Outcome::Pass);
  } else {
    record.conclude(Outcome::Fail, fmt::format("the canary's failure was not recorded, so no pass "
                                               "in this run can be trusted; its outcome was {}",
                                               name(record.outcome)));
  }
}

/// A ledger is published, and these folders mean nothing on another machine (EVIDENCE-4).
std::string without_local_folders(std::string text, const CheckRun& check_run) {
  const auto erase_each = [&](const std::string& start, std::size_t random_bytes) {
    for (std::size_t at = text.find(start); at != std::string::npos; at = text.find(start, at)) {
      const std::size_t end = at + start.size() + random_bytes;
      if (end < text.size() && text[end] == '/') {
        text.erase(at, end + 1 - at);
      } else {
        ++at;
      }
    }
  };
  erase_each(check_run.installation.root / "libexec" / "plumbline", 0);
  // Every temporary folder is named as this one is, but for the end that mkdtemp chooses.
  constexpr std::size_t chosen = 6;
  const std::string& scratch = check_run.scratch.native();
  erase_each(scratch.substr(0, scratch.size() - chosen), chosen);
  return text;
}

}  // namespace

std::vector<Check> checks_of(const Installation& installation, const Program& program) {
  if (program.needs_source && !installation.source) {
    return {{&program, "", {{Outcome::NotRun, "it needs the source"}}}};
  }
  if (!program.lacks.empty()) return {{&program, "", {{Outcome::NotRun, program.lacks}}}};
  // Its record would vouch for the source that was built, and be of another.
  if (program.reads_source() && !program.is_built_from(*installation.source)) {
    return {{&program, "", {{Outcome::Error, "its sources have changed since it was built"}}}};
  }
  const auto parts = parts_of(installation, program);
  if (!parts) return {{&program, "", {{Outcome::Error, parts.error().message}}}};
  std::vector<Check> checks;
  for (const std::string& part : *parts) checks.push_back({&program, part});
  return checks;
}

std::vector<Check> quick_checks_of(const Installation& installation, const Program& program) {
  std::vector<Check> checks = checks_of(installation, program);
  std::erase_if(checks, [](const Check& check) { return check.depth() == Depth::Full; });
  return checks;
}

std::vector<Check> sanitized_checks(const Installation& installation,
                                    const std::string& component) {
  std::vector<Check> checks;
  for (const Program& program : installation.programs) {
    if (program.component != component || !program.is_sanitized()) continue;
    std::ranges::move(quick_checks_of(installation, program), std::back_inserter(checks));
  }
  return checks;
}

Record blank_record(const Check& check, const Setting& setting) {
  Record record{
      .check = check.name(),
      .component = check.program->component,
      .method = check.program->method,
      .seed = setting.seed,
      .replay = fmt::format("plumbcheck verify --check {} --profile {} --seed {}",
                            os::shell_word(check.name()), setting.profile.name, setting.seed),
      .source_digest = check.program->digest,
      .inputs = check.program->inputs};
  if (check.program->driver == Driver::Faults) record.places = {{check.program->subject.at(0)}};
  if (check.obstacle) record.conclude(check.obstacle->first, check.obstacle->second);
  return record;
}

Result<Record> run_check(const Installation& installation, const Check& check,
                         const Setting& setting) {
  if (check.obstacle) return blank_record(check, setting);
  const auto scratch = os::TemporaryFolder::create();
  if (!scratch) return std::unexpected(scratch.error());
  CheckRun check_run{installation, *check.program, setting, scratch->path(),
                     blank_record(check, setting)};
  const auto start = os::Clock::now();
  if (check.program->driver == Driver::LibFuzzer) {
    run_fuzzer(check_run);
  } else {
    run_test(check_run, check.part);
  }
  if (check.program->driver == Driver::Canary) judge_canary(check_run);
  check_run.record.seconds = seconds_since(start);
  check_run.record.reason = without_local_folders(check_run.record.reason, check_run);
  if (check_run.record.is_bad() && !setting.findings.empty()) {
    if (auto kept = keep_findings(check_run); !kept) return std::unexpected(kept.error());
  }
  // A run keeps every record. The log has the whole of it.
  if (std::string& reason = check_run.record.reason; reason.size() > longest_reason) {
    reason = reason.substr(0, text::valid_length(reason.substr(0, longest_reason))) + "...";
  }
  return std::move(check_run.record);
}

Result<> run_checks(const Installation& installation, std::span<const Check> checks,
                    const Setting& setting, std::size_t jobs, const Keep& keep) {
  return in_parallel(
      checks, jobs,
      [&](const Check& check, std::size_t /*worker*/) {
        return run_check(installation, check, setting);
      },
      [&](const Check& /*check*/, Record record) { return keep(std::move(record)); });
}

double seconds_since(os::Clock::time_point start) {
  return std::round(std::chrono::duration<double, std::milli>(os::Clock::now() - start).count()) /
         1000;
}

}  // namespace plumbline::evidence
