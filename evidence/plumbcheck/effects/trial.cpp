#include "plumbcheck/effects/trial.h"

#include <algorithm>

#include <fmt/format.h>

#include "plumbcheck/crash/power_loss.h"
#include "plumbcheck/effects/judgement.h"
#include "plumbline/internal/text.h"

namespace plumbline::evidence {
namespace {

using Stop = Scene::Stop;
using End = Trial::End;

std::string when(const Point& point, const Scene& scene) {
  constexpr std::array at_an_effect = {"just before {}", "just after {}, before its call returned",
                                       "soon after the call of {} returned"};
  if (point.moment == Moment::Exit) return "after it had exited with status 0";
  if (!point.step.effect.empty()) {
    return fmt::format(fmt::runtime(at_an_effect.at(std::to_underlying(point.moment))),
                       text::quote(point.step.effect));
  }
  return fmt::format("just {} call {} on the state: {}",
                     moment_names[std::to_underlying(point.moment)], point.step.number,
                     scene.last_calls()[0]->describe(scene.state()));
}

/// Whether the program may be in doubt of either of two effects.
bool is_between_effects(const Strike& strike) {
  return strike.point.step.effect.empty() || strike.point.moment == Moment::Returned;
}

/// Starts the program again and again, until the trial is over.
class Player {
 public:
  /// Bit N of `tellings` says that after fault N `--reconcile` is told of the effect to come.
  Player(Trial& trial, Scene& scene, const Calm& calm, Patience& patience, unsigned tellings)
      : trial_(trial),
        scene_(scene),
        calm_(calm),
        options_(calm.options),
        patience_(patience),
        tellings_(tellings) {}

  Result<> play() {
    const auto has = [&](Fault fault) {
      return std::ranges::count(trial_.plan, fault, &Point::fault) > 0;
    };
    if (has(Fault::Power)) scene_.record_the_disk();
    // Two copies, or a program that goes on after its fault, would give no order of calls.
    is_traced_ = calm_.is_traced.value_or(false) && !has(Fault::Reply) && !has(Fault::Freeze);
    scene_.aim({trial_.plan.front()});
    Result<> done;
    for (const char* verb = "started"; done && !end_; verb = "started again") done = live(verb);
    trial_.end = end_.value_or(End::Stopped);
    patience_.learn(scene_.longest_silence(), trial_.end == End::Hung);
    return done;
  }

 private:
  Result<> live(const char* verb) {
    scene_.note(Event::Kind::Other, verb);
    const auto started = scene_.start(is_traced_);
    if (!started) return std::unexpected(started.error());
    ProcessTree& tree = **started;
    const Stop stop = scene_.wait(tree, patience_.for_an_end());
    if (stop == Stop::Reached) {
      may_reconcile_ = options_.reconcile.has_value();
      const Point& point = trial_.plan.at(trial_.strikes.size());
      if (point.fault == Fault::Reply) return fail_the_call(tree, point);
      return point.fault == Fault::Freeze ? freeze(tree, point) : crash(tree, point);
    }
    note_end(tree, stop, "");
    if (!end_ && std::exchange(may_reconcile_, false)) return reconcile();
    if (!end_) end_ = End::Stopped;
    return {};
  }

  /// An end in failure leaves the trial open.
  void note_end(ProcessTree& tree, Stop stop, const std::string& who) {
    tree.kill();
    const bool has_finished = stop == Stop::Ended && tree.end().exit.succeeded();
    std::string how = tree.end().exit.describe();
    if (stop == Stop::Silent) how = "hung: it made no effect, and did not end, in time";
    if (stop == Stop::Endless) how = "hung: it made effects without end";
    scene_.note(Event::Kind::Other, who + how + (has_finished ? "" : tree.end().last_words()));
    if (has_finished && !end_) end_ = End::Finished;
    if (stop != Stop::Ended) end_ = End::Hung;
  }

  Strike& note_strike(const Point& point, const std::string& verb) {
    scene_.note(Event::Kind::Fault, verb + " " + when(point, scene_));
    const std::size_t calls = scene_.history().calls.size();
    const std::size_t earlier = trial_.strikes.empty() ? 0 : trial_.strikes.back().calls;
    return trial_.strikes.emplace_back(point, calls,
                                       calls > earlier && point.moment != Moment::Exit);
  }

  /// PROTOCOL-17
  Result<> crash(ProcessTree& tree, const Point& point) {
    tree.kill();
    scene_.drop_held();
    Strike& strike = note_strike(point, point.fault == Fault::Power ? "lost power" : "killed");
    if (const auto& [held, made] = scene_.last_calls();
        point.fault == Fault::Write && held && made) {
      strike.is_in_a_rewrite = point.moment == Moment::Before && made->is_a_change() &&
                               held->kind == FileCall::Kind::Write && held->path == made->path;
    }
    if (point.fault == Fault::Power) lose_unsynced(strike);
    if (options_.check) {
      const auto end =
          scene_.run_beside("--check", *options_.check, {},
                            {{"PLUMBCHECK_FINISHED", point.moment == Moment::Exit ? "1" : ""}});
      if (!end) return std::unexpected(end.error());
      if (!end->exit.succeeded()) {
        scene_.note(Event::Kind::Other, "--check " + end->exit.describe() + end->last_words());
        end_ = End::Damaged;
      }
    }
    const auto next = std::span(trial_.plan).subspan(trial_.strikes.size());
    scene_.aim(next.empty() ? FaultPlan() : FaultPlan{next.front()});
    return {};
  }

