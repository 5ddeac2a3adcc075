#include "plumbcheck/effects/judgement.h"

#include <algorithm>

namespace plumbline::evidence {
namespace {

bool take_one(Names& names, const std::string& name) {
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) return false;
  names.erase(found);
  return true;
}

/// PROTOCOL-15. Each fault excuses the call that had begun last, and earlier ones that can be open
/// together with it.
Result<bool> are_in_flight(Names repeated, const Trial& trial, Calm& calm) {
  const std::vector<EffectCall>& calls = trial.history.calls;
  const auto as_in_a_calm_run = [&](const EffectCall& call) {
    const auto count = static_cast<std::size_t>(std::ranges::count(calm.effects, call.name));
    return Step{call.name, std::min(call.earlier + 1, count)};
  };
  for (const Strike& strike : trial.strikes) {
    if (strike.has_one_in_flight && calls[strike.calls - 1].has_happened) {
      take_one(repeated, calls[strike.calls - 1].name);
    }
  }
  if (!calm.options.allows_in_flight) return repeated.empty();
  std::size_t start = 0;
  for (const Strike& strike : trial.strikes) {
    const std::size_t first = std::exchange(start, strike.calls);
    if (!strike.has_one_in_flight) continue;
    std::set<Step> open = {as_in_a_calm_run(calls[strike.calls - 1])};
    // A frozen program's other steps are under way too, and may call only once it wakes.
    const std::size_t end = strike.point.fault == Fault::Freeze ? calls.size() : strike.calls;
    for (std::size_t i = end; i-- > first;) {
      const Step step = as_in_a_calm_run(calls[i]);
      if (calls[i].has_happened && !open.contains(step) && take_one(repeated, step.effect)) {
        open.insert(step);
      }
    }
    if (auto can = calm.can_overlap(open); !can || !*can) return can;
  }
  return repeated.empty();
}

bool has_changed_a_key(const Trial& trial) {
  return std::ranges::any_of(trial.history.calls, [&](const EffectCall& call) {
    return !call.key.empty() && std::ranges::count(trial.repeated, call.name) > 0;
  });
}

/// Empty unless the fault itself suggests one.
std::string_view remedy_for(const Strike& strike) {
  if (strike.lost_contents > 0) {
    return "Sync the file, before it is renamed and before anything relies on it.";
  }
  if (strike.lost_names > 0) {
    return "Sync the folder, after a file in it is made, renamed or removed.";
  }
  if (strike.is_in_a_rewrite) {
    return "Write and rename: put the new bytes in another file, and rename that over the old one.";
  }
  if (strike.point.fault == Fault::Freeze) {
    return "Hold a lock that a frozen copy keeps, such as flock's; or use a key for each effect.";
  }
  return {};
}

}  // namespace

/// PROTOCOL-15
Result<> judge(Trial& trial, Calm& calm) {
  const Names happened = trial.history.happened();
  for (std::string& name : surplus(happened, calm.effects)) {
    const bool is_known = std::ranges::count(calm.effects, name) > 0;
    (is_known ? trial.repeated : trial.unexpected).push_back(std::move(name));
  }
  if (trial.end == Trial::End::Finished) trial.lost = surplus(calm.effects, happened);
  for (const EffectCall& call : trial.history.calls) {
    if (call.has_diverged) trial.diverged.push_back(call.name);
  }
  if (trial.repeated.empty()) return {};
  const Result<bool> are = are_in_flight(trial.repeated, trial, calm);
  if (!are) return std::unexpected(are.error());
  trial.repeats_only_in_flight = *are;
  return {};
}

std::vector<Harm> harms_of(const Trial& trial) {
  std::vector<Harm> harms;
  for (const auto& [harm, holds] : {std::pair(Harm::Damaged, trial.end == Trial::End::Damaged),
                                    {Harm::Repeated, !trial.repeated.empty()},
                                    {Harm::Lost, !trial.lost.empty()},
                                    {Harm::Diverged, !trial.diverged.empty()},
                                    {Harm::Unexpected, !trial.unexpected.empty()},
                                    {Harm::Hung, trial.end == Trial::End::Hung},
                                    {Harm::Stopped, trial.end == Trial::End::Stopped}}) {
    if (holds) harms.push_back(harm);
  }
  return harms;
}

/// PROTOCOL-15
std::vector<Harm> failures_of(const Trial& trial, const EffectsOptions& options) {
  std::vector<Harm> harms = harms_of(trial);
  if (options.allows_in_flight && trial.repeats_only_in_flight) std::erase(harms, Harm::Repeated);
  if (options.allows_stop) std::erase(harms, Harm::Stopped);
  return harms;
}

/// PROTOCOL-19
std::string_view remedy_for(Harm harm, const Trial& trial) {
  if (harm == Harm::Diverged) {
    return "Store the payload before the first call, and send that again.";
  }
  if (harm == Harm::Unexpected) return "Make each effect's name from the work, or store it first.";
  const bool is_in_flight = harm == Harm::Repeated && trial.repeats_only_in_flight;
  if (harm == Harm::Repeated && has_changed_a_key(trial)) {
    return "Use a key that survives a restart: make it from the work, or sync it to disk first.";
  }
  if (!is_in_flight && !trial.strikes.empty() && !remedy_for(trial.strikes.back()).empty()) {
    return remedy_for(trial.strikes.back());
  }
  if (is_in_flight) {
    return "Use a key, so that a second call does nothing. Or record the intent first, and stop "
           "when in doubt.";
  }
  if (harm == Harm::Repeated) {
    return "Record each step as soon as it ends, and skip it on a restart; or use a key.";
  }
  if (harm == Harm::Lost) {
    return "Record the intent first, but mark a step as done only once its call has succeeded.";
  }
  if (harm == Harm::Damaged) {
    return "Make the whole change in one step: write and rename, or use one transaction.";
  }
  if (harm == Harm::Hung) {
    return "Use a lock that ends with its process, such as flock's. If it is only slow to recover, "
           "give a longer --timeout.";
  }
  return "Let it start over whatever a crash leaves, such as a lock. If it stops on purpose, give "
         "--reconcile or --allow-stop.";
}

}  // namespace plumbline::evidence
