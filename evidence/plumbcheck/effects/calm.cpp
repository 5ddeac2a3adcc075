#include "plumbcheck/effects/calm.h"

#include <algorithm>

#include <fmt/format.h>

namespace plumbline::evidence {
namespace {

Result<> check_calm_end(Scene::Stop stop, const Scene& scene, const os::Finished& end) {
  const std::string start = "on a calm run, with no fault, the program ";
  if (scene.history().calls.size() > most_effects) {
    return refuse(Code::Limit, start + "made over 2000 effects");
  }
  if (stop != Scene::Stop::Ended) {
    return refuse(
        Code::Timeout,
        start + "hung: it made no effect, and did not end, within --timeout" + end.last_words());
  }
  if (!end.exit.succeeded()) {
    return refuse(Code::CommandFailed, start + end.exit.describe() + end.last_words());
  }
  const auto& calls = scene.history().calls;
  if (const auto one = std::ranges::find(calls, true, &EffectCall::has_diverged);
      one != calls.end()) {
    return refuse(Code::CheckFailed, start + "diverged: it used the key of " +
                                         listed({&one->name, 1}) +
                                         " for two different effects or payloads");
  }
  return {};
}

}  // namespace

Result<History> Calm::run(bool wants_the_disk) {
  return Scene::play(options, [&](Scene& scene) -> Result<> {
    if (wants_the_disk) scene.record_the_disk();
    auto tree = scene.start(is_traced.value_or(false));
    if (!tree && tree.error().code == Code::Unsupported) {
      is_traced = std::unexpected(tree.error());
      tree = scene.start(false);
    }
    if (!tree) return std::unexpected(tree.error());
    const Scene::Stop stop = scene.wait(**tree, options.first_timeout());
    (*tree)->kill();
    if (auto ended = check_calm_end(stop, scene, (*tree)->end()); !ended) return ended;
    longest_silence = std::max(longest_silence, scene.longest_silence());
    if (wants_the_disk) {
      scene.recorder().catch_up();
      const Result<> whole = scene.recorder().check_whole();
      disk = whole ? Result<disk::Trace>(scene.recorder().trace()) : std::unexpected(whole.error());
    }
    if (!options.check) return {};
    const auto end =
        scene.run_beside("--check", *options.check, {}, {{"PLUMBCHECK_FINISHED", "1"}});
    if (!end) return std::unexpected(end.error());
    if (end->exit.succeeded()) return {};
    return refuse(Code::CommandFailed, "after a calm run, with no fault, --check " +
                                           end->exit.describe() + end->last_words());
  });
}

/// PROTOCOL-15
Result<std::unique_ptr<Calm>> Calm::learn(const EffectsOptions& options, bool wants_tracing,
                                          bool wants_the_disk) {
  std::unique_ptr<Calm> calm(new Calm(options));
  calm->is_traced = wants_tracing;
  const auto first = calm->run(false);
  if (!first) return std::unexpected(first.error());
  if (first->calls.empty() && !options.check) {
    return refuse(Code::Protocol,
                  "the program made no effect; for each it must run \"$PLUMBCHECK_EFFECT\" NAME. "
                  "Or give --check, to judge its state");
  }
  // The first may have filled a cache, so the second is more like those to come.
  const auto second = calm->run(wants_the_disk);
  if (!second) return std::unexpected(second.error());
  calm->effects = second->happened();
  if (!std::ranges::is_permutation(first->happened(), calm->effects)) {
    return refuse(Code::Protocol,
                  fmt::format("the program made different effects on two calm runs: {}, and then "
                              "{}. Its effects' names must be the same each time, and its state "
                              "must be under $PLUMBCHECK_STATE, or be reset by --setup",
                              listed(first->happened()), listed(calm->effects)));
  }
  calm->steps = second->steps;
  calm->shares_a_file_ = std::ranges::any_of(first->changed_elsewhere, [&](const os::Path& file) {
    return second->changed_elsewhere.contains(file);
  });
  return calm;
}

os::Clock::duration Calm::patience() const {
  return std::chrono::seconds(1) + (3 * longest_silence);
}

Result<> Calm::hold(const std::set<Step>& calls, const std::function<Result<>()>& then) const {
  const auto history = Scene::play(options, [&](Scene& scene) -> Result<> {
    std::vector<Point> points;
    points.reserve(calls.size());
    for (const Step& call : calls) points.push_back({Fault::Effect, Moment::After, call});
    scene.aim(std::move(points));
    const auto tree = scene.start(false);
    if (!tree) return std::unexpected(tree.error());
    return scene.wait(**tree, patience()) == Scene::Stop::Reached ? then() : Result<>();
  });
  return history ? Result<>() : std::unexpected(history.error());
}

/// PROTOCOL-18. A port or a lock shows when one copy runs while another waits in its first effect.
Result<bool> Calm::shares_nothing() const {
  if (options.setup || options.teardown || shares_a_file_) return false;
  if (effects.empty()) return is_traced.value_or(false);
  bool has_finished = false;
  const auto run_another = [&]() -> Result<> {
    const auto other = Scene::play(options, [&](Scene& scene) -> Result<> {
      const auto tree = scene.start(false);
      if (!tree) return std::unexpected(tree.error());
      has_finished =
          scene.wait(**tree, patience()) == Scene::Stop::Ended && (*tree)->end().exit.succeeded();
      return {};
    });
    has_finished = has_finished && other && std::ranges::is_permutation(other->happened(), effects);
    return {};
  };
  const Result<> held = hold({{effects.front(), 1}}, run_another);
  if (!held) return std::unexpected(held.error());
  return has_finished;
}

/// PROTOCOL-15
Result<bool> Calm::can_overlap(const std::set<Step>& calls) {
  if (calls.size() < 2) return true;
  const std::scoped_lock lock(mutex_);
  for (const auto& [known, can] : overlaps_) {
    if (can ? std::ranges::includes(known, calls) : std::ranges::includes(calls, known)) return can;
  }
  bool can = false;
  const auto held = hold(calls, [&] {
    can = true;
    return Result<>();
  });
  if (!held) return std::unexpected(held.error());
  return overlaps_[calls] = can;
}

}  // namespace plumbline::evidence
