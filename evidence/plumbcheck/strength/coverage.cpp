#include "plumbcheck/strength/coverage.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "plumbcheck/ledger/digest.h"
#include "plumbcheck/strength/coverage_export.h"
#include "plumbcheck/strength/host_coverage.h"
#include "plumbcheck/strength/tool_output.h"

namespace plumbline::evidence {
namespace {

constexpr unsigned least_mcdc = 95;
constexpr unsigned least_lines = 90;
constexpr std::chrono::minutes llvm_patience(10);

/// A file's name in the source, if it is one of `places` or under one, and otherwise empty.
/// llvm-cov may give the checkout's own path in several ways.
std::string name_among(std::span<const std::string> places, const std::string& path) {
  for (const std::string& place : places) {
    const std::size_t at = ("/" + path + "/").rfind("/" + place + "/");
    if (at != std::string::npos) return path.substr(at);
  }
  return {};
}

class CoverageRun {
 public:
  CoverageRun(const Installation& installation, std::size_t jobs, os::Path scratch)
      : installation_(installation), jobs_(jobs), scratch_(std::move(scratch)) {}

  /// EVIDENCE-10
  Record run(const Check& check) {
    // The seed is fixed, so that a gap is found by every run or by none.
    Record record = blank_record(check, {});
    record.requirements = {"EVIDENCE-10"};
    record.places = {Place::here()};
    const auto start = os::Clock::now();
    if (const auto covered = measure(*check.program); !covered) {
      record.conclude(Outcome::Error, covered.error().message);
    } else if (check.program->driver == Driver::HostCoverage) {
      judge_hosts(*installation_.source, check.program->reasons, *covered, record);
    } else if (check.program->driver == Driver::CoreCoverage) {
      judge_core(installation_.component(check.program->component), *covered, record);
    } else {
      record.cases = covered->lines.total;
      record.measures["lines"] = to_json(covered->lines);
      const bool is_enough = covered->lines.reaches(least_lines);
      record.conclude(is_enough ? Outcome::Pass : Outcome::Fail,
                      is_enough ? "" : "only " + covered->lines.percent() + " of the lines ran");
    }
    record.seconds = seconds_since(start);
    return record;
  }

 private:
  /// Runs a component's checks, once however many checks of coverage want their counts.
  Result<> count(const std::string& component) {
    if (const auto known = counted_.find(component); known != counted_.end()) return known->second;
    Setting setting{.coverage = scratch_ / component};
    setting.profile.fuzz_seconds = 0;
    return counted_[component] = run_checks(
               installation_, sanitized_checks(installation_, component), setting, jobs_,
               [](const Record& record) -> Result<> {
                 if (!record.is_bad()) return {};
                 return refuse(Code::CheckFailed, record.check + " did not pass: " + record.reason);
               });
  }

  Result<Covered> measure(const Program& coverage) {
    const bool is_of_lines = coverage.driver == Driver::LineCoverage;
    const std::vector<std::string>& components = coverage.checked_by;
    const std::vector<std::string>& subject = coverage.subject;
    const std::string profile = scratch_ / "merged.profdata";
    std::vector<std::string> merge = {coverage.command.at(0), "merge", "-sparse", "-o", profile};
    for (const std::string& component : components) {
      if (auto counted = count(component); !counted) return std::unexpected(counted.error());
      for (const os::Path& raw : files_in(scratch_ / component, ".profraw")) merge.push_back(raw);
    }
    const auto merged = output_of({merge}, llvm_patience);
    if (!merged) return std::unexpected(merged.error());

    const os::Path programs = installation_.root / "libexec" / "plumbline";
    std::vector<std::string> report = {
        coverage.command.at(1),
        "export",
        "-instr-profile=" + profile,
        "-skip-expansions",
        is_of_lines ? "-summary-only" : "-skip-functions",
        "-ignore-filename-regex=(^|/)(tests|fuzz|oracles)/[a-z_]+/[a-z_]+[.]",
        programs / "plumbline"};
    if (is_of_lines && std::filesystem::exists(programs / "plumbcheck")) {
      report.insert(report.end(), {"-object", programs / "plumbcheck"});
    }
    for (const Program& program : installation_.programs) {
      if (!program.is_sanitized() || std::ranges::count(components, program.component) == 0) {
        continue;
      }
      report.insert(report.end(), {"-object", installation_.command_of(program).front()});
    }
    const auto exported = output_of({report}, llvm_patience);
    if (!exported) return std::unexpected(exported.error());
    const auto name_of = [&](const std::string& path) {
      return is_anothers(path, coverage) ? "" : name_among(subject, path);
    };
    auto covered = read_coverage(*exported, name_of);
    for (const std::string& file : source_files(*installation_.source, subject)) {
      // The check's arguments name the sources that are known to have no counters.
      if (!covered || !file.ends_with(".cpp") || name_of(file).empty() ||
          covered->files.contains(file) || std::ranges::count(coverage.command, file) > 0) {
        continue;
      }
      return refuse(Code::CheckFailed, file + " was not measured");
    }
    return covered;
  }

  /// Whether the file is a core's or another component's host, and so is measured there.
  [[nodiscard]] bool is_anothers(const std::string& path, const Program& coverage) const {
    return coverage.driver != Driver::CoreCoverage &&
           std::ranges::any_of(installation_.described, [&](const auto& named) {
             const auto& [name, component] = named;
             return !name_among(component.core, path).empty() ||
                    (name != coverage.component && !name_among(component.hosts, path).empty());
           });
  }

  /// EVIDENCE-10
  void judge_core(const Component& component, const Covered& covered, Record& record) const {
    const os::Path& source = *installation_.source;
    const auto lines_in = [&](const std::vector<std::string>& places) {
      std::ptrdiff_t lines = 0;
      for (const std::string& file : source_files(source, places)) {
        lines +=
            std::ranges::count(os::read_file(source / file, max_json_bytes).value_or(""), '\n');
      }
      return lines;
    };
    record.cases = covered.branches.total;
    record.measures = {
        {"branches", to_json(covered.branches)}, {"mcdc", to_json(covered.mcdc)},
        {"lines", to_json(covered.lines)},       {"missed", covered.missed},
        {"core_size", lines_in(component.core)}, {"oracle_size", lines_in({component.oracle})}};
    if (covered.branches.reaches(100) && covered.mcdc.reaches(least_mcdc)) {
      record.conclude(Outcome::Pass);
    } else {
      record.conclude(Outcome::Fail, fmt::format("{} of the branches, and {} of MC/DC\n  {}",
                                                 covered.branches.percent(), covered.mcdc.percent(),
                                                 fmt::join(covered.missed, "\n  ")));
    }
  }

  const Installation& installation_;
  std::size_t jobs_;
  os::Path scratch_;
  std::map<std::string, Result<>> counted_;
};

}  // namespace

Result<> measure_coverage(const Installation& installation, std::span<const Check> checks,
                          std::size_t jobs, const Keep& keep) {
  const auto scratch = os::TemporaryFolder::create();
  if (!scratch) return std::unexpected(scratch.error());
  CoverageRun coverage(installation, jobs, scratch->path());
  for (const Check& check : checks) {
    if (auto kept = keep(coverage.run(check)); !kept) return kept;
  }
  return {};
}

}  // namespace plumbline::evidence
