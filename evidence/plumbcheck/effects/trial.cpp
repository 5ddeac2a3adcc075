#include "plumbcheck/effects/trial.h"

#include <algorithm>

#include <fmt/format.h>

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
  const auto rig = Rig::set_up(effect_program_);
  if (!rig) return std::unexpected(rig.error());
  auto life = rig->run({options_.command}, options_.timeout);
  if (!life) return during("on a calm run of the program", life.error());
  if (!life->end.exit.succeeded()) {
    return refuse(Code::CommandFailed, "on a calm run, with no kill, the program " +
                                           life->end.exit.describe() + life->end.last_words());
  }
  return std::move(life->effects);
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

Result<> Trials::reconcile(const Rig& rig, std::span<const std::string> happened,
                           Trial& trial) const {
  std::string lines;
  for (const std::string& name : happened) lines += name + '\n';
  const os::Path file = rig.folder() / "happened";
  if (auto written = os::write_file(file, lines); !written) return written;
  const bool has_happened =
      std::cmp_greater(std::ranges::count(happened, trial.point.name), trial.point.occurrence);
  const os::Command command{
      {"sh", "-c", "exec <\"$PLUMBCHECK_HAPPENED\"\n" + *options_.reconcile, "reconcile",
       trial.point.name, has_happened ? "applied" : "not-applied"},
      {{"PLUMBCHECK_HAPPENED", file}}};
  const auto life = rig.run(command, options_.timeout);
  if (!life) return during("while --reconcile ran", life.error());
  if (!life->effects.empty()) {
    return refuse(Code::Protocol, "--reconcile made an effect, which only the program may do");
  }
  trial.was_reconciled = true;
  trial.timeline.push_back("--reconcile " + life->end.exit.describe() +
                           (life->end.exit.succeeded() ? "" : life->end.last_words()));
  return {};
}

/// PROTOCOL-15
Result<Trial> Trials::kill_at(const KillPoint& point) const {
  const auto rig = Rig::set_up(effect_program_);
  if (!rig) return std::unexpected(rig.error());
  auto life = rig->run({options_.command}, options_.timeout, point);
  if (!life) return during("before the program was to be killed " + described(point), life.error());
  if (!life->has_met_its_point) {
    return refuse(
        Code::Protocol,
        fmt::format("the program made different effects this time: it {} without {}{}",
                    life->end.exit.describe(), text::quote(point.name), life->end.last_words()));
  }
  Trial trial{point,
              {fmt::format("started, made {}, and was killed {}", listed(life->effects),
                           described(point))}};
  Names happened = life->effects;
  for (bool may_reconcile = options_.reconcile.has_value();; may_reconcile = false) {
    life = rig->run({options_.command}, options_.timeout);
    if (!life) {
      return during("once the program was killed " + described(point) + " and started again",
                    life.error());
    }
    happened.insert(happened.end(), life->effects.begin(), life->effects.end());
    trial.has_stopped = !life->end.exit.succeeded();
    trial.timeline.push_back(fmt::format("started again, made {}, and {}{}", listed(life->effects),
                                         life->end.exit.describe(),
                                         trial.has_stopped ? life->end.last_words() : ""));
    if (!trial.has_stopped || !may_reconcile) break;
    if (auto told = reconcile(*rig, happened, trial); !told) return std::unexpected(told.error());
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
