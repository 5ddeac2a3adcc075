#include "durable/core/runner.h"

#include <algorithm>

#include "checkpoint/core/rules.h"
#include "plumbline/internal/text.h"

namespace plumbline::durable {
namespace {

using Note = History::Note;

std::unexpected<Error> vanished() {
  return refuse(Code::StoreDamaged, "the run was deleted or replaced while it ran");
}

/// CHECKPOINT-23
Result<> check_known(const History& history) {
  return checkpoint::internal::check_known(history.first_unknown(false));
}

/// What to store of this attempt, given those before it.
Start next_start(const History& history, const Attempt& attempt) {
  Start start{attempt.folder, attempt.limits, attempt.arguments};
  const flow::Limits before = Start::of(history).value_or(start).limits;
  for (const auto limit : {&flow::Limits::iteration_cap, &flow::Limits::max_depth,
                           &flow::Limits::max_steps, &flow::Limits::max_stack}) {
    start.limits.*limit = std::max(start.limits.*limit, before.*limit);
  }
  return start;
}

std::optional<std::string> other_folder(const History& history, const Attempt& attempt) {
  const auto last = Start::of(history);
  if (!last || last->folder == attempt.folder) return std::nullopt;
  return last->folder;
}

}  // namespace

/// CHECKPOINT-22 and CHECKPOINT-24
Result<> Runner::check_program(const Program& program, const Attempt& attempt) const {
  const auto& flow = history().own.flow;
  const bool is_same = !flow || flow->digest == digest_;
  if (attempt.amend) {
    if (is_same) return {};
    return check_amendment(history(), program, attempt.given,
                           next_start(history(), attempt).limits);
  }
  if (const auto folder = other_folder(history(), attempt); folder && !is_finished(history())) {
    return refuse(Code::ProgramChanged,
                  "the run's commands have run in " + text::quote_path(*folder) + ", not in " +
                      text::quote_path(attempt.folder) +
                      "\nRun it there. If its files are now here, add --amend to move it.");
  }
  if (is_same) return {};
  const std::string others =
      differences(Program::of(history()).value_or(program).settings(), program.settings());
  return refuse(Code::ProgramChanged,
                (others.empty() ? "the run was started with another program or other --set values"
                                : "the run would now start with " + others) +
                    "\nTo go on so, add --amend. That is refused if it would change a finished "
                    "step.");
}

/// CHECKPOINT-19, CHECKPOINT-24, CHECKPOINT-25, CHECKPOINT-26 and CHECKPOINT-31
Result<Started> Runner::start(const Program& program, const Attempt& attempt) {
  digest_ = program.digest();
  max_bytes_ = attempt.max_journal_bytes;
  // A replay may be long, so it is in no transaction.
  Result<> done = journal_->load();
  if (done) done = attempt.check_idle(history());
  if (done) done = check_program(program, attempt);
  if (done) {
    done = check_mentions(history(), program, attempt.given, next_start(history(), attempt).limits);
  }
  if (!done) return std::unexpected(done.error());
  const auto& flow = history().own.flow;
  Started started{.amended = flow && flow->digest != digest_};
  const bool has_program = !started.amended && Program::of(history());
  // A run that has only a digest gets its program even if it must stop, so that it can be amended.
  const bool gains_program = flow && !started.amended && !has_program;
  if (!gains_program) done = check_known(history());
  if (!done) return std::unexpected(done.error());
  const bool acknowledges = attempt.acknowledge && !pending_corrections(history()).empty();
  if (has_program && is_finished(history()) && !acknowledges) return started;

  started.moved_from = other_folder(history(), attempt);
  const auto bind = [&](History& history) {
    checkpoint::FlowMemory& memory =
        history.own.flow ? *history.own.flow : history.own.flow.emplace();
    memory.digest = digest_;
    if (!has_program) history.add(Note::Program, program.to_fields());
    history.add(Note::Start, next_start(history, attempt).to_fields());
    done = check_known(history);
    if (done && attempt.acknowledge) {
      const auto pending = pending_corrections(history);
      started.acknowledged.assign(pending.begin(), pending.end());
      memory.acknowledged += pending.size();
    }
    return gains_program ? Result<>() : done;
  };
  if (auto bound = journal_->update(bind); !bound) return std::unexpected(bound.error());
  has_stored_ = true;
  if (!done) return std::unexpected(done.error());
  return started;
}

/// CHECKPOINT-22 and CHECKPOINT-28
std::optional<Answer> Runner::skip(const Step& step) {
  if (step.has_an_effect() && !history().completed(step.path)) return std::nullopt;
  return replay_.next(history(), step);
}

Result<Answer> Runner::take(const Step& step, const Launch& launch) {
  if (auto answer = skip(step)) return *answer;
  const Result<> done = step.has_an_effect() ? exec(step, launch) : ask(step, launch);
  if (!done) return std::unexpected(done.error());
  if (auto answer = skip(step)) return *answer;
  return vanished();
}

Result<> Runner::update(const Journal::Change& change) {
  has_stored_ = true;
  return journal_->update([&](History& history) {
    const bool is_ours = history.own.flow && history.own.flow->digest == digest_;
    return is_ours ? change(history) : vanished();
  });
}

/// CHECKPOINT-23, CHECKPOINT-25 and CHECKPOINT-29
Result<> Runner::check_may_launch() const {
  if (auto known = check_known(history()); !known) return known;
  if (!pending_corrections(history()).empty()) {
    return refuse(Code::CorrectionPending, "the run has been corrected");
  }
  if (history().bytes() < max_bytes_) return {};
  return refuse(Code::Limit,
                "the run's journal has reached its limit of " + std::to_string(max_bytes_) +
                    " bytes; give the rest of the job, and only the rest, to a new run");
}

/// CHECKPOINT-20 and CHECKPOINT-32. Notes that the step's command is about to start, if it is to.
/// Returns whether it is.
Result<bool> Runner::note_intent(History& history, const Step& step) {
  if (replay_.next(history, step)) {
    history.complete(step.path);
    return false;
  }
  if (auto allowed = check_may_launch(); !allowed) return std::unexpected(allowed.error());
  if (step.verb == Step::Verb::Ensure) {
    history.note_repeatable(step.path);
    return true;
  }
  // An `ensure` that was cut off, and then amended to an `exec`, now needs reconciling.
  const Effect* before = history.effect(step.path);
  const bool was_unknown = before != nullptr && before->kind == Effect::Kind::Unknown;
  history.note_effect(step.path, Effect::Kind::Unknown);
  return !was_unknown;
}

/// CHECKPOINT-20, CHECKPOINT-28 and CHECKPOINT-38
Result<> Runner::exec(const Step& step, const Launch& launch) {
  if (auto checked = checkpoint::internal::check_text("a step", step.path); !checked) {
    return checked;
  }
  // Deciding and noting are one transaction, so no correction can slip in between them.
  Result<bool> wanted = false;
  auto noted = update([&](History& history) {
    wanted = note_intent(history, step);
    return wanted ? Result<>() : std::unexpected(wanted.error());
  });
  if (!noted || history().completed(step.path)) return noted;
  if (!*wanted) return check_known(history());
  return settle(step, launch());
}

/// CHECKPOINT-20 and CHECKPOINT-32
Result<> Runner::settle(const Step& step, const Result<Ending>& ending) {
  using enum Effect::Kind;
  const Effect::Kind kind = effect_of(step.command, ending);
  const std::string what = ending ? "the command " + ending->how : ending.error().message;
  if (kind == Unknown && step.verb == Step::Verb::Ensure) {
    return refuse(Code::CommandFailed, what + "; the next run tries it again");
  }
  if (kind == Unknown) return refuse(Code::EffectUnknown, what + ", so its outcome is unknown");

  const auto note_outcome = [&](History& history) {
    kind == Applied ? history.complete(step.path) : history.note_effect(step.path, NotApplied);
    return Result<>();
  };
  // CHECKPOINT-15: to give up would leave the outcome unknown.
  Result<> stored = update(note_outcome);
  for (; !stored && stored.error().code == Code::StoreBusy; stored = update(note_outcome)) {
    on_wait();
  }
  if (!stored && kind == Applied) {
    stored.error().message.insert(0, "the command succeeded, but that could not be stored: ");
  }
  if (!stored || kind == Applied) return stored;
  if (!ending && ending.error().code == Code::Limit) return std::unexpected(ending.error());
  return refuse(Code::EffectNotApplied,
                what + ", so it had no effect; the next run tries it again");
}

/// CHECKPOINT-21 and CHECKPOINT-35
Result<> Runner::ask(const Step& step, const Launch& launch) {
  Result<> done = journal_->load();
  if (done) done = history().own.flow ? check_may_launch() : vanished();
  if (!done) return done;
  const auto ending = launch();
  if (!ending) return std::unexpected(ending.error());
  const auto store = [&]<class T>(Result<T> answer, void (History::*add)(T)) -> Result<> {
    if (!answer) return std::unexpected(answer.error());
    return update([&](History& history) {
      (history.*add)(std::move(*answer));
      return Result<>();
    });
  };
  if (step.verb == Step::Verb::List) return store(items_of(*ending), &History::add_list);
  return store(answer_of(*ending), &History::add_answer);
}

/// CHECKPOINT-33
Result<> Runner::end(Result<> outcome) {
  // After these the store is of no use, and the flow then shows as cut off.
  constexpr std::array of_the_store = {Code::Io, Code::StoreBusy, Code::StoreDamaged};
  if (!has_stored_ || (!outcome && std::ranges::count(of_the_store, outcome.error().code) > 0)) {
    return outcome;
  }
  End end;
  if (!outcome) end = {std::string(name(outcome.error().code)), outcome.error().message};
  const Result<> stored = update([&](History& history) {
    history.add(Note::End, end.to_fields());
    return Result<>();
  });
  return outcome ? stored : outcome;
}

}  // namespace plumbline::durable
