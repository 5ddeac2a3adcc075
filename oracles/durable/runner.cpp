#include "durable/runner.h"

#include <algorithm>
#include <utility>

#include "durable/checks.h"
#include "durable/commands.h"
#include "durable/walk.h"

namespace plumbline::oracles::durable {
namespace {

/// The outcome with which a run stops, or empty if it goes on.
using Stop = std::string_view;

constexpr std::size_t longest_item = 65'536;

bool exits_with(const Ending& ending, std::uint8_t status) {
  return (ending.how == How::Exits || ending.how == How::OwnExit) && ending.status == status;
}

struct Runner {
  Memory& memory;
  const NextEnding& next_ending;
  Notes& notes;
  std::vector<cases::durable::Started> started{};

  Stop decide(std::size_t requirement, std::string_view situation, Stop stop = {}) {
    notes.cite(requirement);
    notes.reach(situation);
    return stop;
  }

  // CHECKPOINT-19, 22, 23, 24 and 26
  Stop check(const Program& program, const Run& run) {
    if (memory.busy) return decide(26, "run while busy", "RunBusy");
    if (memory.program && *memory.program != program) {
      if (!run.amend) return decide(24, "program changed", "ProgramChanged");
      if (!may_amend(memory, program, run, notes)) return "ProgramChanged";
    }
    if (memory.program && memory.folder != run.folder) {
      if (!memory.finished && !run.amend) return decide(22, "another folder", "ProgramChanged");
      decide(22, run.amend ? "moved by amending" : "finished run in another folder");
    }
    if (has_unknown_name(memory, program, run, notes)) return "UnknownName";
    if (memory.first_unknown(false)) return decide(23, "run before reconciling", "EffectUnknown");
    return {};
  }

  // CHECKPOINT-22, 23, 25 and 31
  Stop take(const Step& step) {
    const Verb verb = step.statement.verb;
    if (memory.is_finished(step.path, verb)) {
      if (!has_effect(verb)) return decide(22, "answer replayed");
      if (memory.completed.contains(step.path)) return decide(22, "completed step skipped");
      memory.complete(step.path);
      return decide(23, "applied step completed");
    }
    if (memory.pending_corrections > 0) return decide(25, "CorrectionPending", "CorrectionPending");
    const NotedEffect* noted = has_effect(verb) ? memory.effect(step.path) : nullptr;
    if (noted && noted->repeatable && verb == Verb::Exec) {
      attempt(step);
      return decide(31, "repeatable step became an exec", "EffectUnknown");
    }
    if (noted && noted->repeatable) decide(32, "repeatable step tried again");
    if (noted && !noted->repeatable) decide(23, "step that was not applied tried again");
    const Ending usual{.status = static_cast<std::uint8_t>(is_probe(verb))};
    const Ending* given = next_ending(step.statement);
    return start(step, given ? *given : usual);
  }

  // CHECKPOINT-23, CHECKPOINT-32
  void attempt(const Step& step) {
    NotedEffect& noted = memory.note(step.path, Kind::Unknown);
    noted.repeatable = step.statement.verb == Verb::Ensure;
    ++noted.attempts;
  }

  // CHECKPOINT-19, 20 and 26
  Stop start(const Step& step, const Ending& ending) {
    if (has_effect(step.statement.verb)) {
      if (ending.fault == Fault::IntentFails) return decide(20, "intent not stored", "Io");
      attempt(step);
    }
    if (ending.how != How::NotStarted) show_started(step);
    const Stop stop = learn(step, ending);
    if (ending.lingers && ending.how != How::NotStarted) {
      memory.busy = !stop.empty();
      decide(26, memory.busy ? "process holds the run" : "process of a finished step");
    }
    return stop;
  }

  // CHECKPOINT-19, 22 and 35
  void show_started(const Step& step) {
    notes.cite(19);
    notes.cite(22);
    if (!step.item.empty()) decide(35, "command with an item");
    if (step.statement.verb == Verb::Each && !step.item.empty()) notes.reach("list within a list");
    if (step.path.contains('@') && step.path.rfind('@') > step.path.rfind(':')) {
      notes.reach("probe after a pass");
    }
    started.push_back({step.path, step.statement.command, std::string(step.item)});
    for (const auto& [name, value] : step.variables) {
      started.back().variables.push_back(name + '=' + std::to_string(value));
    }
  }

