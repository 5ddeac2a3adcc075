#include "checkpoint/host/journal.h"

#include <algorithm>

#include "checkpoint/core/rules.h"
#include "plumbline/internal/text.h"

namespace plumbline::host {
namespace {

using checkpoint::Checkpoint;
using checkpoint::Effect;
using checkpoint::FlowMemory;
using checkpoint::Run;
using checkpoint::internal::check_known;
using enum checkpoint::Effect::Kind;

/// EX_TEMPFAIL in sysexits.h: the command says that it did nothing.
constexpr int not_applied_status = 75;

std::unexpected<Error> vanished(std::string_view id) {
  return refuse(Code::StoreDamaged, "the run " + text::quote(id) + " vanished while it ran");
}

Result<> check_may_launch(const Run& run) {
  if (auto known = check_known(run.checkpoint); !known) return known;
  if (pending_corrections(run).empty()) return {};
  return refuse(Code::CorrectionPending, "the run has been corrected");
}

/// Notes that the step's command is about to start, if it is to. Returns whether it is.
Result<bool> note_intent(Run& run, const std::string& step) {
  Checkpoint& checkpoint = run.checkpoint;
  const auto effect = std::ranges::find(checkpoint.effects(), step, &Effect::reference);
  if (checkpoint.completed(step) ||
      (effect != checkpoint.effects().end() && effect->kind == Applied)) {
    const auto completed = checkpoint.complete(step);
    return completed ? Result<bool>(false) : std::unexpected(completed.error());
  }
  Result<> noted = check_may_launch(run);
  if (noted) noted = checkpoint.observe_effect(step, Unknown);
  if (noted) {
    noted = checkpoint::internal::step_list.check_room(checkpoint.steps().size(),
                                                       checkpoint.ceiling_factor());
  }
  return noted ? Result<bool>(true) : std::unexpected(noted.error());
}

}  // namespace

std::span<const checkpoint::Correction> pending_corrections(const Run& run) {
  return run.checkpoint.corrections().subspan(run.flow ? run.flow->acknowledged : 0);
}

Result<> Journal::update(const std::function<Result<>(Run&)>& change, Run fresh) {
  const auto checked_change = [&](Run& run) -> Result<> {
    if (!run.flow && run_.flow) return vanished(id_);
    if (!run.flow) run.flow = FlowMemory{digest_};
    if (run.flow->digest != digest_) {
      return refuse(Code::ProgramChanged,
                    "the run " + text::quote(id_) +
                        " was started with another "
                        "program or other --set values; use those, or a new run's id");
    }
    Result<> changed = change(run);
    run_ = run;
    return changed;
  };
  return store_.update(id_, checked_change, std::move(fresh));
}

Result<std::vector<checkpoint::Correction>> Journal::start(const Digest& digest, bool acknowledge,
                                                           Run fresh) {
  digest_ = digest;
  std::vector<checkpoint::Correction> acknowledged;
  const auto started = update(
      [&](Run& run) {
        Result<> known = check_known(run.checkpoint);
        if (known && acknowledge) {
          acknowledged.assign(pending_corrections(run).begin(), pending_corrections(run).end());
          run.flow->acknowledged = run.checkpoint.corrections().size();
        }
        return known;
      },
      std::move(fresh));
  if (!started) return std::unexpected(started.error());
  return acknowledged;
}

Result<> Journal::exec(const std::string& step, const Launch& launch) {
  if (run_.checkpoint.completed(step)) return {};
  // Deciding and noting are one transaction, so no correction can slip in between them.
  Result<bool> wanted = false;
  auto noted = update([&](Run& run) {
    wanted = note_intent(run, step);
    return wanted ? Result<>() : std::unexpected(wanted.error());
  });
  if (!noted || !*wanted) return noted;
  return settle(step, launch());
}

Result<> Journal::settle(const std::string& step, const Result<os::Exit>& exit) {
  if (exit && exit->succeeded()) {
    // Others may have filled the list of steps meanwhile. The effect is stored even so.
    Result<> completed;
    auto stored = update([&](Run& run) {
      completed = run.checkpoint.complete(step);
      return run.checkpoint.observe_effect(step, Applied);
    });
    if (stored) return completed;
    stored.error().message.insert(0, "the command succeeded, but that could not be stored: ");
    return stored;
  }
  const std::string what = exit ? "the command " + exit->describe() : exit.error().message;
  const bool did_nothing = exit ? exit->signal == 0 && exit->status == not_applied_status
                                : exit.error().code == Code::CommandFailed;
  if (!did_nothing) return refuse(Code::EffectUnknown, what + ", so its outcome is unknown");
  auto stored = update([&](Run& run) { return run.checkpoint.observe_effect(step, NotApplied); });
  if (!stored) return stored;
  return refuse(Code::EffectNotApplied,
                what + ", so it had no effect; the next run tries it again");
}

Result<bool> Journal::probe(const Launch& launch) {
  if (answers_used_ == run_.flow->answers.size()) {
    auto latest = store_.load(id_);
    if (!latest) return std::unexpected(latest.error());
    if (!*latest || !(*latest)->flow) return vanished(id_);
    run_ = std::move(**latest);
    Result<> done = check_may_launch(run_);
    if (done) {
      done = checkpoint::internal::answer_list.check_room(answers_used_,
                                                          run_.checkpoint.ceiling_factor());
    }
    if (!done) return std::unexpected(done.error());

    const auto exit = launch();
    if (!exit) return std::unexpected(exit.error());
    done = update([&](Run& run) {
      run.flow->answers.push_back(exit->succeeded() ? FlowMemory::Answer::Yes
                                                    : FlowMemory::Answer::No);
      return Result<>();
    });
    if (!done) return std::unexpected(done.error());
  }
  return run_.flow->answers.at(answers_used_++) == FlowMemory::Answer::Yes;
}

}  // namespace plumbline::host
