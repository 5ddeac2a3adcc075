#include "plumbcheck/effects/findings.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace plumbline::evidence {
namespace {

/// The fewest faults, the least that a disk lost, and then the soonest. No two trials are equal.
auto length_of(const Trial& trial) {
  const auto& events = trial.history.events;
  const auto soonest = std::ranges::find(events, Event::Kind::Fault, &Event::kind) - events.begin();
  std::size_t lost = 0;
  for (const Strike& strike : trial.strikes) lost += strike.lost_contents + strike.lost_names;
  std::string spelling;
  for (const Point& point : trial.plan) spelling += point.spelling();
  return std::tuple(trial.plan.size(), lost, soonest, events.size(), spelling);
}

}  // namespace

EffectFindings::EffectFindings(const EffectsOptions& options) : options_(options) {
  for (const std::string_view key : harm_names) counts[std::string(key)] = 0;
  counts.insert({{"kills", 0}, {"reconciled", 0}, {"excused", 0}});
}

/// PROTOCOL-19
void EffectFindings::add(const Trial& trial) {
  const std::vector<Harm> failures = failures_of(trial, options_);
  Tally& tally = faults[fault_of(trial.plan)];
  ++tally.tried;
  if (trial.strikes.size() < trial.plan.size()) ++tally.missed;
  if (!failures.empty()) ++tally.failed;
  if (!trial.strikes.empty()) ++counts["kills"];
  if (trial.was_reconciled) ++counts["reconciled"];
  for (const Harm harm : harms_of(trial)) {
    const bool is_excused = std::ranges::count(failures, harm) == 0;
    ++counts[std::string(name(harm))];
    if (is_excused && harm == Harm::Repeated) ++counts["excused"];
    const bool is_in_flight = harm == Harm::Repeated && trial.repeats_only_in_flight;
    Kind& kind = kinds_.try_emplace({harm, is_in_flight}, harm, is_excused).first->second;
    if (++kind.trials == 1 || length_of(trial) < length_of(kind.shortest)) kind.shortest = trial;
  }
}

std::vector<std::string> EffectFindings::Kind::timeline() const {
  std::vector<std::string> lines = shortest.history.timeline();
  if (shortest.history.calls.empty() && shortest.lost.empty()) return lines;
  lines.push_back("in all: " + listed(shortest.history.happened()));
  for (const auto& [one, names] : {std::pair(Harm::Repeated, &shortest.repeated),
                                   {Harm::Lost, &shortest.lost},
                                   {Harm::Diverged, &shortest.diverged},
                                   {Harm::Unexpected, &shortest.unexpected}}) {
    if (!names->empty()) lines.back() += fmt::format("; {}: {}", name(one), listed(*names));
  }
  return lines;
}

std::vector<const EffectFindings::Kind*> EffectFindings::kinds() const {
  std::vector<const Kind*> all;
  all.reserve(kinds_.size());
  for (const auto& [key, kind] : kinds_) all.push_back(&kind);
  std::ranges::sort(all, {}, [](const Kind* kind) {
    return std::tuple(kind->is_excused, kind->harm, length_of(kind->shortest));
  });
  return all;
}

std::string EffectFindings::replay_of(const Kind* kind, std::uint32_t seed) const {
  Names words = {"plumbcheck", "effects"};
  const auto add = [&](const char* option, const std::optional<std::string>& value) {
    if (value) words.insert(words.end(), {option, *value});
  };
  const auto seconds = [](std::chrono::duration<double> time) {
    return fmt::to_string(time.count());
  };
  if (kind) {
    for (const Point& point : kind->shortest.plan) add("--at", point.spelling());
  } else {
    for (const std::string& point : options_.at) add("--at", point);
    for (const std::string& some : options_.faults) add("--faults", some);
    add("--seed", std::to_string(seed));
    add("--budget", seconds(options_.budget));
  }
  if (options_.allows_in_flight) words.emplace_back("--allow-in-flight");
  if (options_.allows_stop) words.emplace_back("--allow-stop");
  if (options_.timeout.count() > 0) add("--timeout", seconds(options_.timeout));
  add("--setup", options_.setup);
  add("--teardown", options_.teardown);
  add("--check", options_.check);
  add("--reconcile", options_.reconcile);
  return as_typed(words) + " -- " + as_typed(options_.command);
}

std::vector<Record> EffectFindings::records(std::uint32_t seed) const {
  std::vector<Record> all;
  const auto add = [&](const std::string& check, Fault fault, const Kind* kind) -> Record& {
    return all.emplace_back(Record{.check = "effects/" + check,
                                   .component = "effects",
                                   .method = fault == Fault::Power ? "power" : "crash",
                                   .seed = seed,
                                   .replay = replay_of(kind, seed)});
  };
  std::map<Harm, int> seen;
  for (const Kind* kind : kinds()) {
    const int number = ++seen[kind->harm];
    Record& record =
        add(fmt::format("{}/{}", name(kind->harm), number), fault_of(kind->shortest.plan), kind);
    record.cases = kind->trials;
    record.measures["remedy"] = kind->remedy();
    if (kind->is_excused) record.measures["excused"] = true;
    record.conclude(Outcome::Fail, fmt::format("{}", fmt::join(kind->timeline(), "\n")));
  }
  for (const auto& [fault, tally] : faults) {
    const std::string check(name(fault));
    if (!tally.obstacle.empty()) {
      add(check + "/untried", fault, nullptr).conclude(Outcome::Error, tally.obstacle);
    }
    const std::uint64_t sound = tally.tried - std::min(tally.tried, tally.failed + tally.missed);
    if (sound == 0) continue;
    Record& record = add(check + "/survived", fault, nullptr);
    record.cases = sound;
    record.seconds = std::round(tally.seconds * 1000) / 1000;
    record.measures["trials"] = to_json(Share{tally.tried - tally.missed, tally.planned});
    record.conclude(Outcome::Pass);
  }
  return all;
}

}  // namespace plumbline::evidence
