// Finds commands that mention what they will not be given.
#include <algorithm>
#include <span>

#include "durable/checks.h"
#include "durable/commands.h"
#include "durable/walk.h"

namespace plumbline::oracles::durable {
namespace {

/// A body names only the next, and the last is empty.
std::span<const Body> reachable_bodies(const Program& program) {
  const auto last = std::ranges::find_if(program.bodies, [](const Body& body) {
    return std::ranges::none_of(body, enters_body, &Statement::verb);
  });
  return {program.bodies.begin(), last + 1};
}

std::set<std::string_view> assigned_variables(std::span<const Body> bodies, const Run& run) {
  std::set<std::string_view> names;
  for (const auto& setting : run.set) names.insert(setting.name);
  for (const Body& body : bodies) {
    for (const Statement& statement : body) {
      if (statement.verb == Verb::Add) names.insert(statement.variable);
    }
  }
  return names;
}

}  // namespace

// CHECKPOINT-19
bool has_unknown_name(const Memory& memory, const Program& program, const Run& run, Notes& notes) {
  const auto bodies = reachable_bodies(program);
  const auto assigned = assigned_variables(bodies, run);
  const auto is_assigned = [&](std::string_view name) { return assigned.contains(name); };
  const auto enters_without_item = [](Verb verb) {
    return enters_body(verb) && verb != Verb::Each;
  };

  std::map<std::string_view, std::string_view> class_by_command;
  bool may_lack_item = true;
  for (const Body& body : bodies) {
    for (const Statement& statement : body) {
      if (!std::ranges::all_of(mentioned_variables(statement.command), is_assigned)) {
        class_by_command[statement.command] = "variable that nothing sets";
      } else if (may_lack_item && mentions_item(statement.command)) {
        class_by_command[statement.command] = "item outside a list";
      }
    }
    may_lack_item &= std::ranges::any_of(body, enters_without_item, &Statement::verb);
  }
  if (class_by_command.empty()) return false;

  notes.cite(19);
  walk(program, memory, [&](const Step& step) {
    if (memory.is_finished(step.path, step.statement.verb) &&
        class_by_command.erase(step.statement.command) > 0) {
      notes.reach("command excused");
    }
    return true;
  });
  for (const auto& [command, name] : class_by_command) notes.reach(name);
  return !class_by_command.empty();
}

}  // namespace plumbline::oracles::durable
