#include "plumbcheck/strength/mutated_build.h"

#include <cmath>
#include <sstream>

#include <fmt/format.h>

#include "console/console.h"
#include "plumbcheck/check/parallel.h"
#include "plumbcheck/strength/switch/mutant_switch.h"
#include "plumbcheck/strength/tool_output.h"

namespace plumbline::evidence {
namespace {

/// Of checks, that a mutant meets alone before it joins a group.
constexpr double seconds_alone = 0.3;
constexpr std::size_t largest_group = 32;

/// Takes the mutants of each line that the compiler complains of out of the weave. False if there
/// were none.
bool unweave_blamed(const std::string& said, std::vector<MutatedFile>& files) {
  bool has_changed = false;
  std::istringstream lines(said);
  // An error in mutant_switch.h is followed by a note of the line that led to it.
  bool is_owed = false;
  for (std::string line; std::getline(lines, line);) {
    is_owed |= line.contains(" error: ");
    if (!is_owed || (!line.contains(" error: ") && !line.contains(" note: in instantiation"))) {
      continue;
    }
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

bool has_mattered(const std::string& marks, const Mutant& mutant) {
  return (marks[mutant.number] & mutant::Mattered) != 0;
}

/// Two changes to one piece of logic can together pass a check that one of them alone would fail.
bool may_undo(const Mutant& a, const Mutant& b) {
  return a.file == b.file && std::max(a.line, b.line) - std::min(a.line, b.line) <= 4;
}

Result<> clear_marks(const os::Path& file, Setting& setting) {
  setting.environment["PLUMBLINE_MARKS"] = file;
  return os::write_file(file, std::string(mutant::most_numbers, '\0'));
}

/// The seed is fixed, so that a mutant survives every run or none.
Setting quick_setting() {
  Setting setting;
  setting.profile.fuzz_seconds = 0;
  return setting;
}

}  // namespace

Result<> MutatedBuild::prepare(std::vector<MutatedFile> files) {
  files_ = std::move(files);
  std::size_t number = 0;
  for (MutatedFile& file : files_) {
    auto text = os::read_file(source() / file.path, max_json_bytes);
    if (!text) return std::unexpected(text.error());
    file.source = std::move(*text);
    file.mutants = mutants_of(file.path, file.source, file.is_core, number);
    if (!file.mutants.empty()) number = file.mutants.back().number + 2;
  }
  if (number > mutant::most_numbers) {
    return refuse(Code::Limit, "there are too many mutants to number");
  }
  std::vector<const Program*> programs;
  std::vector<std::string> command = {"./" + files_.front().program->command.front()};
  for (const Program& program : copy_.installation().programs) {
    const auto meets = [&](const MutatedFile& file) { return file.is_checked_by(program); };
    if (!program.meets_mutants() || std::ranges::none_of(files_, meets)) continue;
    programs.push_back(&program);
    command.push_back(program.name);
  }
  if (auto built = build_woven(std::move(command)); !built) return built;
  std::vector<Check> checks;
  for (const Program* program : programs) {
    std::ranges::move(quick_checks_of(copy_.installation(), *program), std::back_inserter(checks));
  }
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
          !written) {
        return written;
      }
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
    Setting setting = quick_setting();
    if (auto cleared = clear_marks(file, setting); !cleared) {
      return std::unexpected(cleared.error());
    }
    const auto record = run_check(copy_.installation(), check, setting);
    auto marks = record ? os::read_file(file, max_json_bytes) : std::unexpected(record.error());
    if (!marks) return std::unexpected(marks.error());
    if (record->is_bad()) {
      return refuse(Code::CheckFailed, "with nothing planted, the copy does not pass: " +
                                           record->check + ": " + record->reason);
    }
    return MarkedCheck{{check, record->method, record->seconds}, std::move(*marks)};
  };
  return in_parallel(checks, jobs_, learn, [&](const Check& check, MarkedCheck marked) {
    // A file's record vouches only for the checks that it depends on.
    for (const MutatedFile& file : files_) {
      if (file.is_checked_by(*check.program)) continue;
      for (const Mutant& mutant : file.mutants) marked.marks[mutant.number] = 0;
    }
    std::ranges::transform(marks_, marked.marks, marks_.begin(),
                           [](char a, char b) { return static_cast<char>(a | b); });
    checks_.push_back(std::move(marked));
    return Result<>();
  });
}

bool MutatedBuild::applies(const Mutant& mutant) const {
  return marks_[mutant.number] != mutant::Inapplicable;
}

bool MutatedBuild::has_mattered_to_any(const Mutant& mutant) const {
  return has_mattered(marks_, mutant);
}

bool MutatedBuild::needs_a_build(const Mutant& mutant) const {
  return mutant.needs_a_build || (mutant.is_constexpr && marks_[mutant.number] == 0);
}

std::vector<MutatedBuild::MarkedCheck*> MutatedBuild::in_order(
    const std::string& file, const std::function<bool(const MarkedCheck&)>& is_wanted) {
  const std::scoped_lock lock(catches_turn_);
  std::multimap<double, MarkedCheck*> by_cost;
  for (MarkedCheck& check : checks_) {
    if (is_wanted(check)) {
      by_cost.emplace((check.baseline.seconds + 0.01) / (1 + check.catches[file]), &check);
    }
  }
  std::vector<MarkedCheck*> ordered;
  ordered.reserve(by_cost.size());
  for (const auto& [cost, check] : by_cost) ordered.push_back(check);
  return ordered;
}

Result<Fate> MutatedBuild::run(const MarkedCheck& check, std::span<Trial* const> chosen,
                               std::string* marks) const {
  // A check that a mutant stops leaves its folders behind. Some checks use them as another user.
  const auto litter = os::TemporaryFolder::create();
  if (!litter) return std::unexpected(litter.error());
  std::filesystem::permissions(litter->path(),
                               std::filesystem::perms::all | std::filesystem::perms::sticky_bit);
  std::string numbers;
  for (const Trial* trial : chosen) {
    numbers += (numbers.empty() ? "" : " ") + std::to_string(trial->mutant->number);
  }
  // Most hangs are loops. A limit on the processor's time ends those soon, however busy the machine
  // is.
  const long seconds = 1 + std::lround(4 * check.baseline.seconds);
  Setting setting = quick_setting();
  setting.profile.timeout = std::chrono::seconds(4 + (2 * seconds));
  setting.environment = {{"PLUMBLINE_MUTANT", numbers.empty() ? "-1" : numbers},
                         {"PLUMBLINE_MUTANT_SECONDS", std::to_string(seconds)},
                         {"PLUMBLINE_VERDICT_ONLY", "1"},
                         {"GTEST_BREAK_ON_FAILURE", "1"},
                         {"TMPDIR", litter->path()}};
  const os::Path file = litter->path() / "marks";
  if (marks != nullptr) {
    if (auto cleared = clear_marks(file, setting); !cleared) {
      return std::unexpected(cleared.error());
    }
  }
  const auto detection = copy_.detect(check.baseline, setting);
  if (!detection) return std::unexpected(detection.error());
  if (marks != nullptr) {
    *marks = os::read_file(file, max_json_bytes).value_or(std::string(mutant::most_numbers, '\0'));
  }
  if (detection->kind == Detection::Kind::Missed) return Fate::Survived;
  return detection->kind == Detection::Kind::Hung ? Fate::TimedOut : Fate::Caught;
}

Result<> MutatedBuild::try_alone(Trial& trial) {
  const Mutant& mutant = *trial.mutant;
  double seconds = 0;
  for (MarkedCheck* check : in_order(
           mutant.file, [&](const MarkedCheck& one) { return has_mattered(one.marks, mutant); })) {
    seconds += check->baseline.seconds;
    if (seconds > seconds_alone) break;
    trial.met.insert(check);
    const auto fate = run(*check, std::array{&trial});
    if (!fate) return std::unexpected(fate.error());
    if (*fate == Fate::Survived) continue;
    trial.fate = *fate;
    const std::scoped_lock lock(catches_turn_);
    ++check->catches[mutant.file];
    break;
  }
  return {};
}

/// A group that passes clears each member that mattered in it. One that fails is halved, since only
/// a failure of a mutant alone is a catch.
Result<> MutatedBuild::try_together(const MarkedCheck& check, std::vector<Trial*> group) {
  std::erase_if(group, [](const Trial* trial) { return trial->fate != Fate::Survived; });
  if (group.empty()) return {};
  std::string marks;
  const auto fate = run(check, group, &marks);
  if (!fate) return std::unexpected(fate.error());
  if (group.size() == 1) {
    if (*fate != Fate::Survived) group.front()->fate = *fate;
    return {};
  }
  if (*fate == Fate::Survived) {
    std::erase_if(group, [&](const Trial* trial) { return has_mattered(marks, *trial->mutant); });
  }
  const auto middle = group.begin() + (std::ssize(group) / 2);
  const Result<> first = try_together(check, {group.begin(), middle});
  return first ? try_together(check, {middle, group.end()}) : first;
}

Result<std::vector<Fate>> MutatedBuild::choose_each(const std::vector<const Mutant*>& mutants) {
  std::vector<Trial> trials(mutants.size());
  std::vector<Trial*> all;
  for (std::size_t i = 0; i < trials.size(); ++i) all.emplace_back(&trials[i])->mutant = mutants[i];
  console::Progress progress;
  const auto each = [&](const char* stage, const auto& items, const auto& work) {
    std::size_t done = 0;
    return in_parallel(
        items, jobs_,
        [&](auto* item, std::size_t /*worker*/) -> Result<bool> {
          const Result<> worked = work(*item);
          return worked ? Result<bool>(true) : std::unexpected(worked.error());
        },
        [&](auto* /*item*/, bool /*is_done*/) {
          progress.show(stage, ++done, items.size());
          return Result<>();
        });
  };
  // Most are caught at once. The rest would each cost every slow check, so they meet those in
  // groups.
  Result<> done = each("Mutants", all, [&](Trial& trial) { return try_alone(trial); });
  if (!done) return std::unexpected(done.error());
  done = each("Checks, on the mutants that are left",
              in_order("", [](const MarkedCheck&) { return true; }), [&](const MarkedCheck& check) {
                std::vector<std::vector<Trial*>> groups;
                for (Trial* trial : all) {
                  if (trial->fate != Fate::Survived || trial->met.contains(&check) ||
                      !has_mattered(check.marks, *trial->mutant)) {
                    continue;
                  }
                  const auto has_room = [&](const std::vector<Trial*>& group) {
                    const auto is_beside = [&](const Trial* other) {
                      return may_undo(*other->mutant, *trial->mutant);
                    };
                    return group.size() < largest_group && std::ranges::none_of(group, is_beside);
                  };
                  const auto group = std::ranges::find_if(groups, has_room);
                  (group == groups.end() ? groups.emplace_back() : *group).push_back(trial);
                }
                Result<> tried;
                for (auto group = groups.begin(); tried && group != groups.end(); ++group) {
                  tried = try_together(check, *group);
                }
                return tried;
              });
  if (!done) return std::unexpected(done.error());
  std::vector<Fate> fates;
  fates.reserve(trials.size());
  for (const Trial& trial : trials) fates.push_back(trial.fate);
  return fates;
}

Result<Fate> MutatedBuild::build_with(const Mutant& mutant, const MutatedFile& file) {
  const auto write = [&](const std::string& text) {
    copy_.note_change();
    return os::write_file(source() / file.path, text);
  };
  if (auto written = write(edited(file.source, mutant.plain)); !written) {
    return std::unexpected(written.error());
  }
  Result<Fate> fate = Fate::Survived;
  auto checks = in_order(file.path, [&](const MarkedCheck& check) {
    return check.baseline.check.program->component == file.program->component;
  });
  // A fuzzer is one small file, so it is by far the quickest to build.
  const auto is_a_fuzzer = [](const MarkedCheck* check) {
    return check->baseline.method == "fuzz";
  };
  std::ranges::sort(checks, {}, [&, all = checks](const MarkedCheck* check) {
    return std::pair(!is_a_fuzzer(check), std::ranges::find(all, check) - all.begin());
  });
  for (MarkedCheck* check : checks) {
    fate = copy_.build(check->baseline.check.program->name, jobs_) ? run(*check, {})
                                                                   : Fate::NotCompiled;
    if (fate != Fate::Survived) break;
  }
  if (auto written = write(file.source); !written) return std::unexpected(written.error());
  return fate;
}

}  // namespace plumbline::evidence
