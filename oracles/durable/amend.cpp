// Each rule of amending gives its objection as the name of a class, or nothing if it holds.
#include <algorithm>
#include <utility>

#include "durable/checks.h"
#include "durable/commands.h"
#include "durable/walk.h"

namespace plumbline::oracles::durable {
namespace {

struct Replayed {
  const Statement* statement;
  std::string item;
  Variables variables;
};
using Replay = std::map<std::string, Replayed>;

Variables without_zeros(Variables variables, std::string_view command = "") {
  const auto kept = mentioned_variables(command);
  std::erase_if(variables, [&](const auto& variable) {
    return variable.second == 0 && std::ranges::count(kept, variable.first) == 0;
  });
  return variables;
}

Replay replay_of(const Program& program, const Memory& memory) {
  Replay replay;
  walk(program, memory, [&](const Step& step) {
    if (memory.is_finished(step.path, step.statement.verb)) {
      replay.emplace(step.path, Replayed{&step.statement, std::string(step.item),
                                         without_zeros(step.variables, step.statement.command)});
    }
    return true;
  });
  return replay;
}

// CHECKPOINT-31, the first rule
std::string_view objection_to_settings(const Program& old, const Run& run) {
  for (const auto& [name, value] : old.starts) {
    if (value != 0 && std::ranges::count(run.set, name, &cases::durable::Setting::name) == 0) {
      return "amendment drops a setting";
    }
  }
  return {};
}

// CHECKPOINT-31, the second rule
/// Paths alone fix the order of steps. A new probe or list has no answer, so it ends the replay
/// and loses the steps after it.
std::string_view objection_to_replay(const Replay& before, const Replay& after, Notes& notes) {
  for (const auto& [path, old] : before) {
    const auto found = after.find(path);
    if (found == after.end()) return "amendment loses a replayed step";
    const Replayed& now = found->second;
    if (has_effect(old.statement->verb) != has_effect(now.statement->verb)) {
      return "amendment changes a replayed verb";
    }
    if (old.statement->command != now.statement->command) {
      return "amendment changes a replayed command";
    }
    if (old.item != now.item || old.variables != now.variables) {
      return "amendment changes a replayed step's variables";
    }
    if (old.statement->verb != now.statement->verb) notes.reach("replayed step with a like verb");
  }
  return {};
}

/// All that can decide the value of a variable.
Program without_commands(Program program) {
  for (Body& body : program.bodies) {
    std::erase_if(body, [](const Statement& statement) { return has_effect(statement.verb); });
    for (Statement& statement : body) statement.command.clear();
  }
  program.starts = without_zeros(std::move(program.starts));
  return program;
}

// CHECKPOINT-31, the third rule
std::string_view objection_to_places(const Memory& memory, const Replay& replayed,
                                     const Program& program, Notes& notes) {
  std::set<std::string> noted = memory.completed;
  noted.insert(memory.effect_order.begin(), memory.effect_order.end());
  for (const std::string& path : noted) {
    if (replayed.contains(path) || !memory.is_finished(path, Verb::Exec)) continue;
    const Statement* old = place_of(*memory.program, path);
    notes.reach(old ? "amending with a step that is not replayed" : "amending with no place");
    if (!old) continue;
    const Statement* now = place_of(program, path);
    if (!now) return "amendment takes a noted step's place";
    if (now->command != old->command) return "amendment changes a noted step's command";
    if (mentioned_variables(old->command).empty()) continue;
    if (without_commands(*memory.program) != without_commands(program)) {
      return "amendment may change a noted step's variables";
    }
    notes.reach("amendment keeps a noted step's variables");
  }
  return {};
}

}  // namespace

// CHECKPOINT-31
bool may_amend(const Memory& memory, const Program& program, const Run& run, Notes& notes) {
  notes.cite(31);
  const Replay before = replay_of(*memory.program, memory);
  std::string_view objection = objection_to_settings(*memory.program, run);
  if (objection.empty()) objection = objection_to_replay(before, replay_of(program, memory), notes);
  if (objection.empty()) objection = objection_to_places(memory, before, program, notes);
  const std::string_view accepted =
      before.empty() ? "amendment with nothing replayed" : "amendment keeps the replayed steps";
  notes.reach(objection.empty() ? accepted : objection);
  return objection.empty();
}

}  // namespace plumbline::oracles::durable
