#include "durable/host/journal.h"

#include <algorithm>

#include "checkpoint/core/rules.h"
#include "durable/host/rehearsal.h"
#include "plumbline/internal/text.h"

namespace plumbline::host {
namespace {

using enum checkpoint::Effect::Kind;
using Note = History::Note;

/// EX_TEMPFAIL in sysexits.h: the command says that it did nothing.
constexpr int not_applied_status = 75;
/// From here up, a status is the shell's: not runnable, not found, or ended by a signal.
constexpr int first_shell_status = 126;

std::unexpected<Error> vanished(std::string_view id) {
  return refuse(Code::StoreDamaged,
                "the run " + text::quote(id) + " was deleted or replaced while it ran");
}

/// What to store of this attempt, given those before it.
Start next_start(const History& history, const Attempt& attempt) {
  Start start = Start::of(history).value_or(Start{attempt.folder, {}, attempt.limits, {}});
  for (const auto limit : {&flow::Limits::iteration_cap, &flow::Limits::max_depth,
                           &flow::Limits::max_steps, &flow::Limits::max_stack}) {
    start.limits.*limit = std::max(start.limits.*limit, attempt.limits.*limit);
  }
  start.folder = attempt.folder;
  start.arguments = attempt.arguments;
  return start;
}

std::optional<std::string> other_folder(const History& history, const std::string& folder) {
  const auto last = Start::of(history);
  if (last && last->first_folder != folder) return last->first_folder;
  if (last && last->folder != folder) return last->folder;
  return std::nullopt;
}

}  // namespace

/// CHECKPOINT-23
Result<> check_known(const History& history, bool even_repeatable) {
  const auto unknown = history.an_unknown(even_repeatable);
  if (!unknown) return {};
  return refuse(Code::EffectUnknown,
                "the outcome of " + text::quote(*unknown, 400) + " is unknown");
}

/// CHECKPOINT-23, CHECKPOINT-25 and CHECKPOINT-29
Result<> Journal::check_may_launch() const {
  if (auto known = check_known(history(), false); !known) return known;
  if (!pending_corrections(history()).empty()) {
    return refuse(Code::CorrectionPending, "the run has been corrected");
  }
  if (history().bytes() < max_bytes_) return {};
  return refuse(Code::Limit,
                "the run's journal has reached its limit of " + std::to_string(max_bytes_) +
                    " bytes; give the rest of the job, and only the rest, to a new run");
}

/// Notes that the step's command is about to start, if it is to. Returns whether it is.
Result<bool> Journal::note_intent(History& history, const std::string& step,
                                  bool is_repeatable) const {
  if (is_done(history, step)) {
    history.complete(step);
    return false;
  }
  if (auto allowed = check_may_launch(); !allowed) return std::unexpected(allowed.error());
  // An `ensure` that was cut off, and then amended to an `exec`, now needs reconciling.
  const bool may_launch = is_repeatable || history.effect(step) != Unknown;
  if (is_repeatable) {
    history.note_repeatable(step);
  } else {
    history.note_effect(step, Unknown);
  }
  return may_launch;
}

/// CHECKPOINT-24
Result<> Journal::check_program(const DurableProgram& program, const Attempt& attempt) const {
  const auto& flow = history().own.flow;
  if (!flow || flow->digest == digest_) return {};
  if (attempt.amend) {
    return check_amendment(history(), program, next_start(history(), attempt).limits);
  }
  return refuse(Code::ProgramChanged,
                "the run " + text::quote(run_.id()) +
                    " was started with another program or other --set values\nTo go on with this "
                    "one, add --amend. That is refused if it would change a finished step.");
}

/// CHECKPOINT-24, CHECKPOINT-25 and CHECKPOINT-31
Result<Started> Journal::start(const DurableProgram& program, const Attempt& attempt) {
  digest_ = program.digest();
  max_bytes_ = attempt.max_journal_bytes;
  // A rehearsal may be long, so it is in no transaction.
  Result<> done = run_.load();
  if (done) done = check_program(program, attempt);
  if (!done) return std::unexpected(done.error());
  const auto& flow = history().own.flow;
  Started started{.amended = flow && flow->digest != digest_};
  if (started.amended) started.before = DurableProgram::of(history());
  const bool has_program = !started.amended && DurableProgram::of(history());
  // A run that has only a digest gets its program even if it must stop, so that it can be amended.
  const bool gains_program = flow && !started.amended && !has_program;
  if (!gains_program) done = check_known(history(), false);
  if (!done) return std::unexpected(done.error());
  const bool acknowledges = attempt.acknowledge && !pending_corrections(history()).empty();
  if (has_program && is_finished(history()) && !acknowledges) return started;

  started.other_folder = other_folder(history(), attempt.folder);
  const auto bind = [&](History& history) {
    checkpoint::FlowMemory& memory =
        history.own.flow ? *history.own.flow : history.own.flow.emplace();
    memory.digest = digest_;
    if (!has_program) history.add(Note::Program, program.to_fields());
    history.add(Note::Start, next_start(history, attempt).to_fields());
    done = check_known(history, false);
    if (done && attempt.acknowledge) {
      const auto pending = pending_corrections(history);
      started.acknowledged.assign(pending.begin(), pending.end());
      memory.acknowledged += pending.size();
    }
    return gains_program ? Result<>() : done;
  };
  if (auto bound = run_.update(bind, attempt.fresh); !bound) return std::unexpected(bound.error());
  has_stored_ = true;
  started.created = !run_.was_stored();
  if (!done) return std::unexpected(done.error());
  return started;
}

Result<> Journal::update(const OpenRun::Change& change) {
  has_stored_ = true;
  return run_.update([&](History& history) {
    const bool is_ours = history.own.flow && history.own.flow->digest == digest_;
    return is_ours ? change(history) : vanished(run_.id());
  });
}

/// To give up would leave the outcome unknown, so it waits for as long as the store is held
/// (CHECKPOINT-15).
Result<> Journal::store_outcome(const OpenRun::Change& change) {
  while (true) {
    Result<> stored = update(change);
    if (stored || stored.error().code != Code::StoreBusy) return stored;
    on_wait();
  }
}

Result<bool> Journal::take(Step::Verb verb, const std::string& step, const Launch& launch) {
  if (verb == Step::Verb::Probe) return probe(launch);
  const Result<> done = exec(step, verb == Step::Verb::Ensure, launch);
  return done ? Result<bool>(false) : std::unexpected(done.error());
}

/// CHECKPOINT-20, CHECKPOINT-22, CHECKPOINT-28 and CHECKPOINT-32
Result<> Journal::exec(const std::string& step, bool is_repeatable, const Launch& launch) {
  if (history().completed(step)) return {};
  if (auto checked = checkpoint::internal::check_text("a step", step); !checked) return checked;
  // Deciding and noting are one transaction, so no correction can slip in between them.
  Result<bool> wanted = false;
  auto noted = update([&](History& history) {
    wanted = note_intent(history, step, is_repeatable);
    return wanted ? Result<>() : std::unexpected(wanted.error());
  });
  if (!noted || history().completed(step)) return noted;
  if (!*wanted) return check_known(history(), false);
  return settle(step, is_repeatable, launch());
}

/// CHECKPOINT-20 and CHECKPOINT-32
Result<> Journal::settle(const std::string& step, bool is_repeatable,
                         const Result<os::Exit>& exit) {
  if (exit && exit->succeeded()) {
    auto stored = store_outcome([&](History& history) {
      history.complete(step);
      return Result<>();
    });
    if (stored) return stored;
    stored.error().message.insert(0, "the command succeeded, but that could not be stored: ");
    return stored;
  }
  const std::string what = exit ? "the command " + exit->describe() : exit.error().message;
  const bool did_nothing = exit ? exit->signal == 0 && exit->status == not_applied_status
                                : exit.error().code != Code::Io;
  if (!did_nothing && is_repeatable) {
    return refuse(Code::CommandFailed, what + "; the next run tries it again");
  }
  if (!did_nothing) return refuse(Code::EffectUnknown, what + ", so its outcome is unknown");
  auto stored = store_outcome([&](History& history) {
    history.note_effect(step, NotApplied);
    return Result<>();
  });
  if (!stored) return stored;
  if (!exit && exit.error().code == Code::Limit) return std::unexpected(exit.error());
  return refuse(Code::EffectNotApplied,
                what + ", so it had no effect; the next run tries it again");
}

/// CHECKPOINT-21
Result<bool> Journal::probe(const Launch& launch) {
  if (answers_used_ == history().answers()) {
    Result<> done = run_.load();
    if (done && !history().own.flow) done = vanished(run_.id());
    if (done) done = check_may_launch();
    if (!done) return std::unexpected(done.error());

    const auto exit = launch();
    if (!exit) return std::unexpected(exit.error());
    if (exit->signal != 0 || exit->status >= first_shell_status) {
      return refuse(Code::CommandFailed, "the command " + exit->describe() +
                                             ", which is no answer; the next run asks again");
    }
    done = update([&](History& history) {
      history.add_answer(exit->succeeded());
      return Result<>();
    });
    if (!done) return std::unexpected(done.error());
  }
  if (answers_used_ >= history().answers()) return vanished(run_.id());
  return history().answer(answers_used_++);
}

Result<> Journal::end(Result<> outcome) {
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

}  // namespace plumbline::host
