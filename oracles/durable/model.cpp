#include "durable/model.h"

#include <variant>

#include "durable/runner.h"
#include "durable/walk.h"

namespace plumbline::oracles::durable {
namespace {

using namespace cases::durable;

struct Answerer {
  Memory& memory;
  Notes& notes;

  Answer refuse(std::size_t requirement, std::string_view situation, const char* code) const {
    notes.cite(requirement);
    notes.reach(situation);
    return Refused{code};
  }

  Answer operator()(const Run& run) const {
    auto next = run.endings.begin();
    return run_flow(
        memory, run,
        [&](const Statement&) { return next == run.endings.end() ? nullptr : &*next++; }, notes);
  }

  // CHECKPOINT-26
  Answer operator()(const EndProcesses& /*operation*/) const {
    notes.cite(26);
    memory.busy = false;
    return Done{};
  }

  // CHECKPOINT-23: the table for `--if-unknown`
  [[nodiscard]] std::optional<Answer> decided_by_table(const NoteEffect& note) const {
    notes.cite(23);
    const NotedEffect* noted = memory.effect(note.reference);
    if (!noted) return refuse(23, "reconciling no effect", "UnknownName");
    if (noted->kind == note.kind) {
      notes.reach("reconciling twice");
      return Done{};
    }
    if (noted->kind != Kind::Unknown) return refuse(23, "reconciling both ways", "UnknownName");
    if (note.attempt && *note.attempt != noted->attempts) {
      return refuse(23, "reconciling another attempt", "UnknownName");
    }
    if (memory.busy) return refuse(26, "reconciling while busy", "RunBusy");
    notes.reach(noted->attempts > 1 ? "later attempt reconciled" : "effect reconciled");
    return std::nullopt;
  }

  // CHECKPOINT-3, 23, 26 and 32
  Answer operator()(const NoteEffect& note) const {
    if (note.if_unknown) {
      if (const auto answer = decided_by_table(note)) return *answer;
    }
    const NotedEffect* before = memory.effect(note.reference);
    const bool is_flows = before != nullptr && before->attempts > 0;
    const bool is_completed = memory.completed.contains(note.reference);
    if (memory.busy) {
      if (is_flows && !is_completed) return refuse(26, "note on a busy step", "RunBusy");
      notes.cite(26);
      notes.reach("note beside a busy step");
    }
    notes.cite(3);
    if (is_completed) notes.reach("note on a completed step");
    if (before && before->repeatable) notes.reach("note on a repeatable effect");
    NotedEffect& noted = memory.note(note.reference, note.kind);
    if (is_flows && note.kind == Kind::Unknown) {
      ++noted.attempts;
      notes.reach("attempt by hand");
    }
    return Done{};
  }

  // CHECKPOINT-1
  Answer operator()(const Complete& operation) const {
    notes.cite(1);
    memory.complete(operation.step);
    return Done{};
  }

  // CHECKPOINT-25
  Answer operator()(const Correct& /*operation*/) const {
    notes.cite(25);
    ++memory.pending_corrections;
    return Done{};
  }

  // CHECKPOINT-18, CHECKPOINT-26
  Answer operator()(const Reload& /*operation*/) const {
    if (memory.busy) return refuse(26, "reload while busy", "RunBusy");
    notes.cite(18);
    if (memory.program) notes.reach("reload of a flow");
    return Done{};
  }

  // CHECKPOINT-33
  Answer operator()(const Status& /*operation*/) const {
    if (!memory.program) return refuse(33, "status of no flow", "UnknownName");
    notes.cite(33);
    Standing standing{.state = memory.finished ? "finished" : "stopped",
                      .corrections = memory.pending_corrections};
    count_steps(standing);
    if (memory.busy) {
      standing.state = "running";
      notes.reach("status while busy");
    } else if (const std::string* reference = memory.first_unknown(memory.finished)) {
      standing.reference = *reference;
      standing.attempt = memory.effect(*reference)->attempts;
      notes.cite(23);
      notes.reach(memory.effect(*reference)->repeatable ? "status with a repeatable effect"
                                                        : "status with an unknown effect");
    }
    return standing;
  }

  // CHECKPOINT-31, CHECKPOINT-33
  void count_steps(Standing& standing) const {
    std::uint32_t total = 0;
    const bool ends = walk(*memory.program, memory, [&](const Step& step) {
      const bool finished = memory.is_finished(step.path, step.statement.verb);
      if (!finished && standing.step.empty()) {
        standing.step = step.path;
        standing.item = step.item;
      }
      if (!has_effect(step.statement.verb)) return true;
      ++total;
      if (finished) ++standing.done;
      if (finished && !standing.step.empty()) notes.reach("status with a step done ahead");
      return true;
    });
    if (ends) standing.total = total;
    notes.reach(ends ? "status with a total" : "status with no total");
  }

  // CHECKPOINT-1, 3 and 29
  Answer operator()(const Show& /*operation*/) const {
    for (const std::size_t requirement : {1U, 3U, 29U}) notes.cite(requirement);
    Shown shown{memory.step_order, {}};
    for (const std::string& reference : memory.effect_order) {
      shown.effects.push_back({reference, memory.effect(reference)->kind});
    }
    return shown;
  }
};

}  // namespace

Answer Model::apply(const Operation& operation, Notes& notes) {
  return std::visit(Answerer{memory, notes}, operation);
}

}  // namespace plumbline::oracles::durable
