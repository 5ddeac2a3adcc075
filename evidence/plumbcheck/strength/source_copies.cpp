#include "plumbcheck/strength/source_copies.h"

#include <cmath>

#include "plumbcheck/strength/tool_output.h"

namespace plumbline::evidence {
namespace {

namespace fs = std::filesystem;

/// Each takes about 1 GB of disk.
constexpr std::size_t most_copies = 4;

}  // namespace

Result<SourceCopy> SourceCopy::create(const Installation& original, const std::string& script,
                                      std::size_t jobs) {
  auto folder = os::TemporaryFolder::create();
  if (!folder) return std::unexpected(folder.error());
  Installation copy = original;
  copy.source = folder->path();
  copy.root = folder->path() / "build";
  for (const fs::directory_entry& entry : fs::directory_iterator(*original.source)) {
    const std::string name = entry.path().filename();
    if (name.starts_with('.') || name == "build" || entry.path() == original.root) continue;
    fs::copy(entry, *copy.source / name,
             fs::copy_options::recursive | fs::copy_options::copy_symlinks);
  }
  fs::create_directory(copy.root);
  for (const char* kept : {"packages", "release", "share"}) {
    fs::create_directory_symlink(original.root / kept, copy.root / kept);
  }
  // Only the plain build makes it, and the tests of crashes start it.
  const os::Path keeper = "libexec/plumbline/plumbcheck-keeper";
  fs::create_directories(copy.root / keeper.parent_path());
  fs::create_symlink(original.root / keeper, copy.root / keeper);
  return SourceCopy(std::move(*folder), std::move(copy), script, jobs);
}

Result<> SourceCopy::check_holds(const Program& program) const {
  if (program.is_built_from(source())) return {};
  return refuse(Code::LedgerStale,
                "the sources of " + program.name + " have changed since it was built");
}

Result<> SourceCopy::run(std::vector<std::string> command, std::size_t jobs) const {
  const auto said = output_of(
      {std::move(command), {{"CMAKE_BUILD_PARALLEL_LEVEL", std::to_string(jobs)}}, source()},
      std::chrono::hours(2));
  return said ? Result<>() : std::unexpected(said.error());
}

Result<> SourceCopy::build(const std::string& program, std::size_t jobs) {
  if (built_.contains(program)) return {};
  auto built = run({"./" + script_, program}, jobs);
  if (built) built_.insert(program);
  return built;
}

Result<Detection> SourceCopy::try_check(const BaselineCheck& baseline, std::uint32_t seed) {
  if (auto built = build(baseline.check.program->name); !built) {
    return std::unexpected(built.error());
  }
  Setting setting{.seed = seed};
  // Enough to fail and shrink on a busy machine. A defect that loops for ever is common.
  setting.profile.timeout = std::chrono::seconds(15 + std::lround(4 * baseline.seconds));
  return detect(baseline, setting);
}

Result<Detection> SourceCopy::detect(const BaselineCheck& baseline, const Setting& setting) const {
  auto record = run_check(installation_, baseline.check, setting);
  if (!record) return std::unexpected(record.error());
  using enum Detection::Kind;
  // A test may meet a deadline of its own first, and then fails.
  const bool waited = record->is_bad() && record->seconds > baseline.seconds + 30;
  if (waited || record->measures.contains("hung")) return Detection{Hung, std::move(*record)};
  // Any other error, such as a program that could not be started, says nothing of the defect.
  const bool objected = record->outcome == Outcome::Fail || record->measures.contains("crashed");
  return Detection{objected ? Caught : Missed, std::move(*record)};
}

const Result<std::vector<BaselineCheck>>& SourceCopies::baseline(const Program& defect) {
  if (!baselines_.contains(defect.component)) {
    baselines_.emplace(defect.component, establish(defect));
  }
  return baselines_.at(defect.component);
}

Result<> SourceCopies::make_copies(const std::string& script) {
  const std::size_t count = std::min(jobs_, most_copies);
  while (copies_.size() < count) {
    auto copy = SourceCopy::create(installation_, script, jobs_ / count);
    if (!copy) return std::unexpected(copy.error());
    copies_.push_back(std::move(*copy));
  }
  return {};
}

Result<std::vector<BaselineCheck>> SourceCopies::establish(const Program& defect) {
  if (auto made = make_copies(defect.command.front()); !made) return std::unexpected(made.error());
  const std::string& component = defect.component;
  Result<> done;
  // One after another, so that the later ones find everything in the cache.
  for (SourceCopy& copy : copies_) {
    for (const Program& program : installation_.programs) {
      if (done && program.component == component && program.is_sanitized()) {
        done = copy.build(program.name, jobs_);
      }
    }
  }
  const SourceCopy& first = copies_.front();
  const std::vector<Check> checks = sanitized_checks(first.installation(), component);
  std::vector<BaselineCheck> passed;
  const auto keep = [&](const Record& record) -> Result<> {
    if (record.is_bad()) return refuse(Code::CheckFailed, record.check + ": " + record.reason);
    passed.push_back(
        {*std::ranges::find(checks, record.check, &Check::name), record.method, record.seconds});
    return {};
  };
  if (done) done = run_checks(first.installation(), checks, {.seed = seed}, jobs_, keep);
  if (!done) {
    return refuse(done.error().code,
                  "with nothing planted, the copy does not pass: " + done.error().message);
  }
  std::ranges::sort(passed, {}, &BaselineCheck::seconds);
  return passed;
}

}  // namespace plumbline::evidence
