#include "plumbcheck/strength/mutated_build.h"

#include <cmath>
#include <sstream>

#include <fmt/core.h>

#include "console/console.h"
#include "plumbcheck/run/parallel.h"
#include "plumbcheck/strength/outside_tool.h"
#include "plumbcheck/strength/switch/mutant_switch.h"

namespace plumbline::evidence {
namespace {

/// Takes the mutants of each line that the compiler complains of out of the weave. False if there
/// were none.
bool unweave_blamed(const std::string& said, std::vector<MutatedFile>& files) {
  bool has_changed = false;
  std::istringstream lines(said);
  // An error in mutant_switch.h is followed by a note of the line that led to it.
  bool is_owed = false;
  for (std::string line; std::getline(lines, line);) {
    is_owed |= line.contains(" error: ");
    if (!is_owed || (!line.contains(" error: ") && !line.contains(" note: in instantiation")))
      continue;
    for (MutatedFile& file : files) {
      for (Mutant& mutant :
           line.contains(file.path + ":") ? std::span(file.mutants) : std::span<Mutant>()) {
        if (!line.contains(fmt::format("{}:{}:", file.path, mutant.line))) continue;
        is_owed = false;
        if (!std::exchange(mutant.needs_a_build, true)) has_changed = true;
      }
    }
  }
  return has_changed;
}

/// The seed is fixed, so that a mutant survives every run or none.
Setting quick_setting() {
  Setting setting;
  setting.profile.fuzz_seconds = 0;
  return setting;
}

}  // namespace

Result<> MutatedBuild::prepare(std::vector<MutatedFile> files,
                               const std::set<std::string>& components, const std::string& script) {
  files_ = std::move(files);
  std::size_t number = 0;
  for (MutatedFile& file : files_) {
    auto text = os::read_file(source() / file.path, max_json_bytes);
    if (!text) return std::unexpected(text.error());
    file.source = std::move(*text);
    file.mutants = mutants_of(file.path, file.source, file.is_core, number);
    if (!file.mutants.empty()) number = file.mutants.back().number + 2;
  }
  if (number > mutant::most_numbers)
    return refuse(Code::Limit, "there are too many mutants to number");
  std::vector<const Program*> programs;
  std::vector<std::string> command = {"./" + script};
  for (const Program& program : copy_.installation().programs) {
    if (!program.meets_mutants() || !components.contains(program.component)) continue;
    programs.push_back(&program);
    command.push_back(program.name);
  }
  if (auto built = build_woven(std::move(command)); !built) return built;
  std::vector<Check> checks;
  for (const Program* program : programs)
    std::ranges::move(checks_of(copy_.installation(), *program), std::back_inserter(checks));
  return learn_marks(checks);
}

Result<> MutatedBuild::build_woven(std::vector<std::string> command) {
  const os::Command build{
      std::move(command), {{"CMAKE_BUILD_PARALLEL_LEVEL", std::to_string(jobs_)}}, source()};
  while (true) {
    for (const MutatedFile& file : files_) {
      const std::string text = woven(file.source, file.mutants);
      const bool is_current = os::read_file(source() / file.path, max_json_bytes) == text;
      if (auto written = is_current ? Result<>() : os::write_file(source() / file.path, text);
          !written)
        return written;
    }
    console::Console::note("  building the mutants");
    const auto finished = os::run(build, std::chrono::hours(2));
    if (!finished) return std::unexpected(finished.error());
    if (finished->exit.succeeded()) return {};
    if (!unweave_blamed(finished->output, files_)) {
      return refuse(Code::CommandFailed,
                    "the mutants could not be built" + complaint_of(*finished));
    }
  }
}

Result<> MutatedBuild::learn_marks(const std::vector<Check>& checks) {
  marks_.assign(mutant::most_numbers, '\0');
  const auto learn = [&](const Check& check, std::size_t worker) -> Result<MarkedCheck> {
    const os::Path file = source() / fmt::format("marks-{}", worker);
    if (auto written = os::write_file(file, std::string(mutant::most_numbers, '\0')); !written)
      return std::unexpected(written.error());
    Setting setting = quick_setting();
    setting.environment = {{"PLUMBLINE_MARKS", file}};
    const auto record = run_check(copy_.installation(), check, setting);
    auto marks = record ? os::read_file(file, max_json_bytes) : std::unexpected(record.error());
    if (!marks) return std::unexpected(marks.error());
    if (record->is_bad()) {
      return refuse(Code::CheckFailed, "with nothing planted, the copy does not pass: " +
                                           record->check + ": " + record->reason);
    }
    return MarkedCheck{{check, record->method, record->seconds}, std::move(*marks)};
  };
  return in_parallel(checks, jobs_, learn, [&](const Check& /*check*/, MarkedCheck marked) {
    std::ranges::transform(marks_, marked.marks, marks_.begin(),
                           [](char a, char b) { return static_cast<char>(a | b); });
    checks_.push_back(std::move(marked));
    return Result<>();
  });
}

bool MutatedBuild::applies(const Mutant& mutant) const {
  return marks_[mutant.number] != mutant::Inapplicable;
}

bool MutatedBuild::needs_a_build(const Mutant& mutant) const {
  return mutant.needs_a_build || (mutant.is_constexpr && marks_[mutant.number] == 0);
}

std::vector<MutatedBuild::MarkedCheck*> MutatedBuild::in_order(
    const std::string& file, const std::function<bool(const MarkedCheck&)>& is_wanted) {
  const std::scoped_lock lock(catches_turn_);
  std::multimap<double, MarkedCheck*> by_cost;
  for (MarkedCheck& check : checks_) {
    if (is_wanted(check))
      by_cost.emplace((check.baseline.seconds + 0.01) / (1 + check.catches[file]), &check);
  }
  std::vector<MarkedCheck*> ordered;
  ordered.reserve(by_cost.size());
  for (const auto& [cost, check] : by_cost) ordered.push_back(check);
  return ordered;
}

Result<Fate> MutatedBuild::run(MarkedCheck& check, const Mutant& mutant, bool is_chosen) {
  // Most hangs are loops. A limit on the processor's time ends those soon, however busy the machine
  // is.
  const long seconds = 1 + std::lround(4 * check.baseline.seconds);
  Setting setting = quick_setting();
  setting.profile.timeout = std::chrono::seconds(4 + (2 * seconds));
  setting.environment = {{"PLUMBLINE_MUTANT", is_chosen ? std::to_string(mutant.number) : "-1"},
                         {"PLUMBLINE_MUTANT_SECONDS", std::to_string(seconds)},
                         {"GTEST_BREAK_ON_FAILURE", "1"}};
  const auto detection = copy_.detect(check.baseline, setting);
  if (!detection) return std::unexpected(detection.error());
  if (detection->kind == Detection::Kind::Missed) return Fate::Survived;
  const std::scoped_lock lock(catches_turn_);
  ++check.catches[mutant.file];
  return detection->kind == Detection::Kind::Hung ? Fate::TimedOut : Fate::Caught;
}

Result<Fate> MutatedBuild::choose(const Mutant& mutant) {
  const auto matters = [&](const MarkedCheck& check) {
    return (check.marks[mutant.number] & mutant::Mattered) != 0;
  };
  for (MarkedCheck* check : in_order(mutant.file, matters)) {
    if (auto fate = run(*check, mutant, true); fate != Fate::Survived) return fate;
  }
  return Fate::Survived;
}

Result<Fate> MutatedBuild::build_with(const Mutant& mutant, const MutatedFile& file) {
  const auto write = [&](const std::string& text) {
    copy_.note_change();
    return os::write_file(source() / file.path, text);
  };
  if (auto written = write(edited(file.source, mutant.plain)); !written)
    return std::unexpected(written.error());
  Result<Fate> fate = Fate::Survived;
  auto checks = in_order(file.path, [&](const MarkedCheck& check) {
    return check.baseline.check.program->component == file.component;
  });
  // A fuzzer is one small file, so it is by far the quickest to build.
  const auto is_a_fuzzer = [](const MarkedCheck* check) {
    return check->baseline.method == "fuzz";
  };
  std::ranges::sort(checks, {}, [&, all = checks](const MarkedCheck* check) {
    return std::pair(!is_a_fuzzer(check), std::ranges::find(all, check) - all.begin());
  });
  for (MarkedCheck* check : checks) {
    fate = copy_.build(check->baseline.check.program->name, jobs_) ? run(*check, mutant, false)
                                                                   : Fate::NotCompiled;
    if (fate != Fate::Survived) break;
  }
  if (auto written = write(file.source); !written) return std::unexpected(written.error());
  return fate;
}

}  // namespace plumbline::evidence
