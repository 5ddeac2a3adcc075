#include "tool/coverage.h"

#include <fmt/format.h>

#include "tool/coverage_export.h"
#include "tool/digest.h"
#include "tool/outside_tool.h"

namespace plumbline::evidence {
namespace {

constexpr unsigned least_mcdc = 95;
constexpr unsigned least_lines = 90;
constexpr std::chrono::minutes llvm_patience(10);

bool is_of_a_core(const Program& program) {
  return program.driver == Driver::Coverage && program.subject.at(0) == "impl/" + program.component;
}

/// What follows the checkout's own path, which llvm-cov may give in several ways.
std::string under(const std::string& folder, const std::string& path) {
  const std::size_t at = ("/" + path).rfind("/" + folder + "/");
  return at == std::string::npos ? "" : path.substr(at);
}

class Surveyor {
 public:
  Surveyor(const Installation& installation, std::size_t jobs, os::Path scratch)
      : installation_(installation), jobs_(jobs), scratch_(std::move(scratch)) {}

  Record survey(const Check& check) {
    // The seed is fixed, so that a gap is found by every run or by none.
    Record record = blank_record(check, {});
    record.requirements = {"EVIDENCE-10"};
    const auto start = os::Clock::now();
    if (const auto covered = measure(*check.program); !covered) {
      record.conclude(Outcome::Error, covered.error().message);
    } else if (is_of_a_core(*check.program)) {
      judge_core(*check.program, *covered, record);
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
  /// Runs a component's checks, once however many surveys want their counts.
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

  Result<Covered> measure(const Program& survey) {
    const bool is_core = is_of_a_core(survey);
    const std::set<std::string> components =
        is_core ? std::set{survey.component} : installation_.components();
    const std::string profile = scratch_ / "merged.profdata";
    std::vector<std::string> merge = {survey.command.at(0), "merge", "-sparse", "-o", profile};
    for (const std::string& component : components) {
      if (auto counted = count(component); !counted) return std::unexpected(counted.error());
      for (const os::Path& raw : files_in(scratch_ / component, ".profraw")) merge.push_back(raw);
    }
    const auto merged = output_of({merge}, llvm_patience);
    if (!merged) return std::unexpected(merged.error());

    const os::Path programs = installation_.root / "libexec" / "plumbline";
    std::vector<std::string> report = {
        survey.command.at(1),
        "export",
        "-instr-profile=" + profile,
        "-skip-expansions",
        is_core ? "-skip-functions" : "-summary-only",
        "-ignore-filename-regex=(^|/)(tests|fuzz|oracles)/[a-z_]+/[a-z_]+[.]",
        programs / "plumbline",
        "-object",
        programs / "plumbcheck"};
    for (const Program& program : installation_.programs) {
      if (!program.is_sanitized() || !components.contains(program.component)) continue;
      report.insert(report.end(), {"-object", installation_.command_of(program).front()});
    }
    const auto exported = output_of({report}, llvm_patience);
    if (!exported) return std::unexpected(exported.error());
    const auto name_of = [&](const std::string& path) {
      return is_core ? under(survey.subject[0], path) : outside_the_cores(survey, path);
    };
    auto covered = read_coverage(*exported, name_of);
    for (const std::string& file : source_files(*installation_.source, survey.subject)) {
      if (!covered || !file.ends_with(".cpp") || name_of(file).empty() ||
          covered->files.contains(file)) {
        continue;
      }
      return refuse(Code::CheckFailed, file + " was not measured");
    }
    return covered;
  }

  [[nodiscard]] std::string outside_the_cores(const Program& survey,
                                              const std::string& path) const {
    for (const Program& other : installation_.programs) {
      if (is_of_a_core(other) && !under(other.subject[0], path).empty()) return {};
    }
    for (const std::string& folder : survey.subject) {
      if (std::string name = under(folder, path); !name.empty()) return name;
    }
    return {};
  }

  void judge_core(const Program& survey, const Covered& covered, Record& record) const {
    const os::Path& source = *installation_.source;
    const auto lines_in = [&](const std::string& folder) {
      std::ptrdiff_t lines = 0;
      for (const std::string& file : source_files(source, {folder})) {
        lines +=
            std::ranges::count(os::read_file(source / file, max_json_bytes).value_or(""), '\n');
      }
      return lines;
    };
    record.cases = covered.branches.total;
    record.measures = {{"branches", to_json(covered.branches)},
                       {"mcdc", to_json(covered.mcdc)},
                       {"lines", to_json(covered.lines)},
                       {"missed", covered.missed},
                       {"core_size", lines_in(survey.subject[0])},
                       {"oracle_size", lines_in(survey.subject.at(1))}};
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
  Surveyor surveyor(installation, jobs, scratch->path());
  for (const Check& check : checks) {
    if (auto kept = keep(surveyor.survey(check)); !kept) return kept;
  }
  return {};
}

}  // namespace plumbline::evidence
