// `plumbcheck effects`: tells what came of the trials, and gives the verdict (PROTOCOL-19).
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "console/wording.h"
#include "plumbcheck/commands/commands.h"
#include "plumbcheck/commands/new_run.h"
#include "plumbcheck/effects/campaign.h"

namespace plumbline::evidence {
namespace {

void tell_kind(const EffectFindings::Kind& kind, const std::string& replay, Console& console) {
  const Trial& trial = kind.shortest;
  const Point& point = trial.plan.back();
  const Json json = {{"kind", name(kind.harm)},
                     {"trials", kind.trials},
                     {"fault", name(fault_of(trial.plan))},
                     {"effect", point.step.effect},
                     {"moment", moment_names[std::to_underlying(point.moment)]},
                     {"repeated", trial.repeated},
                     {"lost", trial.lost},
                     {"timeline", kind.timeline()},
                     {"remedy", kind.remedy()},
                     {"replay", replay}};
  if (!console.json().contains("shortest")) console.json()["shortest"] = json;
  if (!kind.is_excused) console.json()["failures"].push_back(json);
  console.print(
      fmt::format("{}: {}, in {}. The shortest timeline:", kind.is_excused ? "Allowed" : "Failed",
                  name(kind.harm), console::counted(kind.trials, "trial")));
  for (const std::string& line : kind.timeline()) {
    std::string indented = "  ";
    for (const char c : line) indented += c == '\n' ? "\n    | " : std::string(1, c);
    console.print(indented);
  }
  console.print(kind.is_excused ? ""
                                : fmt::format("Remedy: {}\nReplay: {}\n", kind.remedy(), replay));
}

/// Gives what could not be tried, and why.
std::string tell_faults(const EffectsRun& run, const EffectsOptions& options, std::uint32_t seed,
                        Console& console) {
  std::map<std::string, std::vector<std::string_view>> untried;
  for (const auto& [fault, tally] : run.findings.faults) {
    Json& json = console.json()["faults"][name(fault)];
    json = {{"tried", tally.tried - tally.missed}, {"of", tally.planned}, {"failed", tally.failed}};
    if (!tally.obstacle.empty()) json["untried"] = tally.obstacle;
    if (!tally.obstacle.empty()) untried[tally.obstacle].push_back(name(fault));
    if (!tally.obstacle.empty() && tally.tried == 0) continue;
    std::string line = fmt::format("{}: tried {} of {}, and {} failed", name(fault),
                                   tally.tried - tally.missed, tally.planned, tally.failed);
    if (tally.missed > 0) {
      line += fmt::format("; {} more did not come to their point", tally.missed);
    }
    if (tally.tried < tally.planned) {
      line += fmt::format("; a sample by --seed {} within --budget {}", seed,
                          std::chrono::duration<double>(options.budget).count());
    }
    console.print(line);
  }
  std::string said;
  for (const auto& [why, faults] : untried) {
    said += fmt::format(". It could not try {}: {}", fmt::join(faults, " or "), why);
  }
  return said;
}

std::string counts_of(const EffectsRun& run) {
  const auto& counts = run.findings.counts;
  std::string said = fmt::format("{}, {}: {} repeated, {} lost, {} stopped",
                                 console::counted(run.effects.size(), "effect"),
                                 console::counted(counts.at("kills"), "trial"),
                                 counts.at("repeated"), counts.at("lost"), counts.at("stopped"));
  for (const char* key : {"hung", "damaged", "diverged", "unexpected", "reconciled", "excused"}) {
    if (counts.at(key) > 0) said += fmt::format(", {} {}", counts.at(key), key);
  }
  return said;
}

Result<> keep_records(const EffectsRun& run, const Installation& installation,
                      const EffectsOptions& options, const Header& header, Console& console) {
  Names typed = options.command;
  for (const auto& script : {options.setup, options.teardown, options.check, options.reconcile}) {
    typed.push_back(script.value_or(""));
  }
  auto kept = NewRun::start_theirs(installation,
                                   options.ledger_folder.empty()
                                       ? installation.default_ledger_folder() / "effects"
                                       : os::Path(options.ledger_folder),
                                   header, typed);
  if (!kept) return std::unexpected(kept.error());
  for (Record& record : run.findings.records(header.seed)) {
    if (auto added = kept->add(std::move(record)); !added) return added;
  }
  const auto sealed = kept->seal();
  return sealed ? kept->publish(console) : sealed;
}

}  // namespace

Result<> effects(const Installation& installation, EffectsOptions options, Console& console) {
  options.helpers = installation.root / "libexec" / "plumbline";
  Header header = new_header(installation, "effects", options.seed);
  header.components = {"effects"};
  header.implementation = as_typed(options.command);
  const auto run = try_faults(options, header.seed);
  if (!run) return std::unexpected(run.error());

  console.json() = {
      {"verdict", "fail"}, {"effects", run->effects},        {"seed", header.seed},
      {"jobs", run->jobs}, {"counts", run->findings.counts}, {"failures", Json::array()}};
  const auto kinds = run->findings.kinds();
  const bool has_failed = !kinds.empty() && !kinds.front()->is_excused;
  for (const EffectFindings::Kind* kind : kinds) {
    if (kind->is_excused && has_failed) break;
    tell_kind(*kind, run->findings.replay_of(kind, header.seed), console);
  }
  const std::string untried = tell_faults(*run, options, header.seed, console);
  if (auto kept = keep_records(*run, installation, options, header, console); !kept) return kept;
  Console::flush();
  if (has_failed) return refuse(Code::CheckFailed, counts_of(*run) + untried);
  console.json()["verdict"] = "incomplete";
  if (!untried.empty()) return refuse(Code::Unsupported, counts_of(*run) + untried);
  if (run->findings.counts.at("kills") == 0) {
    return refuse(Code::Protocol,
                  "no fault struck, so nothing was checked; the program must make an effect or "
                  "change $PLUMBCHECK_STATE where one of --faults or --at can strike");
  }
  console.json()["verdict"] = "pass";
  console.print("Pass. " + counts_of(*run) + ".");
  return {};
}

}  // namespace plumbline::evidence
