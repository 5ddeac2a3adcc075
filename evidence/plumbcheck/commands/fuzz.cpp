// `plumbcheck fuzz` (EVIDENCE-16). libFuzzer does the work; this shares out the time, and keeps
// what it finds:
//
//     TARGET/corpus/           every input that reaches something of its own
//     TARGET/findings/ID/      the smallest input for each distinct failure
//     TARGET/history.jsonl     a line for each turn that the target has had
#include <fstream>
#include <numeric>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "plumbcheck/check/checks.h"
#include "plumbcheck/check/parallel.h"
#include "plumbcheck/commands/commands.h"
#include "plumbcheck/commands/new_run.h"
#include "plumbcheck/conform/saved_case.h"
#include "plumbcheck/ledger/digest.h"
#include "plumbcheck/ledger/fuzz_totals.h"
#include "plumbcheck/ledger/machine.h"
#include "plumbline/internal/text.h"

namespace plumbline::evidence {
namespace {

namespace fs = std::filesystem;

/// A failure ends a turn, and an interrupt loses its record, so none is long.
constexpr std::uint64_t longest_turn = 300;

Result<std::vector<const Program*>> choose(const Installation& installation,
                                           const std::vector<std::string>& names) {
  std::vector<const Program*> targets;
  std::vector<std::string> known;
  for (const Program& program : installation.programs) {
    if (program.driver != Driver::LibFuzzer || !program.lacks.empty()) continue;
    known.push_back(program.name);
    if (names.empty() || std::ranges::count(names, program.name) > 0) targets.push_back(&program);
  }
  for (const std::string& name : names) {
    if (std::ranges::count(known, name) > 0) continue;
    return refuse(Code::Usage, fmt::format("no fuzz target is called {}; there are: {}",
                                           text::quote(name), fmt::join(known, ", ")));
  }
  if (targets.empty()) return refuse(Code::UnknownName, "this build has no fuzz target");
  return targets;
}

/// Shares out the turns, and adds each to the totals. Any number of threads may use it.
class Rota {
 public:
  Rota(std::vector<const Program*> targets, FuzzTotals totals, os::Path file,
       const FuzzOptions& options)
      : targets_(std::move(targets)), totals_(std::move(totals)), file_(std::move(file)) {
    const auto ceiling = [](std::uint64_t a, std::uint64_t b) { return (a + b - 1) / b; };
    // At most half of the turns go to giving each target one. Every core is busy to the end.
    const std::uint64_t rounds = std::max(ceiling(2 * targets_.size(), options.jobs),
                                          ceiling(options.minutes * 60, longest_turn));
    turns = rounds * options.jobs;
    seconds = ceiling(options.minutes * 60, rounds);
  }

  std::uint64_t turns = 0;
  std::uint64_t seconds = 0;

  /// EVIDENCE-16. Once each has had a turn, it is the one that has gone the least time with no new
  /// edge.
  const Program* next() {
    const std::scoped_lock lock(mutex_);
    const Program* target = std::ranges::min(targets_, {}, [&](const Program* one) {
      const FuzzTotal total = totals_.targets[one->name].of(*one->inputs);
      return std::pair(under_way_.contains(one->name),
                       total.quiet_seconds + (seconds * count_under_way(one->name)));
    });
    ++under_way_[target->name];
    return target;
  }

  Result<> add(const Record& turn) {
    const std::scoped_lock lock(mutex_);
    --under_way_[turn.check];
    totals_.targets[turn.check].add(turn, current_time());
    return totals_.write(file_);
  }

 private:
  [[nodiscard]] std::uint64_t count_under_way(const std::string& name) const {
    return under_way_.contains(name) ? under_way_.at(name) : 0;
  }

