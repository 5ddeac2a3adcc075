#include "plumbcheck/effects/trial.h"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "plumbline/internal/text.h"

namespace plumbline::evidence {
namespace {

using Names = std::vector<std::string>;

/// What `a` has more often than `b`. Effects may run side by side, so their order does not count.
Names surplus(Names a, Names b) {
  std::ranges::sort(a);
  std::ranges::sort(b);
  Names more;
  std::ranges::set_difference(a, b, std::back_inserter(more));
  return more;
}

std::string listed(std::span<const std::string> names) {
  if (names.size() > 12) {
    return fmt::format("{} ... {}", listed(names.first(4)), listed(names.last(6)));
  }
  return names.empty() ? "no effect" : text::one_line(fmt::format("{}", fmt::join(names, " ")));
}

std::string described(const KillPoint& point) {
  constexpr std::array moments = {"just before {}", "just after {}, before its call returned",
                                  "soon after the call of {} returned"};
  return fmt::format(fmt::runtime(moments[std::to_underlying(point.moment)]),
                     text::quote(point.name));
}

std::unexpected<Error> during(const std::string& when, const Error& error) {
  return refuse(error.code, when + ", " + error.message);
}

}  // namespace

Result<Names> Trials::run_calmly() const {
  const auto runner = CrashRunner::set_up(effect_program_);
  if (!runner) return std::unexpected(runner.error());
  auto execution = runner->run({options_.command}, options_.timeout);
  if (!execution) return during("on a calm run of the program", execution.error());
  if (!execution->end.exit.succeeded()) {
    return refuse(Code::CommandFailed, "on a calm run, with no kill, the program " +
                                           execution->end.exit.describe() +
                                           execution->end.last_words());
  }
  return std::move(execution->effects);
}

/// PROTOCOL-15
Result<std::vector<KillPoint>> Trials::learn() {
  auto first = run_calmly();
  if (!first) return std::unexpected(first.error());
  if (first->empty()) {
    return refuse(Code::Protocol,
                  "the program made no effect; for each it must run \"$PLUMBCHECK_EFFECT\" NAME");
  }
  const auto second = run_calmly();
  if (!second) return std::unexpected(second.error());
  if (!std::ranges::is_permutation(*first, *second)) {
    return refuse(Code::Protocol,
                  fmt::format("the program made different effects on two calm runs: {}, and then "
                              "{}. Its effects' names must "
                              "be the same each time, and all of its state under $PLUMBCHECK_STATE",
                              listed(*first), listed(*second)));
  }
  calm_ = std::move(*first);
  std::vector<KillPoint> points;
  for (auto effect = calm_.begin(); effect != calm_.end(); ++effect) {
    const auto occurrence = static_cast<std::size_t>(std::count(calm_.begin(), effect, *effect));
    for (const Moment moment : {Moment::Before, Moment::After, Moment::Returned}) {
      points.push_back({*effect, occurrence, moment});
    }
  }
  return points;
}

Result<> Trials::reconcile(const CrashRunner& runner, std::span<const std::string> happened,
                           Trial& trial) const {
  std::string lines;
  for (const std::string& name : happened) lines += name + '\n';
  const os::Path file = runner.folder() / "happened";
  if (auto written = os::write_file(file, lines); !written) return written;
  const bool has_happened =
      std::cmp_greater(std::ranges::count(happened, trial.point.name), trial.point.occurrence);
  const os::Command command{
      {"sh", "-c", "exec <\"$PLUMBCHECK_HAPPENED\"\n" + *options_.reconcile, "reconcile",
       trial.point.name, has_happened ? "applied" : "not-applied"},
      {{"PLUMBCHECK_HAPPENED", file}}};
  const auto execution = runner.run(command, options_.timeout);
  if (!execution) return during("while --reconcile ran", execution.error());
  if (!execution->effects.empty()) {
    return refuse(Code::Protocol, "--reconcile made an effect, which only the program may do");
  }
  trial.was_reconciled = true;
  trial.timeline.push_back("--reconcile " + execution->end.exit.describe() +
                           (execution->end.exit.succeeded() ? "" : execution->end.last_words()));
  return {};
}

/// PROTOCOL-15
Result<Trial> Trials::kill_at(const KillPoint& point) const {
  const auto runner = CrashRunner::set_up(effect_program_);
  if (!runner) return std::unexpected(runner.error());
  auto execution = runner->run({options_.command}, options_.timeout, point);
  if (!execution) {
    return during("before the program was to be killed " + described(point), execution.error());
  }
  if (!execution->has_met_its_point) {
    return refuse(Code::Protocol,
                  fmt::format("the program made different effects this time: it {} without {}{}",
                              execution->end.exit.describe(), text::quote(point.name),
                              execution->end.last_words()));
  }
  Trial trial{point,
              {fmt::format("started, made {}, and was killed {}", listed(execution->effects),
                           described(point))}};
  Names happened = execution->effects;
  for (bool may_reconcile = options_.reconcile.has_value();; may_reconcile = false) {
    execution = runner->run({options_.command}, options_.timeout);
    if (!execution) {
      return during("once the program was killed " + described(point) + " and started again",
                    execution.error());
    }
    happened.insert(happened.end(), execution->effects.begin(), execution->effects.end());
    trial.has_stopped = !execution->end.exit.succeeded();
    trial.timeline.push_back(fmt::format("started again, made {}, and {}{}",
                                         listed(execution->effects), execution->end.exit.describe(),
                                         trial.has_stopped ? execution->end.last_words() : ""));
    if (!trial.has_stopped || !may_reconcile) break;
    if (auto told = reconcile(*runner, happened, trial); !told) {
      return std::unexpected(told.error());
    }
  }
  trial.length = happened.size();
  trial.repeated = surplus(happened, calm_);
  if (!trial.has_stopped) trial.lost = surplus(calm_, happened);
  trial.timeline.push_back(
      fmt::format("in all: {}{}{}", listed(happened),
                  trial.repeated.empty() ? "" : "; repeated: " + listed(trial.repeated),
                  trial.lost.empty() ? "" : "; lost: " + listed(trial.lost)));
  return trial;
}

}  // namespace plumbline::evidence