  /// The disk is made from this run's own calls, since it may hold its paths and random keys.
  void lose_unsynced(Strike& strike) {
    constexpr std::size_t most_told = 4;
    scene_.recorder().catch_up();
    const disk::Trace& trace = scene_.recorder().trace();
    disk::Outage outage(trace);
    outage.advance_to(trace.calls.size());
    const disk::Loss loss = outage.loss_on(strike.point.disk);
    disk::write_folder(scene_.state(), outage.nodes_after(loss));
    for (std::size_t told = 0; const std::size_t at : loss.lost) {
      ++(trace.calls[at].kind == disk::Call::Kind::Names ? strike.lost_names
                                                         : strike.lost_contents);
      if (++told > most_told) continue;
      scene_.note(Event::Kind::Other, "the disk lost this call: " + trace.calls[at].text);
    }
    if (loss.lost.size() > most_told) {
      scene_.note(Event::Kind::Other, fmt::format("it lost {} more", loss.lost.size() - most_told));
    }
    if (loss.torn) {
      ++strike.lost_contents;
      scene_.note(Event::Kind::Other,
                  "the disk kept half of this call: " + trace.calls[*loss.torn].text);
    }
    scene_.record_the_disk();
  }

  Result<> fail_the_call(ProcessTree& tree, const Point& point) {
    note_strike(point, "saw its call fail");
    scene_.drop_held();
    note_end(tree, scene_.wait(tree, patience_.for_an_end()), "");
    return {};
  }

  Result<> freeze(ProcessTree& first, const Point& point) {
    first.freeze();
    note_strike(point, "frozen");
    scene_.carry_on();
    scene_.note(Event::Kind::Other, "started a second copy");
    const auto second = scene_.start(false);
    if (!second) return std::unexpected(second.error());
    const Stop stop = scene_.wait(**second, patience_.for_a_sign());
    if (stop != Stop::Silent) note_end(**second, stop, "the second copy ");
    scene_.note(Event::Kind::Other, "woke the first copy");
    scene_.answer_held();
    first.thaw();
    note_end(first, scene_.wait(first, patience_.for_an_end()), "the first copy ");
    if (stop == Stop::Silent) {
      note_end(**second, scene_.wait(**second, patience_.for_an_end()), "the second copy ");
    }
    return {};
  }

  /// An effect, and whether it happened: the last that was begun, or else the next to come.
  [[nodiscard]] Names telling() const {
    const Strike& strike = trial_.strikes.back();
    if (strike.calls > 0 && ((tellings_ >> (trial_.strikes.size() - 1)) & 1U) == 0) {
      const EffectCall& call = scene_.history().calls[strike.calls - 1];
      const bool is_applied = std::ranges::any_of(scene_.history().calls, [&](const auto& one) {
        return one.has_happened && (&one == &call || (!call.key.empty() && one.key == call.key));
      });
      return {call.name, is_applied ? "applied" : "not-applied"};
    }
    const Names left = surplus(calm_.effects, scene_.history().happened());
    const auto next = std::ranges::find_first_of(calm_.effects, left);
    return {next == calm_.effects.end() ? "" : *next, "not-applied"};
  }

  Result<> reconcile() {
    std::string lines;
    for (const std::string& name : scene_.history().happened()) lines += name + '\n';
    const os::Path file = scene_.state().parent_path() / "happened";
    if (auto written = os::write_file(file, lines); !written) return written;
    const auto end =
        scene_.run_beside("--reconcile", "exec <\"$PLUMBCHECK_HAPPENED\"\n" + *options_.reconcile,
                          telling(), {{"PLUMBCHECK_HAPPENED", file}});
    if (!end) return std::unexpected(end.error());
    trial_.was_reconciled = true;
    scene_.note(Event::Kind::Other, "--reconcile " + end->exit.describe() +
                                        (end->exit.succeeded() ? "" : end->last_words()));
    return {};
  }

  Trial& trial_;
  Scene& scene_;
  const Calm& calm_;
  const EffectsOptions& options_;
  Patience& patience_;
  unsigned tellings_;
  bool is_traced_ = false;
  bool may_reconcile_ = false;
  std::optional<End> end_;
};

Result<Trial> run_with(const FaultPlan& plan, Calm& calm, Patience& patience, unsigned tellings) {
  Trial trial{plan};
  auto history = Scene::play(calm.options, [&](Scene& scene) {
    return Player(trial, scene, calm, patience, tellings).play();
  });
  if (!history) return std::unexpected(history.error());
  trial.history = std::move(*history);
  if (auto judged = judge(trial, calm); !judged) return std::unexpected(judged.error());
  return trial;
}

}  // namespace

/// PROTOCOL-15. After a kill between two effects, only the program knows which it is in doubt of.
/// So a trial fails only if it does whichever `--reconcile` is told of.
Result<Trial> run_trial(const FaultPlan& plan, Calm& calm, Patience& patience) {
  auto first = run_with(plan, calm, patience, 0);
  if (!first || !first->was_reconciled || failures_of(*first, calm.options).empty()) return first;
  unsigned open = 0;
  for (std::size_t i = 0; i < first->strikes.size(); ++i) {
    if (is_between_effects(first->strikes[i])) open |= 1U << i;
  }
  for (unsigned tellings = 1; tellings <= open; ++tellings) {
    if ((tellings & ~open) != 0) continue;
    auto other = run_with(plan, calm, patience, tellings);
    if (!other || (other->was_reconciled && failures_of(*other, calm.options).empty())) {
      return other;
    }
  }
  return first;
}

}  // namespace plumbline::evidence