  std::vector<const Program*> targets_;
  FuzzTotals totals_;
  os::Path file_;
  /// It has each target that has had a turn.
  std::map<std::string, std::uint64_t> under_way_;
  std::mutex mutex_;
};

/// EVIDENCE-16
Result<> add_run(const std::string& ledger_file, FuzzTotals totals, const os::Path& file,
                 Console& console) {
  const auto ledger = read_ledger(ledger_file);
  if (!ledger) return std::unexpected(ledger.error());
  if (ledger->header.profile != "fuzz") {
    return refuse(Code::Usage,
                  text::quote_path(ledger_file) + " is not a run of 'plumbcheck fuzz'");
  }
  const bool is_new = totals.count(ledger->header);
  console.json() = {{"added", is_new}};
  console.print(is_new ? "Added to " + display_path(file) + ".\n" : "It is counted already.\n");
  if (!is_new) return {};
  for (const Record& turn : ledger->records) {
    totals.targets[turn.check].add(turn, ledger->header.started);
  }
  return totals.write(file);
}

/// Two failures are one if they have the same requirements and the same first line, which for a
/// sanitizer names the place. Returns the smallest input among them (EVIDENCE-16).
os::Path keep_if_smaller(const Record& record, const os::Path& home) {
  const std::string kind =
      fmt::format("{}\n{}", record.gist(), fmt::join(record.requirements, " "));
  const os::Path folder = home / "findings" / sha256(kind).substr(0, 12);
  const os::Path input = record.input_file;
  os::Path kept = folder / input.filename();
  if (!fs::exists(kept) || fs::file_size(input) < fs::file_size(kept)) {
    fs::create_directories(folder);
    fs::copy(input.parent_path(), folder,
             fs::copy_options::overwrite_existing | fs::copy_options::recursive);
  }
  return kept;
}

Result<> add_to_history(const Record& record, const Header& header, const os::Path& file) {
  std::ofstream history(file, std::ios::app);
  history << to_text({{"time", current_time()},
                      {"commit", header.commit},
                      {"seconds", record.seconds},
                      {"inputs", record.cases},
                      {"edges", record.measures.value("edges", Json(0))},
                      {"outcome", name(record.outcome)}})
          << '\n';
  if (history.flush()) return {};
  return os::file_error("write", file, errno);
}

/// Drops the inputs that reach nothing of their own. If that fails, all are kept. Returns how many
/// are.
Result<std::size_t> prune(const Installation& installation, const Program& target,
                          const os::Path& corpus) {
  const auto scratch = os::TemporaryFolder::create();
  if (!scratch) return std::unexpected(scratch.error());
  const os::Path needed = scratch->path() / "needed";
  fs::create_directory(needed);
  const CheckRun check_run{installation, target, {profiles.back()}, scratch->path(), {}};
  const auto merged = check_run.run({"-merge=1", needed, corpus});
  if (!merged || !merged->exit.succeeded() || fs::is_empty(needed)) {
    return files_in(corpus, "").size();
  }
  // libFuzzer renames an input by its digest. Copying first loses nothing if this is stopped.
  fs::copy(needed, corpus, fs::copy_options::skip_existing | fs::copy_options::recursive);
  const std::vector<os::Path> inputs{fs::directory_iterator(corpus), fs::directory_iterator()};
  for (const os::Path& input : inputs) {
    if (!fs::exists(needed / input.filename())) fs::remove(input);
  }
  return files_in(corpus, "").size();
}

}  // namespace

/// EVIDENCE-16
Result<> fuzz(const Installation& installation, const FuzzOptions& options, Console& console) {
  const os::Path folder = fs::absolute(
      options.folder.empty() ? (installation.source ? installation.root / "fuzz" : "plumbline-fuzz")
                             : os::Path(options.folder));
  const os::Path totals_file = installation.source
                                   ? *installation.source / FuzzTotals::file_in_the_source
                                   : folder / "fuzzing.json";
  auto totals = FuzzTotals::read(totals_file);
  if (!totals) return std::unexpected(totals.error());
  if (!options.run_to_add.empty()) {
    return add_run(options.run_to_add, *totals, totals_file, console);
  }
  const auto targets = choose(installation, options.targets);
  if (!targets) return std::unexpected(targets.error());
  Header header = new_header(installation, "fuzz", options.seed);
  totals->count(header);
  for (const Program* target : *targets) {
    fs::create_directories(folder / target->name / "corpus");
    if (std::ranges::count(header.components, target->component) == 0) {
      header.components.push_back(target->component);
    }
  }
  auto run = NewRun::start(installation, folder / "ledger", header);
  if (!run) return std::unexpected(run.error());

  Rota rota(*targets, std::move(*totals), totals_file, options);
  std::vector<std::uint32_t> turns(rota.turns);
  std::iota(turns.begin(), turns.end(), 0U);
  const auto seconds = static_cast<int>(rota.seconds);
  const Profile profile{"standard", seconds, std::chrono::seconds(seconds + 600)};
  Console::note(fmt::format("{} turns of {} s, {} at a time", turns.size(), seconds, options.jobs));
  std::map<std::string, std::string> findings;
  const auto take = [&](std::uint32_t turn, std::size_t /*worker*/) {
    const Program* target = rota.next();
    return run_check(installation, {target},
                     {.profile = profile,
                      .seed = header.seed + turn,
                      .findings = run->folder() / std::to_string(turn),
                      .corpus = folder / target->name / "corpus",
                      .shrink = shrink_saved_case});
  };
  Result<> done =
      in_parallel(turns, options.jobs, take, [&](std::uint32_t /*turn*/, const Record& record) {
        const os::Path home = folder / record.check;
        Console::note(fmt::format("{}: {}, after {} inputs and {} edges", record.check,
                                  name(record.outcome), grouped(record.cases),
                                  record.number("edges").value_or(0)));
        if (!record.input_file.empty()) {
          findings[display_path(keep_if_smaller(record, home))] = record.reason;
        }
        Result<> added = rota.add(record);
        if (added) added = run->add(record);
        return added ? add_to_history(record, header, home / "history.jsonl") : added;
      });
  if (done) done = run->seal();
  if (!done) return done;
  done = in_parallel(
      *targets, options.jobs,
      [&](const Program* target, std::size_t /*worker*/) {
        return prune(installation, *target, folder / target->name / "corpus");
      },
      [](const Program* target, std::size_t kept) {
        Console::note(fmt::format("{}: {} inputs kept", target->name, kept));
        return Result<>();
      });
  if (!done) return done;

  const Summary summary(run->ledger(), installation.requirements);
  console.json() = {{"verdict", summary.verdict()}, {"findings", Json::array()}};
  for (const auto& [file, reason] : findings) {
    console.json()["findings"].push_back({{"file", file}, {"reason", reason}});
    console.print(
        fmt::format("{}\n  replay: plumbcheck replay {}\n", reason, os::shell_word(file)));
  }
  console.print(fmt::format("Distinct findings: {}. Corpora and histories: {}\n{}", findings.size(),
                            display_path(folder), summary.headline()));
  done = run->publish(console);
  return done ? summary.result() : done;
}

}  // namespace plumbline::evidence
