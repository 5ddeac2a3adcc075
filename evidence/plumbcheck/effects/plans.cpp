#include "plumbcheck/effects/plans.h"

#include "plumbcheck/crash/power_loss.h"

namespace plumbline::evidence {
namespace {

constexpr std::size_t most_kept_plans = 100'000;

/// PROTOCOL-17
std::vector<Point> points_at(Fault fault, std::span<const Taken> steps, std::size_t index) {
  const auto& [step, is_a_change, traced_before] = steps[index];
  std::vector<Point> points = {{fault, Moment::Before, step}, {fault, Moment::After, step}};
  if (fault == Fault::Write ? !is_a_change : step.effect.empty()) return {};
  if (fault == Fault::Effect) points.push_back({fault, Moment::Returned, step});
  if (fault != Fault::Write) return points;
  // Just after one change is as just before the next, unless an effect comes between.
  for (const Taken& next : steps.subspan(index + 1)) {
    if (next.is_a_change) points.pop_back();
    if (next.is_a_change || !next.step.effect.empty()) break;
  }
  return points;
}

}  // namespace

void Plans::add(FaultPlan plan, bool is_likely) {
  ++count_;
  std::string spelling = std::to_string(seed_);
  for (const Point& point : plan) spelling += point.spelling();
  kept_.emplace(std::pair(!is_likely, std::hash<std::string>()(spelling)), std::move(plan));
  if (kept_.size() > most_kept_plans) kept_.erase(std::prev(kept_.end()));
}

void Plans::add_all(Fault fault, const Calm& calm) {
  if (fault == Fault::Power) return add_power_losses(calm);
  for (std::size_t index = 0; index < calm.steps.size(); ++index) {
    for (const Point& point : points_at(fault, calm.steps, index)) add({point}, index == 0);
  }
}

/// EVIDENCE-17. Until a sync or an effect the unsynced calls only grow, so the disks just before
/// one include those of every moment since the last.
void Plans::add_power_losses(const Calm& calm) {
  disk::Outage outage(*calm.disk);
  const auto add_disks = [&](Moment moment, const Step& step, std::size_t traced_before) {
    outage.advance_to(traced_before);
    for (const std::size_t disk : outage.disks()) {
      add({{Fault::Power, moment, step, disk}}, outage.is_likely_to_fail(disk));
    }
  };
  for (const Taken& taken : calm.steps) {
    if (!taken.is_a_change) add_disks(Moment::Before, taken.step, taken.traced_before);
  }
  add_disks(Moment::Exit, {}, calm.disk->calls.size());
}

void Plans::add_recoveries(const Trial& trial) {
  const std::vector<Taken>& steps = trial.history.steps;
  // Past its first effect, a program has mostly recovered.
  bool is_recovering = true;
  for (std::size_t index = 0; index < steps.size(); ++index) {
    for (const Fault fault : {Fault::Effect, Fault::Write}) {
      for (const Point& point : points_at(fault, steps, index)) {
        add({trial.plan.front(), point}, is_recovering);
      }
    }
    is_recovering = is_recovering && steps[index].step.effect.empty();
  }
}

std::vector<FaultPlan> Plans::in_order() const {
  std::vector<FaultPlan> plans;
  plans.reserve(kept_.size());
  for (const auto& [rank, plan] : kept_) plans.push_back(plan);
  return plans;
}

}  // namespace plumbline::evidence
