#include "plumbcheck/effects/campaign.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "console/console.h"
#include "plumbcheck/check/parallel.h"
#include "plumbcheck/effects/plans.h"
#include "plumbline/internal/text.h"

namespace plumbline::evidence {
namespace {

/// So that a slow program of three effects is still killed at each moment.
constexpr std::size_t least_trials = 9;

using Agenda = std::map<Fault, Plans>;

Result<Agenda> one_trial(const Names& spellings, std::uint32_t seed) {
  FaultPlan plan;
  for (const std::string& spelling : spellings) {
    const auto point = Point::read(spelling);
    if (!point) return std::unexpected(point.error());
    plan.push_back(*point);
  }
  Agenda agenda;
  agenda.try_emplace(fault_of(plan), seed).first->second.add(plan);
  return agenda;
}

Result<Agenda> faults_asked_for(const Names& lists, std::uint32_t seed) {
  Agenda agenda;
  for (const std::string& word :
       split_at_commas(lists.empty() ? Names{"effect,write,recovery"} : lists)) {
    const auto* const found = std::ranges::find(fault_names, word);
    if (found == fault_names.end()) {
      return refuse(Code::Usage, fmt::format("no fault is called {}; there are: {}",
                                             text::quote(word), fmt::join(fault_names, ", ")));
    }
    agenda.try_emplace(static_cast<Fault>(found - fault_names.begin()), seed);
  }
  if (agenda.empty()) return refuse(Code::Usage, "--faults names no fault");
  // A second kill needs a first.
  if (agenda.contains(Fault::Recovery) && agenda.begin()->first == Fault::Recovery) {
    agenda.insert({{Fault::Effect, Plans(seed)}, {Fault::Write, Plans(seed)}});
  }
  return agenda;
}

/// PROTOCOL-17
std::string obstacle_to(Fault fault, const Calm& calm) {
  if (fault < Fault::Write || fault > Fault::Power) return {};
  if (!calm.is_traced) return calm.is_traced.error().message;
  return fault == Fault::Power && !calm.disk ? calm.disk.error().message : "";
}

/// PROTOCOL-18. A failure would only come again, so only a trial that survived gets a second kill.
Result<> try_plans(Fault fault, const Plans& plans, Plans* recoveries, Calm& calm,
                   Patience& patience, EffectsRun& run) {
  const std::vector<FaultPlan> all = plans.in_order();
  const os::Deadline start = os::Clock::now();
  console::Progress progress;
  EffectFindings::Tally& tally = run.findings.faults[fault];
  tally.planned = plans.count();
  const auto work = [&](const FaultPlan& plan,
                        std::size_t /*worker*/) -> Result<std::optional<Trial>> {
    const bool is_late = os::Clock::now() > start + calm.options.budget;
    if (is_late && std::cmp_greater_equal(&plan - all.data(), least_trials)) return std::nullopt;
    return run_trial(plan, calm, patience);
  };
  const auto keep = [&](const FaultPlan& /*plan*/, const std::optional<Trial>& trial) {
    if (!trial) return Result<>();
    run.findings.add(*trial);
    progress.show(fmt::format("Trials of {}", name(fault)), tally.tried, tally.planned);
    if (recoveries && !trial->strikes.empty() && failures_of(*trial, calm.options).empty()) {
      recoveries->add_recoveries(*trial);
    }
    return Result<>();
  };
  Result<> done = in_parallel(all, run.jobs, work, keep);
  tally.seconds = std::chrono::duration<double>(os::Clock::now() - start).count();
  return done;
}

}  // namespace

Result<EffectsRun> try_faults(const EffectsOptions& options, std::uint32_t seed) {
  const bool is_one = !options.at.empty();
  auto agenda = is_one ? one_trial(options.at, seed) : faults_asked_for(options.faults, seed);
  if (!agenda) return std::unexpected(agenda.error());
  const bool wants_the_disk = agenda->contains(Fault::Power);
  const auto learnt = Calm::learn(
      options,
      wants_the_disk || agenda->contains(Fault::Write) || agenda->contains(Fault::Recovery),
      wants_the_disk);
  if (!learnt) return std::unexpected(learnt.error());
  Calm& calm = **learnt;
  const Result<bool> is_apart = options.jobs || is_one ? false : calm.shares_nothing();
  if (!is_apart) return std::unexpected(is_apart.error());
  EffectsRun run{calm.effects, options.jobs.value_or(*is_apart ? default_jobs() : 1),
                 EffectFindings(options)};
  Patience patience(calm);
  if (agenda->contains(Fault::Freeze) && !agenda->contains(Fault::Effect) &&
      !calm.effects.empty()) {
    // It shows how long a second copy may need to take over.
    const auto timed =
        run_trial({{Fault::Effect, Moment::Before, {calm.effects[0], 1}}}, calm, patience);
    if (!timed) return std::unexpected(timed.error());
  }
  const auto recovery = agenda->find(Fault::Recovery);
  for (auto& [fault, plans] : *agenda) {
    run.findings.faults[fault].obstacle = obstacle_to(fault, calm);
    if (!run.findings.faults[fault].obstacle.empty() && fault != Fault::Recovery) continue;
    if (!is_one && fault != Fault::Recovery) plans.add_all(fault, calm);
    Plans* recoveries =
        recovery != agenda->end() && fault < Fault::Recovery ? &recovery->second : nullptr;
    if (auto tried = try_plans(fault, plans, recoveries, calm, patience, run); !tried) {
      return std::unexpected(tried.error());
    }
  }
  return run;
}

}  // namespace plumbline::evidence
