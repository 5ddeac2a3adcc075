#include "plumbcheck/strength/coverage.h"

#include <sstream>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "plumbcheck/check/parallel.h"
#include "plumbcheck/ledger/digest.h"
#include "plumbcheck/strength/cited_code.h"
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
      judge_the_rest(*check.program, *covered, record);
    }
    record.seconds = seconds_since(start);
    return record;
  }

 private:
  /// One run of one check.
  struct Counted {
    Record record;
    /// Empty if it left no counts.
    std::string profile{};
  };

  Result<Counted> count(const Check& check, const Program& coverage) const {
    const os::Path folder = scratch_ / sha256(check.name());
    Setting setting{.coverage = folder};
    setting.profile.fuzz_seconds = 0;
    auto record = run_check(installation_, check, setting);
    if (!record) return std::unexpected(record.error());
    if (record->is_bad()) {
      return refuse(Code::CheckFailed, record->check + " did not pass: " + record->reason);
    }
    const std::set<os::Path> raw = files_in(folder, ".profraw");
    if (raw.empty()) return Counted{std::move(*record)};
    // A raw file has every counter of its program, and those of all checks would take gigabytes.
    const std::string profile = folder.native() + ".profdata";
    const Result<> merged = merge(coverage, {raw.begin(), raw.end()}, profile);
    if (!merged) return std::unexpected(merged.error());
    std::filesystem::remove_all(folder);
    return Counted{std::move(*record), profile};
  }

  static Result<> merge(const Program& coverage, const std::vector<std::string>& profiles,
                        const std::string& into) {
    // A kill or a limit on the size of files can tear one of them. Its counts are then lost.
    std::vector<std::string> command = {
        coverage.command.at(0), "merge", "--failure-mode=all", "-sparse", "-o", into};
    command.insert(command.end(), profiles.begin(), profiles.end());
    const auto merged = output_of({command}, llvm_patience);
    return merged ? Result<>() : std::unexpected(merged.error());
  }

  /// Runs a component's checks, once however many checks of coverage want their counts.
  const Result<std::vector<Counted>>& counts_of(const std::string& component,
                                                const Program& coverage) {
    const auto [known, is_new] = counted_.try_emplace(component);
    Result<std::vector<Counted>>& all = known->second;
    if (!is_new) return all;
    const Result<> done = in_parallel(
        sanitized_checks(installation_, component), jobs_,
        [&](const Check& check, std::size_t /*worker*/) { return count(check, coverage); },
        [&](const Check& /*check*/, Counted one) {
          all->push_back(std::move(one));
          return Result<>();
        });
    if (!done) all = std::unexpected(done.error());
    return all;
  }

  /// Of the counts that were merged last.
  [[nodiscard]] Result<std::string> export_with(const Program& coverage,
                                                std::vector<std::string> options) const {
    const os::Path programs = installation_.root / "libexec" / "plumbline";
    options.insert(options.begin(), {coverage.command.at(1), "export", "-skip-expansions",
                                     "-instr-profile=" + merged_});
    options.push_back(programs / "plumbline");
    if (coverage.driver == Driver::LineCoverage &&
        std::filesystem::exists(programs / "plumbcheck")) {
      options.insert(options.end(), {"-object", programs / "plumbcheck"});
    }
    for (const Program& program : installation_.programs) {
      if (program.is_sanitized() &&
          std::ranges::count(coverage.checked_by, program.component) > 0) {
        options.insert(options.end(), {"-object", installation_.command_of(program).front()});
      }
    }
    return output_of({options}, llvm_patience);
  }

  Result<Covered> measure(const Program& coverage) {
    const std::vector<std::string>& subject = coverage.subject;
    std::vector<std::string> profiles;
    for (const std::string& component : coverage.checked_by) {
      const auto& counts = counts_of(component, coverage);
      if (!counts) return std::unexpected(counts.error());
      for (const Counted& one : *counts) {
        if (!one.profile.empty()) profiles.push_back(one.profile);
      }
    }
    if (auto merged = merge(coverage, profiles, merged_); !merged) {
      return std::unexpected(merged.error());
    }
    const auto exported = export_with(
        coverage, {coverage.driver == Driver::LineCoverage ? "-summary-only" : "-skip-functions",
                   "-ignore-filename-regex=(^|/)(tests|fuzz|oracles)/[a-z_]+/[a-z_]+[.]"});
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

  /// EVIDENCE-9. By check, the requirements that it cites and none of whose code it ran.
  Result<Json> unearned_citations(const Program& coverage) const {
    const auto lcov =
        export_with(coverage, {"-format=lcov", "-skip-branches",
                               "-ignore-filename-regex=(^|/)(fuzz|oracles)/|_test[.]cpp$"});
    if (!lcov) return std::unexpected(lcov.error());
    const auto citations = find_citations(*installation_.source, installation_.code);
    auto cited = citations ? cited_functions(*installation_.source, *citations, *lcov)
                           : std::unexpected(citations.error());
    if (!cited) return std::unexpected(cited.error());
    std::map<std::string, std::vector<std::string>> unearned;
    for (const std::string& component : coverage.checked_by) {
      for (const auto& [record, profile] : *counted_.at(component)) {
        if (!record.is_backing()) continue;
        const auto ran = profile.empty()
                             ? Result<std::string>()
                             : output_of({{coverage.command.at(0), "show", "--covered", profile}},
                                         llvm_patience);
        if (!ran) return std::unexpected(ran.error());
        std::vector<std::string> ids = record.requirements;
        std::istringstream lines(*ran);
        for (std::string function; !ids.empty() && std::getline(lines, function);) {
          std::erase_if(ids, [&](const auto& id) { return (*cited)[id].contains(function); });
        }
        if (!ids.empty()) unearned[record.check] = ids;
      }
    }
    return Json(unearned);
  }

  /// EVIDENCE-10
  void judge_the_rest(const Program& coverage, const Covered& covered, Record& record) const {
    const auto unearned = unearned_citations(coverage);
    if (!unearned) return record.conclude(Outcome::Error, unearned.error().message);
    record.cases = covered.lines.total;
    record.measures = {{"lines", to_json(covered.lines)}, {"unearned", *unearned}};
    if (covered.lines.reaches(least_lines)) return record.conclude(Outcome::Pass);
    record.conclude(Outcome::Fail, "only " + covered.lines.percent() + " of the lines ran");
  }

  const Installation& installation_;
  std::size_t jobs_;
  os::Path scratch_;
  std::string merged_ = scratch_ / "merged.profdata";
  std::map<std::string, Result<std::vector<Counted>>> counted_;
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
