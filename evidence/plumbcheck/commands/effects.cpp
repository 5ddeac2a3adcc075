// `plumbcheck effects`: tries every kill, and tells what came of them (PROTOCOL-15).
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "console/wording.h"
#include "plumbcheck/commands/commands.h"
#include "plumbcheck/commands/new_run.h"
#include "plumbcheck/effects/trial.h"

namespace plumbline::evidence {
namespace {

constexpr std::array<std::string_view, 3> moment_names = {"before", "after", "returned"};

/// The worst first.
enum class Standing : std::uint8_t { Failed, Excused, Stopped, Sound };

class Findings {
 public:
  explicit Findings(const EffectsOptions& options) : options_(options) {}

  void add(Trial trial, double seconds) {
    const Standing standing = standing_of(trial);
    for (const auto& [key, holds] : {std::pair("kills", true),
                                     {"repeated", !trial.repeated.empty()},
                                     {"lost", !trial.lost.empty()},
                                     {"stopped", trial.has_stopped},
                                     {"reconciled", trial.was_reconciled},
                                     {"excused", standing == Standing::Excused}}) {
      counts[key] = counts.value(key, 0) + (holds ? 1 : 0);
    }
    constexpr std::array suffixes = {"/fail", "/in-flight", "/stopped", ""};
    Record& record =
        records[fmt::format("effects/{}{}", moment_names[std::to_underlying(trial.point.moment)],
                            suffixes[std::to_underlying(standing)])];
    record.outcome = standing <= Standing::Excused ? Outcome::Fail : Outcome::Pass;
    record.seconds += seconds;
    if (standing == Standing::Excused) record.measures["excused"] = true;
    if (++record.cases == 1 && standing != Standing::Sound) {
      record.reason = fmt::format("{}", fmt::join(trial.timeline, "\n"));
    }
    if (!shortest || std::pair(standing, trial.length) < std::pair(worst, shortest->length)) {
      worst = standing;
      shortest = std::move(trial);
    }
  }

  Json counts = Json::object();
  std::map<std::string, Record> records;
  Standing worst = Standing::Sound;
  /// Among those of the worst standing.
  std::optional<Trial> shortest;

 private:
  /// PROTOCOL-15
  [[nodiscard]] Standing standing_of(const Trial& trial) const {
    const bool is_excused = options_.allows_in_flight && trial.repeats_only_in_flight();
    if (!trial.lost.empty() || (!trial.repeated.empty() && !is_excused) ||
        (trial.has_stopped && options_.reconcile)) {
      return Standing::Failed;
    }
    if (is_excused) return Standing::Excused;
    return trial.has_stopped ? Standing::Stopped : Standing::Sound;
  }

  const EffectsOptions& options_;
};

std::string as_typed(std::span<const std::string> words) {
  std::string line;
  for (const std::string& word : words) line += (line.empty() ? "" : " ") + os::shell_word(word);
  return line;
}

Result<> keep_findings(Findings& findings, const Installation& installation,
                       const EffectsOptions& options, Console& console) {
  Header header = new_header(installation, "effects", 0);
  header.components = {"effects"};
  header.implementation = as_typed(options.command);
  auto kept =
      NewRun::start(installation,
                    options.ledger_folder.empty() ? installation.default_ledger_folder() / "effects"
                                                  : os::Path(options.ledger_folder),
                    header);
  if (!kept) return std::unexpected(kept.error());
  const std::string replay = fmt::format(
      "plumbcheck effects{}{} -- {}", options.allows_in_flight ? " --allow-in-flight" : "",
      options.reconcile ? " --reconcile " + os::shell_word(*options.reconcile) : "",
      header.implementation);
  for (auto& [check, record] : findings.records) {
    record.check = check;
    record.component = "effects";
    record.method = "crash";
    record.seconds = std::round(record.seconds * 1000) / 1000;
    record.replay = replay;
    if (auto added = kept->add(std::move(record)); !added) return added;
  }
  const auto sealed = kept->seal();
  return sealed ? kept->publish(console) : sealed;
}

void tell_timeline(const Findings& findings, Console& console) {
  if (findings.worst == Standing::Sound) return;
  constexpr std::array headings = {
      "The shortest timeline that fails:", "The shortest timeline that --allow-in-flight excuses:",
      "The shortest timeline in which it stops:"};
  const Trial& trial = *findings.shortest;
  console.json()["shortest"] = {{"effect", trial.point.name},
                                {"moment", moment_names[std::to_underlying(trial.point.moment)]},
                                {"repeated", trial.repeated},
                                {"lost", trial.lost},
                                {"timeline", trial.timeline}};
  console.print(headings.at(std::to_underlying(findings.worst)));
  for (const std::string& line : trial.timeline) {
    std::string indented = "  ";
    for (const char c : line) indented += c == '\n' ? "\n    | " : std::string(1, c);
    console.print(indented);
  }
}

}  // namespace

Result<> effects(const Installation& installation, const EffectsOptions& options,
                 Console& console) {
  const os::Path effect_program = installation.root / "libexec" / "plumbline" / "plumbcheck-effect";
  Trials trials(options, effect_program);
  const auto points = trials.learn();
  if (!points) return std::unexpected(points.error());
  Findings findings(options);
  console::Progress progress;
  for (std::size_t done = 0; const KillPoint& point : *points) {
    progress.show("Kills", done++, points->size());
    const os::Deadline started = os::Clock::now();
    auto trial = trials.kill_at(point);
    if (!trial) return std::unexpected(trial.error());
    findings.add(std::move(*trial),
                 std::chrono::duration<double>(os::Clock::now() - started).count());
  }
  progress.clear();

  const bool has_failed = findings.worst == Standing::Failed;
  console.json() = {{"verdict", has_failed ? "fail" : "pass"},
                    {"effects", trials.calm_effects()},
                    {"counts", findings.counts}};
  tell_timeline(findings, console);
  if (auto kept = keep_findings(findings, installation, options, console); !kept) return kept;
  const auto count = [&](const char* key) { return findings.counts[key].get<std::uint64_t>(); };
  std::string said = fmt::format("{}, {}: {} repeated, {} lost, {} stopped",
                                 console::counted(trials.calm_effects().size(), "effect"),
                                 console::counted(count("kills"), "kill"), count("repeated"),
                                 count("lost"), count("stopped"));
  if (options.reconcile) said += fmt::format(", {} reconciled", count("reconciled"));
  if (options.allows_in_flight) said += fmt::format(", {} excused as in flight", count("excused"));
  Console::flush();
  if (has_failed) return refuse(Code::CheckFailed, said);
  console.print("Pass. " + said +
                (count("stopped") > 0 ? ". To see it finish too, give --reconcile." : "."));
  return {};
}

}  // namespace plumbline::evidence