  Stop learn(const Step& step, const Ending& ending) {
    if (ending.fault == Fault::Killed) return decide(38, "runner killed", "killed");
    if (has_effect(step.statement.verb)) return learn_effect(step, ending);
    return is_probe(step.statement.verb) ? learn_answer(step, ending) : learn_items(step, ending);
  }

  // CHECKPOINT-20, CHECKPOINT-32
  Stop learn_effect(const Step& step, const Ending& ending) {
    const bool applied = exits_with(ending, 0);
    const bool is_own = ending.how == How::OwnExit;
    const bool says_so = exits_with(ending, 75) && (is_own || is_single(step.statement.command));
    notes.cite(20);
    if (step.statement.verb == Verb::Ensure) notes.cite(32);
    if (!applied && !says_so && ending.how != How::NotStarted) {
      if (exits_with(ending, 75)) notes.reach("75 from several commands");
      if (step.statement.verb == Verb::Ensure) return decide(32, "ensure fails", "CommandFailed");
      return decide(20, "exec fails", "EffectUnknown");
    }
    if (ending.fault == Fault::OutcomeFails) return decide(38, "outcome not stored", "Io");
    memory.note(step.path, applied ? Kind::Applied : Kind::NotApplied);
    if (applied) {
      memory.complete(step.path);
      return {};
    }
    if (!says_so) return decide(20, "command not started", "EffectNotApplied");
    return decide(20, is_own ? "own exit 75" : "75 from a single command", "EffectNotApplied");
  }

  // CHECKPOINT-21
  Stop learn_answer(const Step& step, const Ending& ending) {
    const bool yes = exits_with(ending, 0);
    if (!yes && !exits_with(ending, 1)) return decide(21, "probe fails", "CommandFailed");
    if (ending.fault == Fault::OutcomeFails) return decide(21, "answer not stored", "Io");
    memory.probes[step.path] = yes;
    return decide(21, yes ? "probe says yes" : "probe says no");
  }

  // CHECKPOINT-35
  Stop learn_items(const Step& step, const Ending& ending) {
    if (!exits_with(ending, 0)) return decide(35, "list fails", "CommandFailed");
    if (ending.output.contains('\0')) return decide(35, "list with a NUL", "Encoding");
    auto items = items_of(ending.output);
    if (std::ranges::any_of(items, [](const auto& item) { return item.size() > longest_item; })) {
      return decide(35, "item too long", "Limit");
    }
    if (ending.fault == Fault::OutcomeFails) return decide(35, "answer not stored", "Io");
    if (ending.output.contains('\r')) notes.reach("list with a CR");
    if (ending.output.starts_with("\xEF\xBB\xBF")) notes.reach("list with a BOM");
    const std::string_view situation = items.empty() ? "list of no items" : "list of items";
    memory.lists[step.path] = std::move(items);
    return decide(35, situation);
  }
};

}  // namespace

// CHECKPOINT-22, 24 and 25
Ran run_flow(Memory& memory, const Run& run, const NextEnding& next_ending, Notes& notes) {
  Runner runner{memory, next_ending, notes};
  Program program(run);
  Stop stop = runner.check(program, run);
  if (!stop.empty()) return {std::string(stop)};

  memory.program = std::move(program);
  memory.folder = run.folder;
  if (run.acknowledge && memory.pending_corrections > 0) {
    memory.pending_corrections = 0;
    runner.decide(25, "corrections acknowledged");
  }
  memory.finished = walk(*memory.program, memory, [&](const Step& step) {
    stop = runner.take(step);
    return stop.empty();
  });
  if (memory.finished) stop = runner.decide(22, "run finishes", "finished");
  if (memory.finished && memory.pending_corrections > 0) {
    runner.decide(25, "correction with no command left");
  }
  return {std::string(stop.empty() ? "StepBudget" : stop), std::move(runner.started)};
}

}  // namespace plumbline::oracles::durable
